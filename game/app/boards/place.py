"""On the result screen: where a run would stand on its board, and the next run to beat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.runs.recording import recording_of
from game.app.runs.viewer import race
from game.boards.finding import runner_name
from game.boards.ranking import Board, RankedRun, runner_key
from game.render.ui import theme
from game.render.ui.figures import Figures, timer_text
from game.render.widgets import Ui
from game.runs.replay import Replay, read_replay
from game.runs.stored import Refused

if TYPE_CHECKING:
    from game.app.shell import App

_BINS = 24
_TITLES = {"time": "TIME", "delta_v": "FUEL", "score": "SCORE"}


class Place(NamedTuple):
    """A run among the others of one ranking. Of `costs`, less is better: a score is negated."""

    by: str
    cost: float
    costs: list[float]
    next_better: RankedRun | None

    @property
    def rank(self) -> int:
        return 1 + sum(cost <= self.cost for cost in self.costs)


def cost_of(by: str, ticks: int, delta_v: float, score: int | None) -> float:
    return {"time": ticks, "delta_v": delta_v, "score": -(score or 0)}[by]


def place_on(board: Board, by: str, replay: Replay) -> Place:
    """The runner's own entry is left out, as this run would take its place."""
    me, result = runner_key(runner_name(replay.runner) or ""), replay.result
    others = [e for e in board.rankings[by] if not me or runner_key(e.run.runner or "") != me]
    costs = [cost_of(by, run.ticks, run.delta_v, run.score) for _, run in others]
    cost = cost_of(by, result.ticks, result.delta_v, result.score)
    better = [entry for entry, theirs in zip(others, costs, strict=True) if theirs < cost]
    return Place(by, cost, costs, better[-1] if better else None)


def cost_text(by: str, cost: float, si: bool) -> str:
    if by == "score":
        return f"{-cost:,.0f}"
    return timer_text(round(cost)) if by == "time" else Figures(si).speed(cost)


def read_folder(app: App, again: bool = False) -> None:
    if app.settings.board_folder:
        app.keeper.boards.read(Path(app.settings.board_folder), again)


def replay_of(app: App, entry: RankedRun) -> Replay | None:
    """None, after a message, if its file is no longer what was verified."""
    try:
        replay = read_replay(Path(app.settings.board_folder) / entry.file)
        if (replay.hash, replay.result.ticks) != (entry.run.hash, entry.run.ticks):
            raise Refused("damaged", "It has changed since the board was read.")
    except Refused as refusal:
        app.notify(f"{entry.file}: {refusal.reason}", warning=True)
        return None
    return replay


class BoardPlace(AddOn):
    def start(self) -> None:
        read_folder(self.app)

    def finish(self, report: ResultReport) -> None:
        standings, finished = self.app.keeper.boards.standings, recording_of(self.flight).finished
        if not (standings and finished):
            return
        run, replay = finished
        if replay.marathon or not (run.result.outcome == "won" or run.result.score):
            return
        boards = [board for board in standings.boards if board.hash == replay.hash]
        # With none of its own category, it is shown among the most crowded.
        board = max(boards, key=lambda b: (b.category == run.category, len(b.time)), default=None)
        if board is None:
            return
        places = [place_on(board, by, replay) for by in board.rankings]
        report.pages["Board"] = partial(self._draw, board, places)
        rival = places[0].next_better
        report.notes.append(
            f"Place {places[0].rank} of {len(places[0].costs) + 1} on the {board.category} board."
        )
        if rival:
            label = f"Race {(rival.run.runner or 'the next better run')[:20]}"
            report.choices.insert(0, Choice(label, partial(self._race, rival)))

    def _race(self, entry: RankedRun) -> None:
        if replay := replay_of(self.app, entry):
            race(self.app, replay, self.flight.level)

    def _draw(self, board: Board, places: Sequence[Place], ui: Ui, area: FRect) -> None:
        area = area.inflate(-16, -16)
        pitch, si = min(area.h / len(places), 340), self.flight.level.si
        for number, place in enumerate(places):
            part = FRect(area.x, area.y + number * pitch, area.w, pitch - 22)
            text = partial(cost_text, place.by, si=si)
            heading = f"{_TITLES[place.by]}  ·  {board.category.upper()}"
            ui.text(heading, (part.x, part.y + 8), theme.CAPTION, ui.palette.dim)
            words = f"Place {place.rank} of {len(place.costs) + 1}"
            ui.text(words, (part.x, part.y + 36), theme.TITLE)
            if rival := place.next_better:
                cost = cost_of(place.by, rival.run.ticks, rival.run.delta_v, rival.run.score)
                label = f"Race {(rival.run.runner or 'the next')[:16]}, {text(cost)}"
                button = FRect(0, part.y + 8, ui.width(label, theme.STRONG) + 40, 40)
                ui.button(button := button.move_to(right=part.right), label)
                self.app.pointer.add(button, partial(self._race, rival))
            _draw_histogram(ui, FRect(part.x, part.y + 88, part.w, part.h - 110), place, text)


def _draw_histogram(ui: Ui, area: FRect, place: Place, text: Callable[[float], str]) -> None:
    """The best are on the left. The worst tenth may be gathered in the last bar."""
    ink, costs = ui.palette, [*place.costs, place.cost]
    low, high = min(costs), max([place.cost, *place.costs[: len(costs) - 1 - len(costs) // 10]])

    def bin_of(cost: float) -> int:
        return min(int(_BINS * (cost - low) / (high - low or 1)), _BINS - 1)

    bins, pitch = [*map(bin_of, costs)], area.w / _BINS
    tallest = max(map(bins.count, range(_BINS)))
    for number in sorted({*bins}):
        height = max(area.h * bins.count(number) / tallest, 4)
        bar = FRect(area.x + number * pitch, area.bottom - height, pitch - 3, height)
        ui.box(
            bar, ink.path if number == bins[-1] else theme.mix(ink.panel, ink.ghost, 0.6), radius=3
        )
        if number == bins[-1]:
            ui.text("YOU", (bar.centerx, bar.y - 12), theme.CAPTION, ink.path, "centre")
    ui.rule(area.x, area.right, area.bottom + 2)
    ui.text(text(low), (area.x, area.bottom + 18), theme.FIGURE_SMALL, ink.dim)
    if high > low:
        ui.text(text(high), (area.right, area.bottom + 18), theme.FIGURE_SMALL, ink.dim, "right")
