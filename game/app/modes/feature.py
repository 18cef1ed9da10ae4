"""What Courier and Daily add to the game."""

from game.app.feature import Feature
from game.app.modes.bulletins import Bulletins
from game.app.modes.courier import CourierRun
from game.app.modes.courier_tab import CourierTab
from game.app.modes.daily_tab import DailyTab
from game.app.modes.debris_watch import DebrisWatch
from game.app.modes.dispatch import Dispatch

MODES = Feature(
    tabs={20: CourierTab, 30: DailyTab}, add_ons=(CourierRun, Dispatch, DebrisWatch, Bulletins)
)
