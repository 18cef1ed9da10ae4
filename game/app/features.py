"""The features that the game is put together from. A new one is one more line here."""

from dataclasses import replace
from functools import partial

from game.app.computer.add_on import FlightComputer
from game.app.computer.grading import Grading
from game.app.feature import Feature, Opener, combined
from game.app.flight.feature import FLIGHT
from game.app.flight.reload import Reload
from game.app.modes.feature import MODES
from game.app.runs.ghosts import Ghosts
from game.app.runs.levels import LEVEL_ACTIONS, personal_best_of
from game.app.runs.opening import open_replay
from game.app.runs.recording import Recording
from game.app.runs.replays_tab import ReplaysTab
from game.app.runs.scoring import Scoring
from game.app.runs.timer_link import TimerLink
from game.app.runs.watching import Watching
from game.app.sandbox.feature import SANDBOX
from game.app.scenes.feature import MENUS
from game.app.scenes.my_levels import MyLevelsTab, open_level
from game.runs import replay

RUNS = Feature(
    tabs={60: ReplaysTab},
    add_ons=(Recording, Scoring, Ghosts, Watching, TimerLink),
    level_actions=LEVEL_ACTIONS,
    openers=(Opener(open_replay, lambda path: path.suffix.lower() == replay.SUFFIX),),
    personal_best=personal_best_of,
)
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
