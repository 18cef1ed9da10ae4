"""Records every attempt, stores the finished ones, and saves and restores flights."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.level import Level
from game.render.ui import theme
from game.render.ui.figures import run_time
from game.render.widgets import Ui
from game.runs.category import ROUTE_SHOWN, Aids, Category
from game.runs.history import History, Run
from game.runs.recorder import Recorder
from game.runs.replay import LONGEST_NAME, Replay
from game.runs.saves import Cause, Kept, save_of
from game.sim.command import Command
from game.sim.stepping import mission_of

if TYPE_CHECKING:
    from game.app.flight.scene import Flight


def recording_of(flight: Flight) -> Recording:
    """The other add-ons of runs read it, so it must be listed before them."""
    return next(add_on for add_on in flight.add_ons if isinstance(add_on, Recording))


class Recording(AddOn):
    """It comes first among the add-ons, to see each Command as the player gave it.

    `before` is the level's history without this attempt, and `finished` is set when it ends.
    """

    def __init__(self, flight: Flight) -> None:
        super().__init__(flight)
        self.resumed: Kept | None = None
        self._keeper = self.app.keeper
        self._level: Level | None = None
        self._left: Kept | None = None  # the flight that was last left unfinished in that level
        self._offer: Kept | None = None  # the same, until the player flies without it
        self._resuming: tuple[Recorder, Kept | None] | None = None
        self._dropped: Recorder | None = None

    def start(self) -> None:
        flight, dropped, self._dropped = self.flight, self._dropped, None
        if dropped and self._counts(dropped):
            splits, aids = mission_of(dropped.world).splits, dropped.aids or Aids()
            self._keeper.records.book(dropped.level).reset(splits, aids.category)
        self._use_up_save()
        if flight.level is not self._level:
            self._level = flight.level
            self._keeper.records.book(flight.level).refresh()
            self._left = self._offer = self._keeper.saves.newest("left", "quit", level=flight.level)
        self.recorder = Recorder(flight.level, flight.world)
        self.resumed = None
        if self._resuming:
            (self.recorder, self.resumed), self._resuming = self._resuming, None
        self.recorder.aids = self.recorder.aids or Aids()
        self._paused = flight.world.ticks > 0  # A flight that is taken up again was paused.
        self.before: History = self._keeper.records.book(flight.level).history
        self.finished: tuple[Run, Replay] | None = None
        self._began: float | None = None
        self._given: Command | None = None

    @property
    def counts(self) -> bool:
        """Whether this attempt may set a record."""
        return self._counts(self.recorder)

    @property
    def category(self) -> Category:
        """Of the attempt so far."""
        if self.recorder.pilot == "machine" or self.recorder.practice:
            return "tool"
        return (self.recorder.aids or Aids()).category

    @staticmethod
    def _counts(recorder: Recorder) -> bool:
        free_flight = not mission_of(recorder.world).objectives
        return recorder.pilot == "player" and not (recorder.practice or free_flight)

    @property
    def _wall_seconds(self) -> float:
        earlier = (self.resumed and self.resumed.save.run.wall_seconds) or 0.0
        return earlier + (0.0 if self._began is None else time.monotonic() - self._began)

    def returned(self) -> None:
        self._paused |= self.flight.world.ticks > 0

    def update(self, dt: float) -> None:
        if self.flight.report is None:
            self._note_aids(started=self.flight.world.ticks > 0)

    def _note_aids(self, started: bool, pauses: int = 0) -> None:
        flight, aids = self.flight, self.recorder.aids or Aids()
        assists, shown = flight.cockpit.assists, int(flight.guidance)
        now = {
            "pauses": aids.pauses + pauses,
            "planner": aids.planner or (started and flight.planning),
            "assists": aids.assists or (started and (assists.ease_engine or assists.slow_warp)),
            "hint": max(aids.hint, shown if started or shown >= ROUTE_SHOWN else 0),
        }
        if now != vars(aids):
            self.recorder.aids = Aids.model_validate(now)

    def steer(self, command: Command) -> Command:
        self._note_aids(started=True, pauses=self._paused)
        self._paused = False
        if self._began is None:
            self._began, self._offer = time.monotonic(), None
        self._given = command
        return command

    def ticked(self, command: Command) -> None:
        if self._given and self._given._replace(warp=1) != command._replace(warp=1):
            self.recorder.pilot = "machine"
        self._given = None
        self.recorder.note(command)

    def replay(self) -> Replay:
        """The attempt so far, or as it was stored."""
        self.recorder.runner = self.app.settings.runner[:LONGEST_NAME] or None
        return self.finished[1] if self.finished else self.recorder.replay(self._wall_seconds)

    def finish(self, report: ResultReport) -> None:
        if mission_of(self.flight.world).objectives:
            replay = self.replay()
            self.finished = self._keeper.records.add(replay), replay
        self._use_up_save()

    def abandon(self) -> None:
        self._dropped = self.recorder if self.flight.world.ticks else None

    def close(self) -> None:
        if self._dropped:
            if self._given:  # An error has broken off a step, and left the world half way.
                self.recorder = self.recorder.flown_again()
            self._keep("quit" if self.app.quitting else "left", self._left)
        self._keeper.records.book(self.flight.level).refresh()

    def _use_up_save(self) -> None:
        """A flight is continued only once, or it would be a quick save that sets records."""
        if self._left and self.resumed and self._left.path == self.resumed.path:
            self._left.discard()
            self._left = None

    def act(self, action: str) -> bool:
        if action == "quick_save":
            self._quick_save()
        elif action == "quick_load":
            self._quick_load()
        else:
            return False
        return True

    def pause_choices(self) -> list[Choice]:
        return [
            Choice("Quick save", self._quick_save, "quick_save"),
            Choice("Continue" if self._offer else "Quick load", self._quick_load, "quick_load"),
        ]

    def _keep(self, cause: Cause, instead_of: Kept | None) -> Kept | None:
        save = save_of(self.recorder, self._wall_seconds)
        return self._keeper.saves.keep(save, self.flight.level, cause, instead_of)

    def _quick_save(self) -> None:
        if self.flight.report:
            self.app.notify("The flight is over, so there is nothing to save")
        elif self._keep("quick", self._keeper.saves.newest("quick", level=self.flight.level)):
            self.app.notify(
                f"Saved. {self.app.devices.labels['quick_load']} loads it, for practice"
            )

    def _quick_load(self) -> None:
        kept = self._offer or self._keeper.saves.newest("quick", level=self.flight.level)
        if kept is None:
            self.app.notify(f"Nothing is saved yet. {self.app.devices.labels['quick_save']} saves")
        else:
            self.resume(kept, practice=kept is not self._offer)

    def resume(self, kept: Kept, practice: bool = False) -> None:
        """Take up a saved flight of this level. It waits for the player's first move."""
        recorder = kept.save.resumed(self.flight.level)
        recorder.practice |= practice
        self._resuming, self._offer = (recorder, kept), None
        self.flight.restart(world=recorder.world)

    def take_over(self, replay: Replay, tick: int) -> None:
        """Practise on from a moment of a replay of this level, which must be one that verifies."""
        level = self.flight.level
        recorder = Recorder(level, level.world())
        recorder.practice = True
        left = min(tick, replay.result.ticks - (replay.result.outcome != "flying"))
        for command, ticks in replay.held:
            recorder.fly(command, min(ticks, left - recorder.world.ticks))
        self._resuming, self._offer = (recorder, None), None
        self.flight.restart(world=recorder.world)

    def draw(self, ui: Ui) -> None:
        if self._offer and self.app.scene is self.flight:
            at = run_time(self._offer.save.run.result.seconds)
            words, keys = (
                f"{{quick_load}} continues your last flight, at {at}",
                self.app.devices.labels,
            )
            tag = FRect(0, 124, ui.keyed_width(words, keys, theme.BODY) + 32, 44)
            tag.centerx = ui.rect.centerx
            ui.panel(tag)
            ui.keyed_text(words, keys, (tag.x + 14, tag.centery), theme.BODY)
