"""What the mission list shows of a player's progress, whoever keeps it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.level import Level

if TYPE_CHECKING:
    from game.app.shell import App

MEDALS = ("author", "gold", "silver", "bronze")


@dataclass(frozen=True, slots=True)
class PersonalBest:
    """A player's best on one level. `time` is on the run timer, in seconds."""

    time: float | None = None
    delta_v: float | None = None
    time_medal: str | None = None
    delta_v_medal: str | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class LevelAction:
    """Something to do with the chosen level other than fly it, listed at the foot of the menu."""

    action: str
    meaning: str
    run: Callable[[App, Level], None]
    applies: Callable[[App, Level], object] = lambda app, level: True
