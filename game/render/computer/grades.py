"""The result's table of burns: each early or late, over or under."""

from collections.abc import Sequence

from pygame import FRect

from game.pilot.computer.grades import Grade
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import MARGIN, PADDING, Colour, Palette
from game.render.widgets import Ui

_WIDTH, _HEAD, _PITCH = 500, 44, 28
_MOST_ROWS = 8
# The edges of "spot on" and of "fair": in seconds at 1x, and as shares of the ideal burn.
_TIMING = (0.1, 0.5)
_AMOUNT = (0.002, 0.03)


def draw_grades(
    ui: Ui, grades: Sequence[Grade], figures: Figures, time_scale: float, won: bool
) -> None:
    """In the top left corner. Of too many burns, the largest."""
    largest = sorted(range(len(grades)), key=lambda index: -grades[index].spent)[:_MOST_ROWS]
    panel, palette = FRect(MARGIN, MARGIN, _WIDTH, _HEAD + _PITCH * len(largest) + 8), ui.palette
    ui.panel(panel)
    left, right = panel.x + PADDING, panel.right - PADDING
    more = f"  ·  THE LARGEST {len(largest)} OF {len(grades)}" * (len(largest) < len(grades))
    ui.text(f"BURNS AGAINST THE IDEAL{more}", (left, panel.y + 24), theme.CAPTION, palette.dim)
    for row, index in enumerate(sorted(largest)):
        grade, y = grades[index], panel.y + _HEAD + _PITCH * row + 12
        ui.text(f"{index + 1}", (left, y), theme.FIGURE_SMALL, palette.dim)
        ui.text(grade.action.replace("_", " ").capitalize(), (left + 24, y), theme.SMALL)
        ui.text(figures.speed(grade.spent), (left + 204, y), theme.FIGURE_SMALL, align="right")
        words, colour = _timing(grade, time_scale, palette)
        ui.text(words, (left + 328, y), theme.SMALL, colour, "right", 116)
        words, colour = _amount(grade, figures, palette, won)
        ui.text(words, (right, y), theme.SMALL, colour, "right", 128)


def _timing(grade: Grade, time_scale: float, palette: Palette) -> tuple[str, Colour]:
    if grade.late is None:
        return "" if grade.ideal is None else "any time", palette.dim
    seconds = abs(grade.late) / time_scale
    if seconds < _TIMING[0]:
        return "on time", palette.target
    words = f"{seconds:,.{int(seconds < 10)}f} s {'late' if grade.late > 0 else 'early'}"
    return words, palette.text if seconds < _TIMING[1] else palette.plan


def _amount(grade: Grade, figures: Figures, palette: Palette, won: bool) -> tuple[str, Colour]:
    if grade.ideal is None:
        return "not cued", palette.dim
    error = abs(grade.spent - grade.ideal)
    if error <= _AMOUNT[0] * grade.ideal:
        return "spot on", palette.target
    words = f"{figures.speed(error)} {'over' if grade.spent > grade.ideal else 'under'}"
    fair = error < _AMOUNT[1] * grade.ideal or (won and grade.spent < grade.ideal)
    return words, palette.text if fair else palette.plan
