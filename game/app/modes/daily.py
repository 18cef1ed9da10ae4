"""A Daily's result as a line of text, and the button that copies it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.level import Level
from game.render.ui.figures import Figures, run_time
from game.runs.history import History
from game.runs.medals import earned

if TYPE_CHECKING:
    from game.app.shell import App

COPY = "frame"  # Its key is C, and the camera has no use for it here.


def result_line(level: Level, history: History) -> str:
    """The day's fastest and cheapest wins. Empty until there is one."""
    if not history.front:
        return ""
    fastest, cheapest = history.front[0], history.front[-1]
    seconds, delta_v = fastest.result.seconds, cheapest.result.delta_v
    figures = run_time(seconds), Figures(level.si).speed(delta_v)
    medals = (
        earned(level, seconds, delta_v, fastest.category)[0],
        earned(level, seconds, delta_v, cheapest.category)[1],
    )
    scores = zip(figures, medals, strict=True)
    parts = [f"{figure} ({medal})" if medal else figure for figure, medal in scores]
    tries = f"{history.attempts} {'try' if history.attempts == 1 else 'tries'}"
    return " | ".join([f"Twoburn {level.title}", *parts, tries])


def copy_result(app: App, level: Level) -> None:
    line = result_line(level, app.keeper.records.book(level).history)
    try:
        pygame.scrap.put_text(line)
    except pygame.error:
        app.notify(f"There is no clipboard here. Your result: {line}", warning=True)
    else:
        app.notify("Copied your result")


class Sharing(AddOn):
    def finish(self, report: ResultReport) -> None:
        level = self.flight.level
        if self.app.keeper.records.book(level).history.front:
            report.choices.insert(
                0, Choice("Copy result", partial(copy_result, self.app, level), COPY)
            )
