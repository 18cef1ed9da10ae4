"""A run against the player's best and the medals: on the timer, and on the result screen."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.runs.plot import draw_attempts
from game.app.runs.recording import recording_of
from game.errors import UserError
from game.files import paths
from game.level import Medals
from game.render.flight.frame import Frame, TimerRow
from game.render.ui.figures import Figures, lead_text, run_time, timer_text
from game.render.ui.theme import Palette
from game.runs.category import Category
from game.runs.history import History, segments_of
from game.runs.medals import earned, earned_under, is_capped, medals_of, proof_path
from game.runs.replay import Replay, write_replay
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of


def best_rows(history: History, splits: Sequence[int], now: int, ink: Palette) -> list[TimerRow]:
    """The record, and how the latest split, or one that is overdue, compares with it."""
    if history.fastest is None:
        return []
    best, done = history.fastest.result, len(splits)
    rows = [TimerRow("Best", timer_text(best.ticks), ink.ghost)]
    if len(best.splits) > 1 and history.sum_of_best:
        rows.append(TimerRow("Sum of best", timer_text(history.sum_of_best), ink.dim))
    if done < len(best.splits) and now > best.splits[done] + max(_lead(splits, best.splits), 0):
        rows.append(TimerRow(f"Split {done + 1}", lead_text(now - best.splits[done]), ink.danger))
    elif 0 < done <= len(best.splits):
        lead = _lead(splits, best.splits)
        row = TimerRow(f"Split {done}", lead_text(lead), ink.danger if lead > 0 else ink.target)
        if segments_of(splits)[-1] < (history.best_segments[done - 1] or 0):
            row = TimerRow(f"Split {done}, best yet", row.value, ink.gold)
        rows.append(row)
    return rows


def _lead(splits: Sequence[int], best: Sequence[int]) -> int:
    return splits[-1] - best[len(splits) - 1] if splits else 0


def _ladder(limits: Mapping[str, float], words: Callable[[float], str]) -> dict[str, str]:
    ladder = {medal: words(limit) for medal, limit in limits.items()}
    return ladder | {"bronze": ladder.get("bronze", "any win")} if ladder else {}


class Scoring(AddOn):
    def start(self) -> None:
        self._recording = recording_of(self.flight)
        self._medals: Medals = medals_of(self.flight.level)

    def dress(self, frame: Frame) -> Frame:
        recording, ink = self._recording, self.app.theme.palette
        world, level = self.flight.world, self.flight.level
        rows = best_rows(recording.before, mission_of(world).splits, world.ticks, ink)
        # The best medal that is still to be had, leaving "author" to those who hold gold.
        capped = is_capped(level, recording.category)
        medal = earned_under(self._medals, capped, world.ticks / TICKS_PER_SECOND, 0.0)[0]
        fastest = recording.before.fastest
        golden = fastest and fastest.result.seconds <= self._medals.time.get("gold", math.inf)
        medal = "gold" if medal == "author" and not golden else medal
        if medal and (limit := self._medals.time.get(medal)):
            rows.insert(1, TimerRow(medal.capitalize(), run_time(limit), getattr(ink, medal)))
        if frame.readout.objectives and not recording.counts:
            why = "Practice" if recording.recorder.practice else "Autopilot"
            rows.append(TimerRow(why, "no record", ink.plan))
        return replace(frame, timer_rows=(*rows, *frame.timer_rows))

    def finish(self, report: ResultReport) -> None:
        if self._recording.finished is None:
            return
        (run, replay), level = self._recording.finished, self.flight.level
        history, figures = self.app.keeper.records.book(level).history, Figures(level.si)
        if history.wins and history.attempts > 1:
            plot = partial(
                draw_attempts, history=history, this=run, medals=self._medals, figures=figures
            )
            report.pages["Attempts"] = plot
        if not report.won:
            return
        if not run.counts:
            report.notes.append(f"{' and '.join(run.marks).capitalize()}: it sets no record.")
            return
        medals = earned(level, run.result.seconds, run.result.delta_v, run.category)
        report.time.medal, report.delta_v.medal = medals
        report.time.limits = _ladder(self._medals.time, run_time)
        report.delta_v.limits = _ladder(self._medals.delta_v, figures.speed)
        report.notes += self._against_best(replay, run.category)
        if is_capped(level, run.category):
            report.notes.append("With the route or cues shown, silver is the most.")
        elif (
            medals[0] == "gold" and "author" in self._medals.time and self.app.settings.ease_engine
        ):
            report.notes.append("To beat the author, turn the assists off in Settings.")
        path = proof_path(level)
        if path and not path.resolve().is_relative_to(paths.LEVELS):
            label = "Replace the level's proof" if path.exists() else "Keep as the level's proof"
            report.choices.append(Choice(label, partial(self._keep_as_proof, replay)))

    def _against_best(self, replay: Replay, category: Category) -> list[str]:
        """Against the best of any category, and else against the best of its own."""
        result, before = replay.result, self._recording.before
        if not (front := before.front):
            return ["Your first win here. It flies as your ghost now."]
        behind = (result.ticks - front[0].result.ticks) / TICKS_PER_SECOND
        notes = [f"{behind:.2f} s behind your fastest." if behind else "Level with your fastest."]
        own = before.of(category).front
        if behind < 0:
            notes = [f"New record: fastest by {-behind:.2f} s."]
        elif not own or result.ticks < own[0].result.ticks:
            notes.append(f"New record: your fastest {category} run.")
        if (saved := front[-1].result.delta_v - result.delta_v) > 0:
            notes.append(f"New record: cheapest by {Figures(self.flight.level.si).speed(saved)}.")
        elif own and result.delta_v < own[-1].result.delta_v:
            notes.append(f"New record: your cheapest {category} run.")
        return notes

    def _keep_as_proof(self, replay: Replay) -> None:
        if path := proof_path(self.flight.level):
            try:
                write_replay(path, replay)
            except UserError as error:
                self.app.notify(str(error), warning=True)
            else:
                self.app.notify(f"Wrote {path.name}. Share it beside the level")
