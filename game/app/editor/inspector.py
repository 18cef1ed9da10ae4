"""The editor's right panel: the keys of the chosen part, each with its problems."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.choices import Scroll
from game.app.editor.parts import Key, Part
from game.app.editor.workbench import Workbench
from game.app.input.text_field import TextField
from game.files import jsonc
from game.level import Problem
from game.level.fields import MAX_TEXT
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_ROW, _LINE, _FOOT = 30, 19, 112
_MOST_LINES, _MOST_PROBLEMS = 6, 12
_FINISHING = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_TAB)


class Inspector:
    """`at` is the index of the key that the keyboard is on, if it is in this panel."""

    def __init__(self, app: App, bench: Workbench) -> None:
        self._app, self._bench = app, bench
        self.scroll = Scroll()
        self.at: int | None = None
        self._all_keys = self._reveal = False
        self._typing: tuple[Part, Key, TextField] | None = None
        self._listed: tuple[Part, bool, list[Key]] | None = None

    @property
    def keys(self) -> list[Key]:
        part, listed = self._bench.chosen, self._listed
        if listed is None or listed[0] is not part or listed[1] != self._all_keys:
            listed = self._listed = part, self._all_keys, part.list_keys(self._all_keys)
        return listed[2]

    @property
    def typing(self) -> bool:
        return self._typing is not None

    def intercept(self, event: pygame.Event) -> bool:
        """While a value is being typed, the keyboard is the field's. A click elsewhere keeps it."""
        if self._typing is None:
            return False
        pressed = event.scancode if event.type == pygame.KEYDOWN else None
        if pressed == pygame.KSCAN_ESCAPE or event.type == pygame.CONTROLLERBUTTONDOWN:
            self.stop_typing(keep=False)
        elif pressed in _FINISHING or (event.type == pygame.MOUSEBUTTONDOWN and event.button == 1):
            self.stop_typing(keep=True)
        else:
            self._typing[2].feed(event)
            return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)
        return True

    def act(self, action: str) -> bool:
        keys = self.keys
        if self.at is None or not keys:
            entering = action in ("right", "confirm") and bool(keys)
            self.at, self._reveal = 0 if entering else None, True
            return entering
        self.at = min(self.at, len(keys) - 1)
        if action in ("up", "down"):
            self.at, self._reveal = (self.at + (1 if action == "down" else -1)) % len(keys), True
        elif action in ("left", "back"):
            self.at = None
        elif action == "confirm":
            self._start_typing(self.at)
        elif action == "remove":
            self._bench.set(self._bench.chosen, keys[self.at], None)
        else:
            return False
        return True

    def toggle_all_keys(self) -> None:
        self._all_keys, self.at = not self._all_keys, None

    def _start_typing(self, index: int) -> None:
        part, self.at = self._bench.chosen, min(index, len(self.keys) - 1)
        if part.editable:
            self._typing = part, self.keys[self.at], TextField(self.keys[self.at].written, MAX_TEXT)
        else:
            self._app.notify("This is part of a bundled system, which cannot be changed.")

    def stop_typing(self, keep: bool) -> None:
        if self._typing is None:
            return
        (part, key, field), self._typing = self._typing, None
        field.close()
        if not keep or field.text == key.written:
            return
        now = self._bench.chosen
        if (now.place, now.title) == (part.place, part.title):
            self._bench.set(now, key, key.value_of(field.text))
        else:
            self._app.notify(f"{part.title} has changed in the file. Type that again.", True)

    def draw(self, ui: Ui, area: FRect) -> None:
        part, ink = self._bench.chosen, ui.palette
        where = "" if part.file == self._bench.draft.path else f"  ·  {part.file.name}"
        caption = f"{part.kind.upper()}{where}{'  ·  read only' * (not part.editable)}"
        ui.text(caption, (area.x, area.y + 6), theme.CAPTION, ink.dim, limit=area.w)
        ui.text(part.title, (area.x, area.y + 32), theme.TITLE, limit=area.w)
        window = FRect(area.x - 8, area.y + 56, area.w + 8, area.h - 56 - _FOOT)
        hovered = self._draw_keys(ui, part, window)
        on = self.keys[self.at] if self.at is not None and self.at < len(self.keys) else None
        told = on if self.typing else hovered or on
        words = told.description if told else self._advice(part)
        ui.rule(area.x, area.right, window.bottom + 4)
        ui.paragraph(words, FRect(area.x, window.bottom + 10, area.w, 64), theme.SMALL, ink.dim)
        buttons = {"Fewer keys" if self._all_keys else "All keys": self.toggle_all_keys}
        if part.editable and part.kind not in ("mission", "ship"):
            buttons["Remove"] = self._bench.remove
        for number, (label, run) in enumerate(buttons.items()):
            button = FRect(area.x + number * (area.w + 8) / 2, area.bottom - 34, area.w / 2 - 4, 34)
            ui.button(button, label)
            self._app.pointer.add(button, run)

    def _advice(self, part: Part) -> str:
        track = self._bench.chart.track(part) if self._bench.chart else None
        if track and not track.free:
            return 'An objective\'s "window_after" sets where it starts. Clear that to drag it.'
        return "Click a value to change it, or drag an amber handle. Each change is saved at once."

    def _draw_keys(self, ui: Ui, part: Part, window: FRect) -> Key | None:
        """Gives the key under the pointer."""
        keys, hovered = self.keys, None
        beside = [part.problems_of(key) for key in keys]
        others = [p for p in part.problems if not any(p in problems for problems in beside)]
        top = window.y - self.scroll.offset
        with ui.clipped(window):
            y, group = _draw_problems(ui, others, window, top, placed=True), ""
            for index, (key, problems) in enumerate(zip(keys, beside, strict=True)):
                if group != (group := "  ›  ".join(map(str, key.route[:-1]))):
                    ui.text(group.upper(), (window.x + 8, y + 17), theme.CAPTION, ui.palette.dim)
                    y += 28 if group else 10
                line = FRect(window.x, y, window.w, _ROW)
                if line.clip(window).collidepoint(self._app.pointer.position):
                    hovered = key
                if line.colliderect(window):
                    self._draw_key(ui, key, line, index == self.at, key is hovered)
                    self._app.pointer.add(line.clip(window), partial(self._start_typing, index))
                y = _draw_problems(ui, problems, window, line.bottom, placed=False)
                if index == self.at and self._reveal:
                    self.scroll.reveal(line.y - top - _ROW, y - top, window.h)
        self._reveal = False
        self.scroll.draw(ui, window, y - top)
        return hovered

    def _draw_key(self, ui: Ui, key: Key, line: FRect, chosen: bool, hovered: bool) -> None:
        ink = ui.palette
        if chosen or hovered:
            ui.box(line, ink.raised, ink.path if chosen else None, radius=6)
        colour = ink.dim if key.value is None else ink.soft
        label = jsonc.plain(str(key.route[-1]))
        name = ui.text(label, (line.x + 8, line.centery), theme.SMALL, colour, limit=line.w / 2)
        room = FRect(name.right + 12, line.y, line.right - name.right - 12, line.h)
        if chosen and self._typing:
            self._typing[2].draw(ui, room)
        else:
            shown, colour = (key.written, ink.text) if key.written else ("–", ink.faint)
            at = (room.right - 8, room.centery)
            ui.text(jsonc.plain(shown[:80]), at, theme.FIGURE, colour, "right", room.w - 8)


def _draw_problems(
    ui: Ui, problems: Sequence[Problem], window: FRect, y: float, placed: bool
) -> float:
    """From `y` down; gives the y below them. One that is `placed` names its file and line."""
    for problem in problems[:_MOST_PROBLEMS]:
        colour = ui.palette.danger if problem.severity == "error" else ui.palette.plan
        place = f"{Path(problem.file).name}, line {problem.line}: " * placed
        lines = ui.lines(place + problem.message, theme.SMALL, window.w - 28, _MOST_LINES)
        ui.box(FRect(window.x + 8, y + 2, 3, _LINE * len(lines)), colour, radius=1)
        for line in lines:
            ui.text(line, (window.x + 19, y + 2 + _LINE / 2), theme.SMALL, colour)
            y += _LINE
        y += 8
    return y
