"""The top of the HUD: objectives, warp and the timer."""

import functools
import math

from pygame import BLEND_PREMULTIPLIED, FRect, Surface

from game.level import Level
from game.render.draw.canvas import Canvas, Pen, blank, placed
from game.render.flight.frame import Frame, TimerRow
from game.render.flight.status import Status
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.figures import Figures, timer_text
from game.render.ui.theme import MARGIN, PADDING
from game.render.ui.wording import objective_text
from game.render.widgets import Ui
from game.sim.readout import Readout

_MOST_OBJECTIVES = 4
_MOST_TIMER_ROWS = 6
_CHEVRONS = 8
_CHEVRON = [(1, 0), (-1, 1.05), (-1, -1.05)]
_TICK = [(-0.5, 0.02), (-0.14, 0.38), (0.5, -0.36)]


def objectives(ui: Ui, level: Level, frame: Frame, figures: Figures, endless: bool) -> Panel:
    readout, palette, width = frame.readout, ui.palette, 330
    first = max(min(readout.met - 1, len(readout.objectives) - _MOST_OBJECTIVES), 0)
    first, most = (readout.met, 2) if endless else (first, _MOST_OBJECTIVES)
    rows = []
    for number, goal in enumerate(readout.objectives[first : first + most], first):
        words = objective_text(goal, readout.path.rails, figures, frame.options.altitudes)
        rows.append((number, ui.lines(words, theme.BODY, width - 2 * PADDING - 24, 2)))
    heights = [7 + 21 * max(len(lines), 1) for _, lines in rows]
    rect = FRect(MARGIN, MARGIN, width, (75 if rows else 68) + sum(heights))

    def draw() -> None:
        ui.panel(rect)
        left, room = rect.x + PADDING, rect.w - 2 * PADDING
        system = "" if level.system_name == level.title else level.system_name
        kind = frame.caption or ("" if readout.objectives else "Free flight")
        caption = " · ".join(filter(None, (system, kind))).upper() or "MISSION"
        if endless or len(readout.objectives) > _MOST_OBJECTIVES:
            count, at = f"{readout.met}/{len(readout.objectives)}", (left + room, rect.y + 21)
            count = f"job {readout.met + 1}" if endless else count
            room -= ui.text(count, at, theme.FIGURE_SMALL, palette.dim, "right").w + 8
        ui.text(caption, (left, rect.y + 21), theme.CAPTION, palette.dim, limit=room)
        ui.text(level.title, (left, rect.y + 45), theme.TITLE, limit=width - 2 * PADDING)
        y = rect.y + 80
        for (number, lines), height in zip(rows, heights, strict=True):
            _bullet(ui, (left + 8, y), number - readout.met)
            colour = palette.text if number == readout.met else palette.dim
            for row, line in enumerate(lines):
                ui.text(line, (left + 24, y + 21 * row), theme.BODY, colour)
            y += height

    return Panel(rect, draw)


def _bullet(ui: Ui, at: tuple[float, float], ahead: int) -> None:
    """A tick for an objective that is met, a dot for the next, a ring for those after it."""
    canvas, palette = Canvas(ui.surface, ui.scale), ui.palette
    centre, radius = (at[0] * ui.scale, at[1] * ui.scale), 7 * ui.scale
    if ahead < 0:
        canvas.disc(centre, 1.12 * radius, palette.target)
        canvas.stroke(placed(_TICK, centre, (1, 0), radius), Pen(palette.panel, 2))
        return
    canvas.circle(centre, 0.95 * radius, Pen(palette.dim if ahead else palette.path, 1.6))
    if not ahead:
        canvas.disc(centre, 0.48 * radius, palette.path)


def warp_share(level: Level, warp: int) -> float:
    """How far the warp is from 1 to the level's highest, on a logarithmic scale."""
    return math.log(max(warp, 1)) / math.log(max(level.max_warp, warp, 2))


def warp(ui: Ui, level: Level, frame: Frame) -> Panel:
    shown = frame.warp or frame.readout.warp
    rect = FRect(ui.rect.centerx - 172, MARGIN, 344, 52)

    def draw() -> None:
        ui.panel(rect)
        ui.text("WARP", (rect.x + PADDING, rect.centery), theme.CAPTION, ui.palette.dim)
        figure = f"{shown:,}×" if shown < 1e7 else f"{shown:.1e}×"
        style = theme.FIGURE_MEDIUM if len(figure) < 8 else theme.FIGURE
        ui.text(figure, (rect.right - PADDING, rect.centery), style, align="right")
        lit = 1 + math.ceil((_CHEVRONS - 1) * warp_share(level, shown) - 1e-9)
        at = ui.theme.px(rect.x + 65), ui.theme.px(rect.centery - 10)
        ui.surface.blit(_chevrons(lit, ui.theme), at, special_flags=BLEND_PREMULTIPLIED)

    return Panel(rect, draw)


@functools.lru_cache(maxsize=2 * _CHEVRONS)
def _chevrons(lit: int, look: theme.Theme) -> Surface:
    canvas = Canvas(blank((look.px(20 * _CHEVRONS) + 1, look.px(20) + 1), transparent=True))
    for index in range(_CHEVRONS):
        centre = ((10 + 20 * index) * look.scale, 10 * look.scale)
        colour = look.palette.path if index < lit else look.palette.track
        canvas.polygon(placed(_CHEVRON, centre, (1, 0), 7.5 * look.scale), colour)
    return canvas.surface


def timer(ui: Ui, status: Status, frame: Frame, figures: Figures) -> Panel:
    readout, palette = frame.readout, ui.palette
    rows = list(frame.timer_rows[:_MOST_TIMER_ROWS])
    rows.append(TimerRow("Mission time", f"T+ {figures.duration(readout.time)}", palette.dim))
    rows += _limits(ui, status, readout, figures)
    rect = FRect(ui.rect.right - MARGIN - 256, MARGIN, 256, 74 + 25 * len(rows))

    def draw() -> None:
        ui.panel(rect)
        left, right = rect.x + PADDING, rect.right - PADDING
        shown = timer_text(readout.ticks)
        style = theme.TIMER if len(shown) < 10 else theme.FIGURE_LARGE
        colour = palette.target if readout.outcome == "won" else palette.text
        ui.text(shown, (right, rect.y + 35), style, colour, "right")
        for index, row in enumerate(rows):
            y = rect.y + 76 + 25 * index
            value = ui.text(row.value, (right, y), theme.FIGURE_SMALL, align="right", limit=150)
            ui.text(row.name, (left, y), theme.SMALL, row.colour, limit=value.x - left - 6)

    return Panel(rect, draw)


def _limits(ui: Ui, status: Status, readout: Readout, figures: Figures) -> list[TimerRow]:
    """The time limit and the worst radiation dose, where there are any."""
    rows = []
    if status.time_limit < math.inf:
        left = status.time_limit - readout.time
        colour = ui.palette.danger if left < status.time_limit / 5 else ui.palette.dim
        rows.append(TimerRow("Time left", figures.duration(left), colour))
    if status.dose is not None:
        rows.append(TimerRow("Radiation dose", f"{status.dose:.0%}", ui.palette.danger))
    return rows


def notice(ui: Ui, words: str, top: float) -> Panel:
    """A small tag under the warp panel."""
    rect = FRect(0, top, min(ui.width(words, theme.NOTE), 380) + 24, 24)
    rect.centerx = ui.rect.centerx

    def draw() -> None:
        ui.panel(rect)
        ui.text(words, rect.center, theme.NOTE, ui.palette.soft, "centre", 380)

    return Panel(rect, draw)
