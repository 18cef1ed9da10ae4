"""What racing and practice add to the game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.app.feature import Feature, LevelAction
from game.app.input.actions import Action
from game.app.race.duel import Duel
from game.app.race.ghosts import Ghosts, choose_ghosts
from game.app.race.key_display import KeyDisplay
from game.app.race.rewind import Rewind
from game.level import Level
from game.runs.medals import proof_of

if TYPE_CHECKING:
    from game.app.shell import App


def _has_ghosts(app: App, level: Level) -> bool:
    return bool(app.keeper.records.book(level).history.wins or proof_of(level))


def _duel(app: App, level: Level) -> None:
    app.push_when_ready(partial(Duel, app, level))


RACE = Feature(
    add_ons=(KeyDisplay, Ghosts, Rewind),
    level_actions=(
        LevelAction("ghost", "Ghosts", choose_ghosts, _has_ghosts),
        LevelAction(
            "duel", "Two players", _duel, lambda _, level: level.document.get("objectives")
        ),
    ),
    actions=(
        Action("rewind", "Rewind, for practice", "Run", (pygame.KSCAN_Z,)),
        Action("duel", "Race a friend", "Run", (pygame.KSCAN_J,)),
    ),
)
