"""What the logbook adds to the game."""

from game.app.feature import Feature
from game.app.logbook.add_on import LogKeeping

LOGBOOK = Feature(add_ons=(LogKeeping,))
