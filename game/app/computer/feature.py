"""The flight computer as a feature of the game."""

import pygame

from game.app.computer.add_on import FlightComputer
from game.app.computer.grading import Grading
from game.app.feature import Feature
from game.app.input.actions import Action

COMPUTER = Feature(
    add_ons=(FlightComputer, Grading),
    actions=(
        Action("lap_earlier", "Burn a lap earlier", "Computer", (pygame.KSCAN_LEFTBRACKET,)),
        Action("lap_later", "Burn a lap later", "Computer", (pygame.KSCAN_RIGHTBRACKET,)),
    ),
)
