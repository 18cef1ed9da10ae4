"""What a flight gains when it is a score attack: a score to beat, a ticking clock and a result."""

import random
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport, Score
from game.app.modes.table import draw_table
from game.app.runs.recording import recording_of
from game.modes.courier import CLASSIC
from game.modes.scores import HighScore, high_scores
from game.modes.series import NUMBERS, Series
from game.modes.tours import TOURS
from game.render.courier.board import upgrade_names
from game.render.flight.frame import Frame, TimerRow
from game.render.widgets import Ui
from game.runs.history import Run
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.state import Courier
from game.sim.mission.score_attack import HURRY, SLOPPY, ScoreAttack
from game.sim.stepping import mission_of

_TABLE_SIZE = (560, 420)


def any_number() -> int:
    return random.choice(NUMBERS)


class CourierRun(AddOn):
    """Tours share one table, and classic routes another. Others have only their own best."""

    def start(self) -> None:
        self._attack = mission_of(self.flight.world).score_attack
        if self._attack is None:
            return
        self._recording = recording_of(self.flight)
        level = self.flight.level
        named = (one for one in (TOURS, CLASSIC) if one.number_named(level.name))
        self._series = next(named, None) if level.path is None else None
        self._heard = len(self._attack.deliveries)
        best = self._recording.before.highest
        self._own_best = self._to_beat = (best and best.result.score) or 0
        if self._series:
            self._to_beat = next((entry.score for entry in self._table()), 0)

    def _table(self) -> list[HighScore]:
        return high_scores(self.app.keeper.records, self._series) if self._series else []

    def ticked(self, command: Command) -> None:
        if (attack := self._attack) is None:
            return
        left = attack.deadline - self.flight.world.ticks
        if 0 < left <= HURRY and left % TICKS_PER_SECOND == 0:
            self.app.sound.play("warning" if left == HURRY else "move")
        for paid in attack.deliveries[self._heard :]:
            if attack.score - paid.points <= self._to_beat < attack.score and self._to_beat:
                self.app.sound.play("medal")
            elif paid.efficiency < SLOPPY:
                self.app.sound.play("lost")
        self._heard = len(attack.deliveries)

    def dress(self, frame: Frame) -> Frame:
        if self._attack is None:
            return frame
        ink, rows = self.app.theme.palette, []
        if self._attack.score > self._to_beat > 0 and self._recording.counts:
            rows.append(TimerRow("New high score", f"was {self._to_beat:,}", ink.gold))
        elif self._to_beat:
            rows.append(TimerRow("High score", f"{self._to_beat:,}", ink.gold))
        if 0 < self._own_best < self._to_beat:
            rows.append(TimerRow("Best on this one", f"{self._own_best:,}", ink.ghost))
        return replace(frame, timer_rows=(*rows, *frame.timer_rows))

    def pause_choices(self) -> list[Choice]:
        return [self._another(self._series)] if self._attack and self._series else []

    def _another(self, series: Series) -> Choice:
        return Choice(
            f"New {series.noun}", lambda: self.flight.restart(level=series.level(any_number()))
        )

    def finish(self, report: ResultReport) -> None:
        if self._attack is None or self._recording.finished is None:
            return
        run, table = self._recording.finished[0], self._table()
        place = next((n for n, entry in enumerate(table) if entry.run.file == run.file), None)
        _report_score(report, self._attack)
        if run.counts and self._attack.score > self._to_beat:
            report.won, report.heading = True, "New high score"
        report.notes = [self._standing(self._attack.score, run, place)]
        if tour := self.flight.world.find(mission_of(self.flight.world).ship, Courier):
            fitted = f" Upgrades: {upgrade_names(tour)}" if tour.upgrades else ""
            report.notes.append(f"Ended at planet {tour.visit + 1} of {len(tour.planets)}.{fitted}")
        if self._series and run.counts:
            _report_medals(report, self._series, self._attack.score)
        if self._series:
            report.onward = self._another(self._series)
            report.pages["High scores"] = partial(_draw_page, self._series, table, place)
            report.first_page = "High scores"

    def _standing(self, score: int, run: Run, place: int | None) -> str:
        if not run.counts:
            return f"{' and '.join(run.marks).capitalize()}: it sets no record."
        if score > self._to_beat:
            gain = f"{score - self._to_beat:,} more than before."
            return gain if self._to_beat else "This is the score to beat."
        if not score:
            return "Follow the prompt at the foot of the screen."
        placed = "" if place is None else f"Number {place + 1} in the table. "
        return f"{placed}{self._to_beat - score:,} short of the high score."


def _report_score(report: ResultReport, attack: ScoreAttack) -> None:
    paid = attack.deliveries
    top = max((delivery.multiplier for delivery in paid), default=1)
    mean = f"{sum(d.efficiency for d in paid) // len(paid)}% efficient" if paid else ""
    report.delta_v = Score("DELIVERIES", str(len(paid)), mean)
    report.time = Score("SCORE", f"{attack.score:,}", f"best multiplier ×{top}")


def _report_medals(report: ResultReport, series: Series, score: int) -> None:
    report.time.medal = next(
        (medal for medal, least in series.medals.items() if score >= least), None
    )
    report.time.limits = {medal: f"{least:,}" for medal, least in series.medals.items()}


def _draw_page(
    series: Series, table: list[HighScore], place: int | None, ui: Ui, area: FRect
) -> None:
    draw_table(ui, series, table, FRect((0, 0), _TABLE_SIZE).move_to(center=area.center), place)
