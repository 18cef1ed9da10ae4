"""What the hangar adds to the game."""

import pygame

from game.app.feature import Feature, LevelAction
from game.app.hangar.scene import Hangar
from game.app.input.actions import Action
from game.files import paths

HANGAR = Feature(
    level_actions=(
        LevelAction(
            "hangar",
            "Colours",
            lambda app, _: app.push(Hangar(app)),
            lambda _, level: level.path and level.path.is_relative_to(paths.LEVELS),
        ),
    ),
    actions=(Action("hangar", "Ship's colours", "Menu", (pygame.KSCAN_C,)),),
)
