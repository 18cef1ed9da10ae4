"""Shows an author what is wrong with a file, as `check` would."""

from collections.abc import Sequence
from pathlib import Path

from pygame import FRect

from game.level.problems import Problem
from game.render.ui import theme
from game.render.widgets import Ui

_PLACE_HEIGHT, _LINE_HEIGHT, _GAP = 22, 21, 12
_MOST_LINES = 4


def height_of(ui: Ui, problems: Sequence[Problem], width: float) -> float:
    """The height that the first few problems need."""
    return sum(_height(ui, problem, width) for problem in _errors_first(problems)[:8])


def draw_problems(ui: Ui, problems: Sequence[Problem], area: FRect) -> None:
    """As many as fit in `area`, then a count of the rest."""
    y = area.y
    for index, problem in enumerate(_errors_first(problems)):
        left = len(problems) - index
        if y + _height(ui, problem, area.w) + _LINE_HEIGHT * (left > 1) > area.bottom + 1:
            more = f"{left} more. The check command lists them all."
            ui.text(more, (area.x, y + 10), theme.SMALL, ui.palette.dim, limit=area.w)
            return
        place = f"{Path(problem.file).name}:{problem.line}:{problem.column} {problem.severity}"
        colour = ui.palette.danger if problem.severity == "error" else ui.palette.plan
        ui.text(f"{place} {problem.path}", (area.x, y + 10), theme.KEY, colour, limit=area.w)
        words = FRect(area.x, y + _PLACE_HEIGHT, area.w, _MOST_LINES * _LINE_HEIGHT)
        y = ui.paragraph(problem.message, words, theme.SMALL) + _GAP


def _errors_first(problems: Sequence[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.severity != "error")


def _height(ui: Ui, problem: Problem, width: float) -> float:
    lines = ui.lines(problem.message, theme.SMALL, width, _MOST_LINES)
    return _PLACE_HEIGHT + _LINE_HEIGHT * len(lines) + _GAP
