"""The result's table of burns: each early or late, over or under."""

from collections.abc import Sequence

from pygame import FRect

from game.pilot.computer.grades import Grade
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import PADDING, Colour, Palette
from game.render.widgets import Ui

_HEAD, _PITCH = 48, 38
_MOST_ROWS = 12
# The edges of "spot on" and of "fair": in seconds at 1x, and as shares of the cued burn.
_TIMING = (0.1, 0.5)
_AMOUNT = (0.002, 0.03)


def draw_grades(
    grades: Sequence[Grade], figures: Figures, time_scale: float, won: bool, ui: Ui, area: FRect
) -> None:
    """Of too many burns, the largest."""
    largest = sorted(range(len(grades)), key=lambda index: -grades[index].spent)[:_MOST_ROWS]
    palette, left, right = ui.palette, area.x + PADDING, area.right - PADDING
    more = f"  ·  THE LARGEST {len(largest)} OF {len(grades)}" * (len(largest) < len(grades))
    ui.text(f"BURNS AGAINST THEIR CUES{more}", (left, area.y + 24), theme.CAPTION, palette.dim)
    for row, index in enumerate(sorted(largest)):
        grade, y = grades[index], area.y + _HEAD + _PITCH * row + 16
        ui.text(f"{index + 1}", (left, y), theme.FIGURE, palette.dim)
        ui.text(grade.action.replace("_", " ").capitalize(), (left + 36, y))
        ui.text(figures.speed(grade.spent), (left + 280, y), theme.FIGURE, align="right")
        words, colour = _timing(grade, time_scale, palette)
        ui.text(words, (right - 200, y), theme.BODY, colour, "right", 160)
        words, colour = _amount(grade, figures, palette, won)
        ui.text(words, (right, y), theme.BODY, colour, "right", 190)


def _timing(grade: Grade, time_scale: float, palette: Palette) -> tuple[str, Colour]:
    if grade.late is None:
        return "" if grade.cued is None else "any time", palette.dim
    seconds = abs(grade.late) / time_scale
    if seconds < _TIMING[0]:
        return "on time", palette.target
    words = f"{seconds:,.{int(seconds < 10)}f} s {'late' if grade.late > 0 else 'early'}"
    return words, palette.text if seconds < _TIMING[1] else palette.plan


def _amount(grade: Grade, figures: Figures, palette: Palette, won: bool) -> tuple[str, Colour]:
    if grade.cued is None:
        return "not cued", palette.dim
    error = abs(grade.spent - grade.cued)
    if error <= _AMOUNT[0] * grade.cued:
        return "spot on", palette.target
    words = f"{figures.speed(error)} {'over' if grade.spent > grade.cued else 'under'}"
    fair = error < _AMOUNT[1] * grade.cued or (won and grade.spent < grade.cued)
    return words, palette.text if fair else palette.plan
