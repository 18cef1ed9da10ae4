"""The help overlay: the player's own keys, and the glossary."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import draw_hints
from game.app.input.actions import Control
from game.app.scene import Scene
from game.app.scenes.glossary import ENTRIES
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_PAGES = ("Controls", "Glossary")
_SIZE = (1180, 664)
_COLUMNS = 3
_ROW, _HEADING_ROWS = 35, 1.5
_GESTURES = (
    Control("Time", "Straight to a warp", gesture="1–9"),
    Control("Camera", "Focus on that name", gesture="Click"),
    Control("Camera", "Zoom", gesture="Wheel"),
    Control("Camera", "Pan", gesture="Drag"),
    Control("Camera", "Tilt and turn", gesture="Right drag"),
)
_PLAINLY = {"prograde": "Prograde: speed up", "retrograde": "Retrograde: slow down"}
_WHEN_ROTATING = {
    "prograde": "Thrust",
    "retrograde": "Reverse thrust",
    "radial_in": "Turn left",
    "radial_out": "Turn right",
    "fine": "Fine thrust and turn",
}


class Help(Scene):
    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0
        beneath = next(s for s in reversed(app.scenes) if s.controls or not s.overlay)
        controls = beneath.controls or flight_controls(app)
        self._columns = _in_columns(controls)

    @property
    def caption(self) -> str:
        return "Help"

    def act(self, action: str) -> bool:
        if action in ("left", "right", "next_tab", "previous_tab"):
            self._turn_to(1 - self._page)
        elif action in ("back", "confirm", "help", "pause"):
            self.app.pop()
        else:
            return False
        return True

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.app.sound.play("move")

    def draw(self, ui: Ui) -> None:
        ui.veil(170)
        panel = FRect((0, 0), _SIZE).move_to(center=ui.rect.center)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        heading = ui.text("Help", (panel.x + 32, panel.y + 46), theme.HEADING)
        for page, area in enumerate(
            ui.tabs(_PAGES, self._page, (heading.right + 48, panel.y + 48))
        ):
            self.app.pointer.add(area, partial(self._turn_to, page))
        hints = {"next_tab": _PAGES[1 - self._page], "back": "Close"}
        draw_hints(self.app, ui, hints, (panel.right - 250, panel.y + 48), self.act)
        body = FRect(panel.x + 32, panel.y + 96, panel.w - 64, panel.h - 124)
        (self._draw_controls, self._draw_glossary)[self._page](ui, body)

    def _draw_controls(self, ui: Ui, body: FRect) -> None:
        columns, pitch = self._columns, (body.w + 40) / _COLUMNS
        step = min(_ROW, body.h / max(map(_length, columns)))
        for number, groups in enumerate(columns):
            x, y = body.x + number * pitch, body.y + 14
            for group in groups:
                ui.text(group[0].heading.upper(), (x, y), theme.CAPTION, ui.palette.dim)
                ui.text("GAMEPAD", (x + pitch - 48, y), theme.CAPTION, ui.palette.faint, "right")
                for control in group:
                    y += step
                    self._draw_control(ui, control, FRect(x, y, pitch - 48, 0))
                y += _HEADING_ROWS * step

    def _draw_control(self, ui: Ui, control: Control, row: FRect) -> None:
        action = self.app.devices.bindings.known.get(control.action)
        key = self.app.devices.key_label(action.name) if action else control.gesture
        left = max(row.x + 76, ui.key(key, row.topleft).right + 12)
        pad = ui.text(
            action.pad if action else "", row.topright, theme.KEY, ui.palette.dim, "right"
        )
        meaning = control.meaning or (action.label if action else "")
        ui.text(meaning, (left, row.y), limit=pad.x - left - 6)

    def _draw_glossary(self, ui: Ui, body: FRect) -> None:
        width, height = (body.w + 12) / 4, (body.h + 12) / 2
        for index, entry in enumerate(ENTRIES):
            row, column = divmod(index, 4)
            x, y = body.x + column * width, body.y + row * height
            entry.draw(ui, FRect(x, y, width - 12, height - 12))


def flight_controls(app: App) -> list[Control]:
    renamed = _WHEN_ROTATING if app.settings.rotate_and_thrust else _PLAINLY
    return [
        Control(action.group, renamed.get(name, ""), name)
        for name, action in app.devices.bindings.known.items()
        if action.remappable
    ] + [*_GESTURES]


def _in_columns(controls: Sequence[Control]) -> list[list[list[Control]]]:
    """Grouped by heading, and shared out so that the longest column is as short as can be."""
    headings = dict.fromkeys(control.heading for control in controls)
    groups = [[each for each in controls if each.heading == heading] for heading in headings]
    layouts = (
        [[g for g, at in zip(groups, places, strict=True) if at == n] for n in range(_COLUMNS)]
        for places in itertools.product(range(_COLUMNS), repeat=len(groups))
    )
    return min(layouts, key=lambda columns: max(map(_length, columns)))


def _length(column: list[list[Control]]) -> float:
    """In rows."""
    return sum(len(group) + _HEADING_ROWS for group in column)
