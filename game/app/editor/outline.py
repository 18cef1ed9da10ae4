"""The editor's left panel: every part of the level, and buttons that add one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Scroll
from game.app.editor.additions import ADDITIONS
from game.app.editor.map_picture import colour_of
from game.app.editor.parts import Kind, Part
from game.app.editor.workbench import Workbench
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_ROW, _BUTTON, _GAP = 28, 32, 6
_HEADINGS: dict[Kind, str] = {
    "objective": "OBJECTIVES",
    "body": "BODIES",
    "hazard": "HAZARDS",
    "belt": "BELTS",
}


class Outline:
    """`chose` is called when it has changed which part is chosen."""

    def __init__(self, app: App, bench: Workbench, chose: Callable[[], None]) -> None:
        self._app, self._bench, self._chose = app, bench, chose
        self.scroll = Scroll()
        self._revealed: object = None

    def step(self, by: int) -> None:
        parts = self._bench.parts
        self._choose(parts[(parts.index(self._bench.chosen) + by) % len(parts)])

    def add(self, label: str) -> None:
        self._bench.add(label)
        self._chose()

    def _choose(self, part: Part) -> None:
        self._app.sound.play("move")
        self._bench.choose(part)
        self._chose()

    def draw(self, ui: Ui, area: FRect, focused: bool) -> None:
        draft, ink = self._bench.draft, ui.palette
        title = draft.level.title if draft.level else "No map yet"
        ui.text(draft.path.name, (area.x, area.y + 6), theme.CAPTION, ink.dim, limit=area.w)
        ui.text(title, (area.x, area.y + 32), theme.TITLE, limit=area.w)
        buttons = area.bottom - (len(ADDITIONS) + 1) // 2 * (_BUTTON + _GAP) + _GAP
        self._draw_parts(
            ui, FRect(area.x - 8, area.y + 56, area.w + 8, buttons - area.y - 90), focused
        )
        ui.text("ADD", (area.x, buttons - 15), theme.CAPTION, ink.dim)
        width = (area.w - _GAP) / 2
        for number, label in enumerate(ADDITIONS):
            row, column = divmod(number, 2)
            x, y = area.x + column * (width + _GAP), buttons + row * (_BUTTON + _GAP)
            button = FRect(x, y, width, _BUTTON)
            lit = button.collidepoint(self._app.pointer.position)
            ui.box(button, ink.raised, ink.key_border if lit else ink.border, radius=8)
            ui.text(str(number + 1), (x + 11, button.centery), theme.KEY, ink.dim)
            ui.text(label, (x + 28, button.centery), theme.SMALL)
            self._app.pointer.add(button, partial(self.add, label))

    def _draw_parts(self, ui: Ui, window: FRect, focused: bool) -> None:
        rows: list[Part | str] = []
        chosen, ink, kind = self._bench.chosen, ui.palette, ""
        for part in self._bench.parts:
            rows += [_HEADINGS[part.kind]] if part.kind != kind and part.kind in _HEADINGS else []
            if part is chosen and self._revealed != part.place:
                self._revealed = part.place
                self.scroll.reveal((len(rows) - 1) * _ROW, (len(rows) + 2) * _ROW, window.h)
            rows.append(part)
            kind = part.kind
        self.scroll.draw(ui, window, len(rows) * _ROW)
        first = int(self.scroll.offset // _ROW)
        with self.scroll.showing(ui, window, len(rows) * _ROW):
            for at, row in enumerate(rows[first : first + int(window.h // _ROW) + 2], start=first):
                line = FRect(window.x, window.y + at * _ROW - self.scroll.offset, window.w, _ROW)
                if isinstance(row, str):
                    ui.text(row, (line.x + 8, line.centery + 3), theme.CAPTION, ink.dim)
                    continue
                if row is chosen:
                    ui.box(line, ink.raised, ink.path if focused else ink.key_border, radius=6)
                colour = colour_of(row, ink)
                words = colour if row.problems else ink.text if row.editable else ink.dim
                ui.dot((line.x + 14, line.centery), 3.5, colour if row.editable else ink.faint)
                ui.text(
                    row.title, (line.x + 26, line.centery), theme.SMALL, words, limit=line.w - 60
                )
                if row.problems:
                    ui.dot((line.right - 16, line.centery), 9, colour)
                    count = str(min(len(row.problems), 9))
                    ui.text(
                        count, (line.right - 16, line.centery), theme.CAPTION, ink.panel, "centre"
                    )
                self._app.pointer.add(line.clip(window), partial(self._choose, row))
