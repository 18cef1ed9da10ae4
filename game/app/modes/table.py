"""Courier's table of high scores."""

from collections.abc import Sequence

from pygame import FRect

from game.modes.scores import PLACES, HighScore
from game.modes.series import Series
from game.render.ui import theme
from game.render.ui.figures import NONE, run_time
from game.render.widgets import Ui

_HEAD = 40


def draw_table(
    ui: Ui, series: Series, scores: Sequence[HighScore], area: FRect, marked: int | None
) -> list[FRect]:
    """Every place, filled or not. Returns the rows that are."""
    ink, pitch = ui.palette, (area.h - _HEAD) / PLACES
    score, jobs, time, route = (area.x + area.w * share for share in (0.36, 0.52, 0.76, 0.97))
    ui.text("HIGH SCORES", (area.x + 12, area.y + 16), theme.LABEL, ink.gold)
    for name, x in (("JOBS", jobs), ("TIME", time), (series.noun.upper(), route)):
        ui.text(name, (x, area.y + 16), theme.CAPTION, ink.dim, "right")
    rows = [FRect(area.x, area.y + _HEAD + n * pitch, area.w, pitch - 4) for n in range(PLACES)]
    for place, row in enumerate(rows):
        y = row.centery
        if place == marked:
            ui.box(row, ink.raised, ink.path, radius=8)
        ui.text(str(place + 1), (row.x + 34, y), theme.FIGURE, ink.dim, "right")
        if place >= len(scores):
            ui.text(NONE, (score, y), theme.FIGURE_MEDIUM, ink.faint, "right")
            continue
        entry, colour = scores[place], ink.text if place else ink.gold
        result = entry.run.result
        ui.text(f"{entry.score:,}", (score, y), theme.FIGURE_MEDIUM, colour, "right")
        figures = (str(len(result.splits)), run_time(result.seconds), str(entry.number))
        for figure, x in zip(figures, (jobs, time, route), strict=True):
            ui.text(figure, (x, y), theme.FIGURE, ink.soft, "right")
    return rows[: len(scores)]
