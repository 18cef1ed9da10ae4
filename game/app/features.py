"""The parts that the game is put together from. A new tab or add-on is one more line here."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.app.scene import Tab
from game.app.scenes.settings import SettingsTab
from game.app.shell import App


@dataclass(frozen=True, slots=True)
class Features:
    tabs: tuple[type[Tab], ...] = (SettingsTab,)
    open_file: Callable[[App, Path], None] = lambda app, path: app.notify(path.name)
