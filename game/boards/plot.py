"""The geometry of a board's plot of time against delta-v, for its page to draw as SVG."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.boards.ranking import Board, RankedRun
from game.render.ui.figures import Figures, timer_text

WIDTH, HEIGHT = 420, 290
LEFT, RIGHT, TOP, BOTTOM = 62, 396, 14, 246  # the edges of the plotted area

_MOST_DOTS = 500


class Dot(NamedTuple):
    x: float
    y: float
    entry: RankedRun


class Plot(NamedTuple):
    """`steps` is the line of the front. `across` and `up` are each axis's marks, with places."""

    others: list[Dot]
    front: list[Dot]
    steps: list[tuple[float, float]]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def plot_of(board: Board) -> Plot:
    """The slowest and dearest tenth may lie past the edge, so that they do not set the scale."""
    half = _MOST_DOTS // 2
    ranked = {entry.file: entry for entry in (*board.time[:half], *board.delta_v[:half])}
    others = [entry for entry in ranked.values() if entry not in board.front]
    x, times = _axis(others, board.front, lambda entry: entry.run.ticks, LEFT, RIGHT)
    y, spent = _axis(others, board.front, lambda entry: entry.run.delta_v, BOTTOM, TOP)

    def dot(entry: RankedRun) -> Dot:
        return Dot(x(entry.run.ticks), y(entry.run.delta_v), entry)

    front, figures = [*map(dot, board.front)], Figures(board.record.run.si)
    corners = [point for a, b in itertools.pairwise(front) for point in (a[:2], (b.x, a.y))]
    return Plot(
        others=[*map(dot, others)],
        front=front,
        steps=[(front[0].x, TOP), *corners, front[-1][:2], (RIGHT, front[-1].y)],
        across=[(x(ticks), timer_text(round(ticks))) for ticks in times],
        up=[(y(value), figures.bare_speed(value)) for value in spent],
    )


def _axis(
    others: Sequence[RankedRun],
    front: Sequence[RankedRun],
    measure: Callable[[RankedRun], float],
    start: float,
    end: float,
) -> tuple[Callable[[float], float], list[float]]:
    """Where a value goes, and the values to mark."""
    usual = sorted(map(measure, others))[: len(others) - len(others) // 10]
    values = [*usual, *map(measure, front)]
    low, high = min(values), max(values)
    room = 0.08 * max(high - low, 0.02 * high) or 1.0

    def place(value: float) -> float:
        share = min((value - low + room) / (high - low + 2 * room), 1.0)
        return round(start + (end - start) * share, 1)

    return place, [low, (low + high) / 2, high] if high - low > room * 4 else [low]
