"""What most screens need: a set of buttons, scrolling, pages of text, and a row of hints."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect, Rect

from game.render.draw.clip import Point
from game.render.ui.theme import SMALL, Style
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_GAP = 10
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_SCROLL_RESPONSE = 16.0  # Per second.
_WHEEL_STEP = 110
_MOST_LINES = 1000
_FADE_DEPTH, _FADE_STEPS = 20, 8


@dataclass(frozen=True, slots=True)
class Choice:
    """A button. Its `shortcut`, an action, presses it from anywhere on the screen."""

    label: str
    run: Callable[[], object]
    shortcut: str = ""


class Choices:
    """Buttons that work by keyboard, mouse and gamepad."""

    def __init__(self, app: App, choices: Sequence[Choice]) -> None:
        self.app = app
        self.choices = choices
        self.chosen = 0

    def act(self, action: str) -> bool:
        shortcuts = [choice.shortcut for choice in self.choices]
        if action in _STEPS:
            self._choose((self.chosen + _STEPS[action]) % len(self.choices))
        elif action in shortcuts:
            self._press(shortcuts.index(action))
        elif action == "confirm":
            self._press(self.chosen)
        else:
            return False
        return True

    def draw(self, ui: Ui, area: FRect, across: bool = False) -> None:
        """Share `area` out among the buttons, as a column or `across` as a row."""
        pitch = ((area.w if across else area.h) + _GAP) / len(self.choices)
        for index in range(len(self.choices)):
            if across:
                rect = FRect(area.x + index * pitch, area.y, pitch - _GAP, area.h)
            else:
                rect = FRect(area.x, area.y + index * pitch, area.w, pitch - _GAP)
            self._draw_button(ui, index, rect)

    def draw_in_pairs(self, ui: Ui, area: FRect) -> None:
        """The first button across the top of `area`, and the rest two to a row."""
        rows = [[0], *([*range(i, len(self.choices))][:2] for i in range(1, len(self.choices), 2))]
        down = (area.h + _GAP) / len(rows)
        for number, row in enumerate(rows):
            across = (area.w + _GAP) / len(row)
            for column, index in enumerate(row):
                at = (area.x + column * across, area.y + number * down)
                self._draw_button(ui, index, FRect(at, (across - _GAP, down - _GAP)))

    def _draw_button(self, ui: Ui, index: int, rect: FRect) -> None:
        choice = self.choices[index]
        key = self.app.devices.labels.get(choice.shortcut, "")
        ui.button(rect, choice.label, index == self.chosen, key)
        self.app.pointer.add(rect, partial(self._press, index), partial(self._choose, index))

    def _choose(self, index: int) -> None:
        if index != self.chosen:
            self.chosen = index
            self.app.sound.play("move")

    def _press(self, index: int) -> None:
        self.app.sound.play("confirm")
        self.choices[index].run()


class Scroll:
    """An eased offset, in design units, into something taller than its window."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._goal = 0.0

    def wheel(self, notches: float) -> None:
        self._goal -= notches * _WHEEL_STEP

    def reveal(self, top: float, bottom: float, height: float) -> None:
        """Scroll just far enough that a window of `height` shows from `top` to `bottom`."""
        self._goal = min(max(self._goal, bottom - height), top)

    def update(self, dt: float, at_once: bool) -> None:
        left = self.offset - self._goal
        eased = 0.0 if at_once or abs(left) < 0.5 else math.exp(-_SCROLL_RESPONSE * dt)
        self.offset = self._goal + left * eased

    def draw(self, ui: Ui, window: FRect, content_height: float) -> None:
        """Keep the offset in range, and show a bar to the right of `window` if it scrolls."""
        most = max(0.0, content_height - window.h)
        self._goal, self.offset = (min(max(y, 0.0), most) for y in (self._goal, self.offset))
        if most:
            track = FRect(window.right + 12, window.y, 4, window.h)
            length = max(24.0, window.h * window.h / content_height)
            top = track.y + (track.h - length) * self.offset / most
            ui.box(track, ui.palette.raised, radius=2)
            ui.box(FRect(track.x, top, 4, length), ui.palette.dim, radius=2)

    @contextmanager
    def showing(self, ui: Ui, window: FRect, content_height: float) -> Iterator[None]:
        """Clip drawing to `window`, and fade it out at an edge beyond which there is more."""
        area = ui.pixels(window).clip(ui.surface.get_rect())
        depth = min(ui.theme.px(_FADE_DEPTH), area.h) // _FADE_STEPS
        edges = [(area.top, depth)] * (self.offset > 1)
        edges += [(area.bottom - depth, -depth)] * (self.offset < content_height - window.h - 1)
        strips = []
        for y, stride in edges if depth else ():
            for step in range(_FADE_STEPS):
                strip = Rect(area.x, y + step * stride, area.w, depth)
                behind = ui.surface.subsurface(strip).copy()
                behind.set_alpha(255 - 255 * step // _FADE_STEPS)
                strips.append((behind, strip))
        with ui.clipped(window):
            yield
        ui.surface.blits(strips)


class Pages:
    """Text that is too long for its room, read a page at a time."""

    def __init__(self) -> None:
        self._text = ""
        self._page, self._count = 0, 1

    def act(self, action: str) -> bool:
        turning = action == "read_on" and self._count > 1
        self._page += turning
        return turning

    def showing(self, ui: Ui, text: str, style: Style, width: float, rows: int) -> Sequence[str]:
        """The lines of the open page. A new text opens at its first."""
        lines, rows = ui.lines(text, style, width, _MOST_LINES), max(rows, 1)
        self._count = max(math.ceil(len(lines) / rows), 1)
        self._text, self._page = text, self._page % self._count if text == self._text else 0
        return lines[self._page * rows :][:rows]

    def draw_turner(self, app: App, ui: Ui, right: Point) -> None:
        """Which page this is, and the key for the next, if there are several. It can be clicked."""
        if self._count > 1:
            words, keys = f"{{read_on}} page {self._page + 1} of {self._count}", app.devices.labels
            area = FRect(0, 0, ui.keyed_width(words, keys, SMALL), 28).move_to(midright=right)
            ui.keyed_text(words, keys, right, SMALL, ui.palette.path, "right")
            app.pointer.add(area, partial(self.act, "read_on"))


def draw_hints(
    app: App,
    ui: Ui,
    hints: Mapping[str, str],
    at: Point,
    run: Callable[[str], object],
    keys: Mapping[str, str] | None = None,
) -> list[FRect]:
    """A row of actions with their meanings, which a click will `run`. Returns the area of each.

    `keys` are the caps to show for any action in place of its own.
    """
    labels = {**app.devices.labels, **(keys or {})}
    areas = ui.hints([(labels[action], meaning) for action, meaning in hints.items()], at)
    for action, area in zip(hints, areas, strict=True):
        app.pointer.add(area, partial(run, action))
    return areas
