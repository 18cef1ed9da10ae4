"""A run against the player's best and the medals: on the timer, and on the result screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import Report
from game.app.runs.plot import draw_attempts
from game.app.runs.recording import recording_of
from game.errors import UserError
from game.files import paths
from game.level import Medals
from game.render.flight.frame import Frame, TimerRow
from game.render.ui.figures import Figures, lead_text, run_time, timer_text
from game.render.ui.theme import Palette
from game.runs.history import History, segments_of
from game.runs.medals import earned, medals_of, proof_path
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


def _next_medal(limits: dict[str, float], held: str | None) -> str | None:
    """The one above the medal held."""
    names = list(limits)
    above = names[: names.index(held)] if held in names else names
    return above[-1] if above else None


class Scoring(AddOn):
    def start(self) -> None:
        self._recording = recording_of(self.flight)
        self._medals: Medals = medals_of(self.flight.level)

    def dress(self, frame: Frame) -> Frame:
        recording, ink = self._recording, self.app.theme.palette
        world = self.flight.world
        rows = best_rows(recording.before, mission_of(world).splits, world.ticks, ink)
        # The best medal that is still to be had, leaving "author" to those who hold gold.
        now, fastest = world.ticks / TICKS_PER_SECOND, recording.before.fastest
        golden = fastest and fastest.result.seconds <= self._medals.time.get("gold", 0)
        for medal, limit in self._medals.time.items():
            if round(now, 2) <= limit and (medal != "author" or golden):
                rows.insert(1, TimerRow(medal.capitalize(), run_time(limit), getattr(ink, medal)))
                break
        if frame.readout.objectives and not recording.counts:
            why = "Practice" if recording.recorder.practice else "Autopilot"
            rows.append(TimerRow(why, "no record", ink.plan))
        return replace(frame, timer_rows=(*rows, *frame.timer_rows))

    def finish(self, report: Report) -> None:
        if self._recording.finished is None:
            return
        (run, replay), level = self._recording.finished, self.flight.level
        history, figures = self.app.keeper.records.book(level).history, Figures(level.si)
        report.aside = lambda ui: draw_attempts(ui, history, run, self._medals, figures)
        if not report.won:
            return
        if not run.counts:
            report.notes.append(f"{' and '.join(run.marks).capitalize()}: it sets no record.")
            return
        medals = earned(self.flight.level, run.result.seconds, run.result.delta_v)
        report.time.medal, report.delta_v.medal = medals
        report.notes += self._against_best(replay) + self._medals_ahead(*medals)
        path = proof_path(self.flight.level)
        if path and not path.resolve().is_relative_to(paths.LEVELS):
            label = "Replace the level's proof" if path.exists() else "Keep as the level's proof"
            report.choices.append(Choice(label, partial(self._keep_as_proof, replay)))

    def _against_best(self, replay: Replay) -> list[str]:
        result, front = replay.result, self._recording.before.front
        if not front:
            return ["Your first win here. It flies as your ghost now."]
        behind = (result.ticks - front[0].result.ticks) / TICKS_PER_SECOND
        notes = [f"{behind:.2f} s behind your fastest." if behind else "Level with your fastest."]
        if behind < 0:
            notes = [f"New record: fastest by {-behind:.2f} s."]
        if (saved := front[-1].result.delta_v - result.delta_v) > 0:
            notes.append(f"New record: cheapest by {Figures(self.flight.level.si).speed(saved)}.")
        return notes

    def _medals_ahead(self, for_time: str | None, for_delta_v: str | None) -> list[str]:
        time, delta_v, aims = self._medals.time, self._medals.delta_v, []
        if medal := _next_medal(time, for_time):
            aims.append(f"{medal} at {run_time(time[medal])}")
        if medal := _next_medal(delta_v, for_delta_v):
            aims.append(f"{medal} at {Figures(self.flight.level.si).speed(delta_v[medal])}")
        notes = [f"Next: {', '.join(aims)}."] if aims else []
        if for_time == "gold" and "author" in time and self.app.settings.ease_engine:
            notes.append("To beat the author, turn the assists off in Settings.")
        return notes

    def _keep_as_proof(self, replay: Replay) -> None:
        if path := proof_path(self.flight.level):
            try:
                write_replay(path, replay)
            except UserError as error:
                self.app.notify(str(error), warning=True)
            else:
                self.app.notify(f"Wrote {path.name}. Share it beside the level")
