"""What authoring adds to the game."""

from game.app.feature import Feature, Opener
from game.app.flight.reload import Reload
from game.app.scenes.my_levels import MyLevelsTab, open_level

EDITOR = Feature(tabs={50: MyLevelsTab}, add_ons=(Reload,), openers=(Opener(open_level),))
