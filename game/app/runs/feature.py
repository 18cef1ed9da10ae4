"""What runs add to the game."""

import pygame

from game.app.feature import Feature, Opener
from game.app.input.actions import Action
from game.app.runs.levels import LEVEL_ACTIONS, personal_best_of
from game.app.runs.opening import open_marathon, open_replay
from game.app.runs.recording import Recording
from game.app.runs.replays_tab import ReplaysTab
from game.app.runs.scoring import Scoring
from game.app.runs.timer_link import TimerLink
from game.app.runs.watching import Watching
from game.runs import replay
from game.runs.marathons.file import is_marathon

RUNS = Feature(
    tabs={60: ReplaysTab},
    add_ons=(Recording, Scoring, Watching, TimerLink),
    actions=(
        Action("take_over", "Take over a replay", "Run", (pygame.KSCAN_Y,)),
        Action("compare", "Compare a replay", "Run", (pygame.KSCAN_U,)),
    ),
    level_actions=LEVEL_ACTIONS,
    openers=(
        Opener(open_replay, lambda path: path.suffix.lower() == replay.SUFFIX),
        Opener(open_marathon, is_marathon),
    ),
    personal_best=personal_best_of,
)
