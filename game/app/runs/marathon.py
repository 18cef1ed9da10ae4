"""A pack, or the whole campaign, on one timer. Lost and retried attempts stay on it."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.reload import Reload
from game.app.flight.result import ResultReport, Score
from game.app.flight.scene import Flight
from game.app.runs.recording import recording_of
from game.app.runs.scoring import best_rows
from game.errors import UserError
from game.files.storage import slug, write_output
from game.render.flight.frame import Frame, TimerRow
from game.render.ui.figures import lead_text, timer_text
from game.runs.category import Category, loosest
from game.runs.marathons.course import MarathonCourse
from game.runs.marathons.file import SUFFIX, encode_marathon
from game.runs.recorder import Recorder
from game.runs.replay import MarathonLeg, Replay
from game.runs.saves import save_of

if TYPE_CHECKING:
    from game.app.shell import App

_BREATH = 0.8  # s between one level's win and the next level; shorter than the result's delay


def marathon_flight(app: App, course: MarathonCourse, leg: MarathonLeg | None = None) -> Flight:
    """From the first level, or from a `leg` that was saved."""
    leg = leg or MarathonLeg(hash=course.hash, before=0, splits=())
    add_ons = [kind for kind in app.features.add_ons if kind is not Reload]
    level = course.levels[len(leg.splits)]
    return Flight(app, level, add_ons=[*add_ons, partial(MarathonRun, course=course, leg=leg)])


class MarathonRun(AddOn):
    """It comes last among the add-ons, since it takes over the timer."""

    def __init__(self, flight: Flight, course: MarathonCourse, leg: MarathonLeg) -> None:
        super().__init__(flight)
        self._course = course
        self._leg = self._next_leg = leg  # of this attempt, and of the one after it
        self._fair = True  # until a level is flown by the autopilot or from a quick save
        self._best = self.app.keeper.records.marathons(self._course.levels)
        self._until_next: float | None = None
        self._attempts: tuple[Replay, ...] = ()  # those that are on the timer

    @property
    def _complete(self) -> bool:
        return len(self._next_leg.splits) == len(self._course.files)

    def start(self) -> None:
        self._recording = recording = recording_of(self.flight)
        self._leg = self._next_leg
        self._fair |= not self._leg.splits
        if recording.resumed and recording.resumed.save.run.marathon != self._leg:
            self._fair = False
        elif recording.resumed:
            self._attempts = recording.resumed.save.earlier
        recording.recorder.marathon = self._leg if self._fair else None
        recording.recorder.earlier = self._attempts if self._fair else ()
        self._until_next = 0.0 if self._complete else None  # That is a retry of the whole.
        self.flight.label = f"Marathon {len(self._leg.splits) + 1} of {len(self._course.files)}"

    def abandon(self) -> None:
        self._end_attempt(won=False)

    def _end_attempt(self, won: bool) -> None:
        leg, now = self._leg, self._leg.before + self.flight.world.ticks
        self._fair &= self._recording.counts
        splits = (*leg.splits, now) if won else leg.splits
        # A retry in the first level is a fresh start, as any runner would make it.
        self._next_leg = MarathonLeg(hash=leg.hash, before=0, splits=())
        if splits and (won or now > leg.before):
            category = loosest((leg.category or "pure", self._recording.category))
            self._next_leg = MarathonLeg(
                hash=leg.hash, before=now, splits=splits, category=category
            )
        elif splits:
            self._next_leg = leg
        if splits and self._fair and (won or now > leg.before):
            self._attempts += (self._recording.replay(),)

    def finish(self, report: ResultReport) -> None:
        self._end_attempt(report.won)
        total = self._next_leg.before
        if not report.won:
            report.notes += [f"The marathon goes on from {timer_text(total)}."] if total else []
        elif not self._complete:
            self._until_next = _BREATH
        else:
            report.heading = "Marathon complete"
            report.time = Score("MARATHON", timer_text(total), self._course.title)
            report.delta_v.label = "Δv OF THE LAST"
            report.delta_v.medal, report.delta_v.limits = None, {}
            report.choices, report.pages, report.first_page = [], {}, None
            report.notes = ["Practice or the autopilot was used: no record."]
            if self._fair:
                report.notes = self._against_best(total, self._next_leg.category or "open")
                self._write_file(report)

    def _against_best(self, total: int, category: Category) -> list[str]:
        """Against the best of any category, and else against the best of its own."""
        best, own = self._best.fastest, self._best.of(category).fastest
        if best is None or total < best.result.ticks:
            return ["New marathon record."]
        notes = [f"{lead_text(total - best.result.ticks)} s on your best marathon."]
        if own is None or total < own.result.ticks:
            notes.append(f"New record: your fastest {category} marathon.")
        return notes

    def _write_file(self, report: ResultReport) -> None:
        stamp = re.sub("[^0-9T]", "", self._attempts[-1].date or "")
        path = self.app.keeper.records.folder / "marathons" / f"{slug(self._course.name)}-{stamp}"
        try:
            write_output(
                path.with_suffix(SUFFIX), encode_marathon(self._course.title, self._attempts)
            )
        except UserError as error:
            self.app.notify(f"The marathon has no file of its own. {error}", warning=True)
        else:
            report.notes.append(f"marathons/{path.name}{SUFFIX}")

    def close(self) -> None:
        """Quitting between two attempts leaves no flight to save, so the next one is saved."""
        between = self.flight.report or not self.flight.world.ticks
        leg = self._next_leg
        if self.app.quitting and between and self._fair and leg.splits and not self._complete:
            level = self._course.levels[len(leg.splits)]
            recorder = Recorder(level, level.world())
            recorder.marathon, recorder.earlier = leg, self._attempts
            self.app.keeper.saves.keep(save_of(recorder, 0), level, "quit", self._recording.resumed)

    def act(self, action: str) -> bool:
        """Between two levels there is nothing to retry or load."""
        return self._until_next is not None

    def update(self, dt: float) -> None:
        if self._until_next is None:
            return
        self._until_next -= dt
        if self._until_next <= 0 and self._complete:
            self._start_again()
        elif self._until_next <= 0:
            self._go_on()

    def _go_on(self) -> None:
        self.flight.restart(level=self._course.levels[len(self._next_leg.splits)])

    def _start_again(self) -> None:
        self.app.unwind_to(self.flight)
        self.app.replace(marathon_flight(self.app, self._course))

    def pause_choices(self) -> list[Choice]:
        return [Choice("Restart the marathon", self._start_again)]

    def dress(self, frame: Frame) -> Frame:
        ink, now = self.app.theme.palette, self._leg.before + frame.readout.ticks
        rows = best_rows(self._best, self._next_leg.splits, now, ink)
        rows.append(TimerRow("This level", timer_text(frame.readout.ticks), ink.dim))
        if not (self._fair and self._recording.counts):
            rows.append(TimerRow("Practice", "no record", ink.plan))
        return replace(frame, readout=replace(frame.readout, ticks=now), timer_rows=tuple(rows))
