"""The logbook's page for one system: a row for each body, and a column for each first."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Scroll, draw_hints
from game.app.scene import Scene
from game.modes.logbook import FIRSTS, First, Logbook
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_SIZE, _INSET, _HEAD, _FOOT = (1120, 780), 36, 128, 64
_ROW, _NAME = 50, 170
_MEANINGS: dict[First, str] = {
    "flyby": "In and out of its sphere",
    "orbit": "Clear of its ground and air",
    "landing": "Whole, on its ground",
    "return": "Back to a low orbit at home",
}


class LogbookPage(Scene):
    """`possible` are the firsts that each body allows."""

    def __init__(
        self,
        app: App,
        book: Logbook,
        system: str,
        possible: Mapping[str, tuple[First, ...]],
        si: bool,
    ) -> None:
        super().__init__(app)
        self._book, self._system, self._possible = book, system, possible
        self._figures, self._scroll = Figures(si), Scroll()

    @property
    def caption(self) -> str:
        return "Logbook"

    def act(self, action: str) -> bool:
        if action in ("up", "down"):
            self.wheel(1 if action == "up" else -1)
        elif action in ("back", "confirm"):
            self.app.pop()
        else:
            return False
        return True

    def wheel(self, notches: float) -> None:
        self._scroll.wheel(notches)

    def update(self, dt: float) -> None:
        self._scroll.update(dt, self.app.theme.reduced_motion)

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(ui.palette.space)
        ink, rows = ui.palette, _ROW * len(self._possible)
        height = min(_HEAD + rows + _FOOT, _SIZE[1], ui.rect.h - 32)
        panel = FRect(0, 0, _SIZE[0], height).move_to(center=ui.rect.center)
        ui.box(panel, ink.panel, ink.border)
        window = FRect(
            panel.x + _INSET, panel.y + _HEAD, panel.w - 2 * _INSET, height - _HEAD - _FOOT
        )
        ui.text(f"Logbook: {self._system}", (window.x, panel.y + 44), theme.HEADING, limit=window.w)
        pitch = (window.w - _NAME) / len(FIRSTS)
        for column, first in enumerate(FIRSTS):
            x = window.x + _NAME + column * pitch
            ui.text(first.upper(), (x, panel.y + 90), theme.CAPTION, ink.gold)
            ui.text(_MEANINGS[first], (x, panel.y + 108), theme.NOTE, ink.dim)
        with self._scroll.showing(ui, window, rows):
            for number, body in enumerate(self._possible):
                row = FRect(
                    window.x, window.y + number * _ROW - self._scroll.offset, window.w, _ROW
                )
                if row.colliderect(window):
                    self._draw_row(ui, row, body, pitch)
        self._scroll.draw(ui, window, rows)
        draw_hints(self.app, ui, {"back": "Back"}, (window.x, panel.bottom - 32), self.act)

    def _draw_row(self, ui: Ui, row: FRect, body: str, pitch: float) -> None:
        ink = ui.palette
        ui.rule(row.left, row.right, row.y)
        ui.text(body, row.midleft, theme.STRONG, limit=_NAME - 12)
        for column, first in enumerate(FIRSTS):
            x, entry = row.x + _NAME + column * pitch, self._book.entry(self._system, body, first)
            if entry:
                ui.dot((x + 7, row.centery), 7, ink.gold)
                ui.text(entry.date, (x + 22, row.centery - 9), theme.FIGURE_SMALL, limit=pitch - 30)
                cost = (
                    f"{self._figures.duration(entry.time)} · {self._figures.speed(entry.delta_v)}"
                )
                ui.text(cost, (x + 22, row.centery + 9), theme.NOTE, ink.dim, limit=pitch - 30)
            elif first in self._possible[body]:
                ui.dot((x + 7, row.centery), 7, ink.faint, outline=1.5)
            else:
                ui.text(NONE, (x + 7, row.centery), theme.FIGURE, ink.faint, "centre")
