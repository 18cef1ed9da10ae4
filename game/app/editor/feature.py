"""What authoring adds to the game."""

import pygame

from game.app.editor.draft import is_editable
from game.app.editor.my_levels import MyLevelsTab, open_level
from game.app.editor.opening import EditorLink, edit_level
from game.app.feature import Feature, LevelAction, Opener
from game.app.flight.reload import Reload
from game.app.input.actions import Action

EDITOR = Feature(
    tabs={50: MyLevelsTab},
    add_ons=(Reload, EditorLink),
    level_actions=(
        LevelAction("edit", "Edit", edit_level, lambda _, x: x.path and is_editable(x.path)),
        LevelAction(
            "edit", "Edit a copy", edit_level, lambda _, x: x.path and not is_editable(x.path)
        ),
    ),
    openers=(Opener(open_level),),
    actions=(
        Action("edit", "Edit", "Menu", (pygame.KSCAN_E,)),
        Action("new_level", "New level", "Menu", (pygame.KSCAN_N,)),
        Action("test_fly", "Test flight", "Menu", (pygame.KSCAN_T,)),
        Action("prove", "Prove", "Menu", (pygame.KSCAN_P,)),
        Action("undo", "Undo", "Menu", (pygame.KSCAN_Z,)),
        Action("redo", "Redo", "Menu", (pygame.KSCAN_Y,)),
    ),
)
