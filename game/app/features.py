"""The parts that the game is put together from. A new tab or add-on is one more line here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game.app.computer.add_on import FlightComputer
from game.app.computer.grading import Grading
from game.app.flight.add_on import AddOn
from game.app.flight.briefing import Briefing
from game.app.flight.governor import Governor
from game.app.flight.reload import Reload
from game.app.flight.scene import Flight
from game.app.flight.sounds import Sounds
from game.app.modes.courier import CourierRun
from game.app.modes.courier_tab import CourierTab
from game.app.modes.daily_tab import DailyTab
from game.app.personal_best import LevelAction, PersonalBest
from game.app.runs.ghosts import Ghosts
from game.app.runs.levels import LEVEL_ACTIONS, personal_best_of
from game.app.runs.opening import open_replay
from game.app.runs.recording import Recording
from game.app.runs.replays_tab import ReplaysTab
from game.app.runs.scoring import Scoring
from game.app.runs.timer_link import TimerLink
from game.app.runs.watching import Watching
from game.app.sandbox.tab import SandboxTab, open_scenario
from game.app.scene import Tab
from game.app.scenes.campaign import CampaignTab, FreeFlightTab
from game.app.scenes.my_levels import MyLevelsTab, open_level
from game.app.scenes.settings import SettingsTab
from game.app.shell import App
from game.level import Level
from game.runs import replay
from game.sandbox.catalogue import holds_scenario

Opener = Callable[[App, Path], None]


@dataclass(frozen=True, slots=True)
class Features:
    tabs: tuple[type[Tab], ...] = (
        CampaignTab,
        CourierTab,
        DailyTab,
        FreeFlightTab,
        MyLevelsTab,
        ReplaysTab,
        SandboxTab,
        SettingsTab,
    )
    add_ons: tuple[Callable[[Flight], AddOn], ...] = (
        Recording,
        Scoring,
        CourierRun,
        Ghosts,
        Watching,
        TimerLink,
        FlightComputer,
        Grading,
        Sounds,
        Governor,
        Briefing,
        Reload,
    )
    level_actions: tuple[LevelAction, ...] = LEVEL_ACTIONS
    personal_best: Callable[[App, Level], PersonalBest] = personal_best_of
    # What opens a dropped file, by its suffix in lower case. Others go by what they hold.
    openers: Mapping[str, Opener] = field(default_factory=lambda: {replay.SUFFIX: open_replay})

    def open_file(self, app: App, path: Path) -> None:
        opener = self.openers.get(path.suffix.lower())
        (opener or (open_scenario if holds_scenario(path) else open_level))(app, path)
