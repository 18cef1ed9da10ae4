"""All attempts at a level, as time against delta-v, with the front of the best."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from game.level import Medals
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.ui import theme
from game.render.ui.figures import Figures, run_time
from game.render.widgets import Ui
from game.runs.history import History, Run

_LATEST = 400  # attempts drawn, beside those on the front


@dataclass(frozen=True, slots=True)
class _Axis:
    low: float
    high: float

    @classmethod
    def holding(cls, values: Sequence[float], limits: Sequence[float]) -> "_Axis":
        """With room around the values, and the next medal on each side if it is near."""
        low, high = min(values), max(values)
        low = max((limit for limit in limits if low / 2 < limit < low), default=low)
        high = min((limit for limit in limits if high < limit < 2 * high), default=high)
        room = 0.12 * max(high - low, 0.04 * high) or 1.0
        return cls(max(low - room, 0.0), high + room)

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)


def draw_attempts(
    ui: Ui, panel: FRect, history: History, this: Run, medals: Medals, figures: Figures
) -> None:
    """This run and the wins set the scale. An attempt beyond it is drawn at the edge."""
    ink = ui.palette
    count = f"{history.attempts} ATTEMPTS"
    ui.text(count, (panel.x + theme.PADDING, panel.y + 22), theme.CAPTION, ink.dim)
    area = FRect(panel.x + 78, panel.y + 50, panel.w - 100, panel.h - 88)
    usual = sorted(history.wins[-_LATEST:], key=lambda run: run.result.ticks)
    shown = [*usual[: len(usual) - len(usual) // 10], *history.front]
    results = [run.result for run in (*shown, this)]
    across = _Axis.holding([r.seconds for r in results], list(medals.time.values()))
    up = _Axis.holding([r.delta_v for r in results], list(medals.delta_v.values()))

    def place(seconds: float, delta_v: float) -> Point:
        return area.x + area.w * across.share(seconds), area.bottom - area.h * up.share(delta_v)

    def at(run: Run) -> Point:
        return place(run.result.seconds, run.result.delta_v)

    _draw_axes(ui, area, across, up, figures)
    for medal, limit in medals.time.items():
        if across.low < limit < across.high:
            _draw_limit(ui, place(limit, up.low), place(limit, up.high), medal)
    for medal, limit in medals.delta_v.items():
        if up.low < limit < up.high:
            _draw_limit(ui, place(across.low, limit), place(across.high, limit), medal)
    for run in history.own[-_LATEST:]:
        _draw_attempt(ui, at(run), run.result.outcome == "won")
    front = [at(run) for run in history.front]
    steps = [point for a, b in itertools.pairwise(front) for point in (a, (b[0], a[1]))]
    line = [(front[0][0], area.top), *steps, front[-1], (area.right, front[-1][1])]
    _stroke(ui, line, Pen(ink.ghost, 1.6))
    for point in front:
        ui.dot(point, 4.5, ink.ghost)
    ui.dot(at(this), 9, ink.path, outline=2)
    _draw_legend(ui, panel.right - theme.PADDING, panel.y + 22)


def _stroke(ui: Ui, points: Sequence[Point], pen: Pen) -> None:
    ui.canvas.stroke([(x * ui.scale, y * ui.scale) for x, y in points], pen)


def _draw_axes(ui: Ui, area: FRect, across: _Axis, up: _Axis, figures: Figures) -> None:
    ink, style = ui.palette, theme.FIGURE_SMALL
    _stroke(ui, [area.topleft, area.bottomleft, area.bottomright], Pen(ink.faint, 1.0))
    below, beside = area.bottom + 18, area.x - 8
    ui.text(run_time(across.low), (area.x, below), style, ink.dim)
    ui.text("TIME", (area.centerx, below), theme.CAPTION, ink.dim, "centre")
    ui.text(run_time(across.high), (area.right, below), style, ink.dim, "right")
    ui.text("Δv", (beside, area.centery), theme.CAPTION, ink.dim, "right")
    for value, y in ((up.low, area.bottom - 6), (up.high, area.y + 6)):
        ui.text(figures.bare_speed(value), (beside, y), style, ink.dim, "right", limit=64)


def _draw_limit(ui: Ui, start: Point, end: Point, medal: str) -> None:
    _stroke(ui, [start, end], Pen(getattr(ui.palette, medal), 1.0, 0.28))
    ui.medal(end, medal, 6)


def _draw_attempt(ui: Ui, at: Point, won: bool) -> None:
    if won:
        ui.dot(at, 3, ui.palette.dim)
        return
    for slope in (-3, 3):
        ends = [(at[0] - 3, at[1] - slope), (at[0] + 3, at[1] + slope)]
        _stroke(ui, ends, Pen(ui.palette.danger, 1.2, 0.8))


def _draw_legend(ui: Ui, right: float, y: float) -> None:
    ink = ui.palette
    for name in ("lost", "won", "best", "this"):
        words = ui.text(name, (right, y), theme.NOTE, ink.dim, "right")
        mark, right = (words.x - 10, y), words.x - 30
        if name == "this":
            ui.dot(mark, 6, ink.path, outline=1.5)
        elif name == "best":
            ui.dot(mark, 4.5, ink.ghost)
        else:
            _draw_attempt(ui, mark, name == "won")
