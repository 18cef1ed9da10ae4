"""The top of the HUD: warp and the timer."""

import functools
import math
from collections.abc import Mapping

from pygame import BLEND_PREMULTIPLIED, FRect, Surface

from game.level import Level
from game.render.draw.canvas import Canvas, placed
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Frame, TimerRow
from game.render.flight.status import Status
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.figures import Figures, timer_text
from game.render.ui.theme import MARGIN, PADDING
from game.render.widgets import Ui
from game.sim.readout import Readout

_MOST_TIMER_ROWS = 6
_LONGEST_NOTICE = 76  # letters
_DESCRIPTION_WIDTH = 540
_CHEVRONS = 8
_CHEVRON = [(1, 0), (-1, 1.05), (-1, -1.05)]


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
        ui.blit(_chevrons(lit, ui.theme), at, BLEND_PREMULTIPLIED)

    return Panel(rect, draw, shown)


@functools.lru_cache(maxsize=2 * _CHEVRONS)
def _chevrons(lit: int, look: theme.Theme) -> Surface:
    canvas = Canvas(blank((look.px(20 * _CHEVRONS) + 1, look.px(20) + 1), transparent=True))
    for index in range(_CHEVRONS):
        centre = ((10 + 20 * index) * look.scale, 10 * look.scale)
        colour = look.palette.path if index < lit else look.palette.track
        canvas.polygon(placed(_CHEVRON, centre, (1, 0), 7.5 * look.scale), colour)
    return canvas.surface


def timer(ui: Ui, level: Level, status: Status, frame: Frame, figures: Figures) -> Panel:
    readout, palette = frame.readout, ui.palette
    rows = list(frame.timer_rows[:_MOST_TIMER_ROWS])
    rows.append(TimerRow("Mission time", f"T+ {figures.duration(readout.time)}", palette.dim))
    if date := level.date(readout.time):
        rows.append(TimerRow("Date", date.isoformat(" ", "minutes"), palette.dim))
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

    return Panel(rect, draw, unchanging_images=True)


def _limits(ui: Ui, status: Status, readout: Readout, figures: Figures) -> list[TimerRow]:
    """A hold that is running, the time limit and the worst radiation dose, where there are any."""
    rows = [
        TimerRow(
            "Hold for", figures.duration(task.objective.hold * (1 - task.held)), ui.palette.target
        )
        for task in readout.tasks
        if task.status == "open" and task.held
    ][:1]
    if status.time_limit < math.inf:
        left = status.time_limit - readout.time
        colour = ui.palette.danger if left < status.time_limit / 5 else ui.palette.dim
        rows.append(TimerRow("Time left", figures.duration(left), colour))
    if status.dose is not None:
        rows.append(TimerRow("Radiation dose", f"{status.dose:.0%}", ui.palette.danger))
    return rows


def notice(ui: Ui, words: str, keys: Mapping[str, str], top: float) -> Panel:
    """A small tag under the warp panel."""
    words = words[:_LONGEST_NOTICE]
    rect = FRect(0, top, ui.keyed_width(words, keys, theme.SMALL) + 16, 30)
    rect.centerx = ui.rect.centerx

    def draw() -> None:
        ui.panel(rect)
        ui.keyed_text(words, keys, rect.center, theme.SMALL, ui.palette.soft, "centre")

    return Panel(rect, draw, (words, keys))


def description(ui: Ui, words: str, top: float) -> Panel:
    """What the level says of the body that the camera follows."""
    lines = ui.lines(words, theme.SMALL, _DESCRIPTION_WIDTH - 2 * PADDING, 8)
    rect = FRect(0, top, _DESCRIPTION_WIDTH, 21 * len(lines) + 16).move_to(centerx=ui.rect.centerx)

    def draw() -> None:
        ui.panel(rect)
        for row, line in enumerate(lines):
            ui.text(line, (rect.x + PADDING, rect.y + 18 + 21 * row), theme.SMALL, ui.palette.soft)

    return Panel(rect, draw, words)
