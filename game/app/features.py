"""The features that the game is put together from. A new one is one more line here."""

from dataclasses import replace
from functools import partial

from game.app.computer.add_on import FlightComputer
from game.app.computer.grading import Grading
from game.app.feature import Feature, Opener, combined
from game.app.flight.feature import FLIGHT
from game.app.flight.reload import Reload
from game.app.modes.feature import MODES
from game.app.runs.feature import RUNS
from game.app.sandbox.feature import SANDBOX
from game.app.scenes.feature import MENUS
from game.app.scenes.my_levels import MyLevelsTab, open_level

COMPUTER = Feature(add_ons=(FlightComputer, Grading))
EDITOR = Feature(tabs={50: MyLevelsTab}, add_ons=(Reload,), openers=(Opener(open_level),))

FEATURES = combined(
    MENUS,
    RUNS,
    MODES,
    COMPUTER,
    FLIGHT,
    EDITOR,
    SANDBOX,
)
Features = partial(replace, FEATURES)
