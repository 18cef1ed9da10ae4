"""The flight computer as a feature of the game."""

from game.app.computer.add_on import FlightComputer
from game.app.computer.grading import Grading
from game.app.feature import Feature

COMPUTER = Feature(add_ons=(FlightComputer, Grading))
