"""Loads the level again whenever its file is saved."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect

from game.app.flight.add_on import AddOn
from game.app.platform.file_watch import FileWatch
from game.app.scenes.problems import draw_problems, height_of
from game.level import Problem, check_level
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_WIDTH, _TALLEST = 540, 340


class Reload(AddOn):
    def __init__(self, flight: Flight) -> None:
        super().__init__(flight)
        self.problems: tuple[Problem, ...] = ()
        self._watch = FileWatch(lambda: flight.level.files)

    def update(self, dt: float) -> None:
        flight = self.flight
        if flight.level.path is None or not self._watch.changed(dt):
            return
        checked = check_level(flight.level.path)
        # A broken save may name a new system file, and mending that one must count too.
        self._watch = FileWatch(lambda: {*flight.level.files, *checked.files})
        self.problems = () if checked.level else checked.problems
        if checked.level:
            flight.restart(level=checked.level)
            warnings = "".join(f" Line {w.line}: {w.message}" for w in checked.problems[:2])
            self.app.notify(f"Reloaded.{warnings}", warning=bool(warnings))
            return
        self.app.sound.play("warning")
        if flight.report is None:
            # The author is in an editor, so the pause menu is up and would hide the errors.
            flight.waiting = True
            self.app.unwind_to(flight)

    def draw(self, ui: Ui) -> None:
        if not self.problems:
            return
        height = min(_TALLEST, height_of(ui, self.problems, _WIDTH - 40))
        panel = FRect(ui.rect.centerx - _WIDTH / 2, theme.MESSAGE_TOP, _WIDTH, height + 64)
        ui.box(panel, ui.palette.panel, ui.palette.danger)
        heading = "That save has errors. This is the last good level."
        ui.text(heading, (panel.x + 20, panel.y + 28), theme.STRONG)
        draw_problems(ui, self.problems, FRect(panel.x + 20, panel.y + 52, _WIDTH - 40, height))
