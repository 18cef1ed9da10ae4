"""The parts that the game is put together from. A new tab or add-on is one more line here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game.app.addons.base import AddOn
from game.app.addons.briefing import Briefing
from game.app.addons.governor import Governor
from game.app.addons.reload import Reload
from game.app.addons.sounds import Sounds
from game.app.sandbox.tab import SandboxTab, open_scenario
from game.app.scene import Tab
from game.app.scenes.campaign import CampaignTab, FreeFlightTab
from game.app.scenes.flight import Flight
from game.app.scenes.my_levels import MyLevelsTab, open_level
from game.app.scenes.settings import SettingsTab
from game.app.shell import App
from game.app.standing import LevelAction, Standing
from game.level import Level
from game.sandbox.catalogue import holds_scenario

Opener = Callable[[App, Path], None]


@dataclass(frozen=True, slots=True)
class Features:
    tabs: tuple[type[Tab], ...] = (
        CampaignTab,
        FreeFlightTab,
        MyLevelsTab,
        SandboxTab,
        SettingsTab,
    )
    add_ons: tuple[Callable[[Flight], AddOn], ...] = (
        Sounds,
        Governor,
        Briefing,
        Reload,
    )
    level_actions: tuple[LevelAction, ...] = ()
    standing: Callable[[App, Level], Standing] = lambda app, level: Standing()
    # What opens a dropped file, by its suffix in lower case. Others go by what they hold.
    openers: Mapping[str, Opener] = field(default_factory=dict)

    def open_file(self, app: App, path: Path) -> None:
        opener = self.openers.get(path.suffix.lower())
        (opener or (open_scenario if holds_scenario(path) else open_level))(app, path)
