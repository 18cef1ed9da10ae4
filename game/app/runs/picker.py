"""A scrolling list to choose from, over a scene that is standing still."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from game.app.choices import Scroll, draw_hints
from game.app.scene import Scene
from game.render.ui import theme
from game.render.ui.theme import Colour
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_WIDTH, _PITCH, _HEAD, _FOOT = 620, 46, 112, 60


class Item(NamedTuple):
    """A `mark` is a dot of that colour before the label."""

    label: str
    figure: str
    run: Callable[[], object]
    mark: Colour | None = None


class Rows:
    """Items in a column, one of them chosen, by keyboard, mouse or gamepad."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.chosen = 0
        self._scroll = Scroll()
        self._reveal = True

    def act(self, action: str, items: Sequence[Item]) -> bool:
        if items and action in ("up", "down"):
            self.app.sound.play("move")
            self.chosen = (self.chosen + (1 if action == "down" else -1)) % len(items)
            self._reveal = True
        elif items and action == "confirm":
            self._press(items, min(self.chosen, len(items) - 1))
        else:
            return False
        return True

    def _press(self, items: Sequence[Item], index: int) -> None:
        self.app.sound.play("confirm")
        self.chosen = index
        items[index].run()

    def wheel(self, notches: float) -> None:
        self._scroll.wheel(notches)

    def update(self, dt: float) -> None:
        self._scroll.update(dt, at_once=self.app.settings.reduced_motion)

    def draw(self, ui: Ui, window: FRect, items: Sequence[Item], active: bool = True) -> None:
        if self._reveal:
            self._scroll.reveal(self.chosen * _PITCH, (self.chosen + 1) * _PITCH, window.h)
            self._reveal = False
        self._scroll.draw(ui, window, len(items) * _PITCH)
        first = int(self._scroll.offset // _PITCH)
        with ui.clipped(window):
            for index in range(first, min(first + int(window.h // _PITCH) + 2, len(items))):
                top = window.y + index * _PITCH - self._scroll.offset
                row = FRect(window.x, top, window.w, _PITCH - 6)
                _draw_item(ui, items[index], row, index == self.chosen, active)
                self.app.pointer.add(row.clip(window), partial(self._press, items, index))


def _draw_item(ui: Ui, item: Item, row: FRect, chosen: bool, active: bool) -> None:
    ink, x, y = ui.palette, row.x + 16, row.centery
    border = ink.path if chosen and active else ink.border
    ui.box(row, ink.raised if chosen else ink.panel, border, radius=8)
    if item.mark:
        ui.dot((x + 5, y), 6, item.mark)
        x += 22
    figure = ui.text(item.figure, (row.right - 16, y), theme.FIGURE, ink.soft, "right")
    ui.text(item.label, (x, y), theme.STRONG, limit=figure.x - x - 12)


class Picker(Scene):
    """`items` is asked again after each choice, which may have changed them."""

    overlay = True

    def __init__(
        self, app: App, heading: str, items: Callable[[], Sequence[Item]], note: str
    ) -> None:
        super().__init__(app)
        self._heading, self._items, self._note = heading, items, note
        self._rows = Rows(app)

    @property
    def caption(self) -> str:
        return self._heading

    def act(self, action: str) -> bool:
        if action in ("back", "pause", "ghost"):
            self.app.pop()
            return True
        return self._rows.act(action, self._items())

    def wheel(self, notches: float) -> None:
        self._rows.wheel(notches)

    def update(self, dt: float) -> None:
        self._rows.update(dt)

    def draw(self, ui: Ui) -> None:
        ui.veil(150)
        items = self._items()
        height = min(_PITCH * len(items) + _HEAD + _FOOT, ui.rect.h - 2 * theme.MARGIN)
        panel = FRect(0, 0, _WIDTH, height).move_to(center=ui.rect.center)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        window = FRect(panel.x + 28, panel.y + _HEAD, panel.w - 56, height - _HEAD - _FOOT)
        ui.text(self._heading, (window.x, panel.y + 46), theme.HEADING, limit=window.w)
        ui.text(self._note, (window.x, panel.y + 84), theme.SMALL, ui.palette.dim, limit=window.w)
        self._rows.draw(ui, window, items)
        hints = {"confirm": "Choose", "back": "Back"}
        draw_hints(self.app, ui, hints, (window.x, panel.bottom - 32), self.act)
