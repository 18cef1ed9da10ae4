"""The help overlay: the player's own keys, and the glossary."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.input.actions import ACTIONS, Group
from game.app.scene import Scene
from game.app.scenes.glossary import ENTRIES
from game.render import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_PAGES = ("Controls", "Glossary")
_SIZE = (1180, 664)
_COLUMNS: tuple[tuple[Group, ...], ...] = (("Engine", "Time"), ("Camera",), ("Run", "Game"))
_ROW = 35
_UNMAPPED: dict[Group, tuple[tuple[str, str], ...]] = {
    "Time": (("1–9", "Straight to a warp"),),
    "Camera": (("Wheel", "Zoom"), ("Drag", "Pan"), ("Right drag", "Tilt and turn")),
}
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
        labels = self.app.devices.labels
        hints = {"next_tab": _PAGES[1 - self._page], "back": "Close"}
        pairs = [(labels[action], meaning) for action, meaning in hints.items()]
        areas = ui.hints(pairs, (panel.right - 250, panel.y + 48))
        for action, area in zip(hints, areas, strict=True):
            self.app.pointer.add(area, partial(self.act, action))
        body = FRect(panel.x + 32, panel.y + 96, panel.w - 64, panel.h - 124)
        (self._draw_controls, self._draw_glossary)[self._page](ui, body)

    def _draw_controls(self, ui: Ui, body: FRect) -> None:
        pitch = (body.w + 40) / len(_COLUMNS)
        for column, groups in enumerate(_COLUMNS):
            x, y = body.x + column * pitch, body.y + 14
            for group in groups:
                ui.text(group.upper(), (x, y), theme.CAPTION, ui.palette.dim)
                ui.text("GAMEPAD", (x + pitch - 48, y), theme.CAPTION, ui.palette.faint, "right")
                for key, meaning, pad in self._rows(group):
                    y += _ROW
                    cap = ui.key(key, (x, y))
                    ui.text(meaning, (max(x + 76, cap.right + 12), y))
                    ui.text(pad, (x + pitch - 48, y), theme.KEY, ui.palette.dim, "right")
                y += _ROW + 18

    def _rows(self, group: Group) -> list[tuple[str, str, str]]:
        renamed = _WHEN_ROTATING if self.app.settings.rotate_and_thrust else {}
        return [
            (self.app.devices.key_label(name), renamed.get(name, action.label), action.pad)
            for name, action in ACTIONS.items()
            if action.group == group
        ] + [(key, meaning, "") for key, meaning in _UNMAPPED.get(group, ())]

    def _draw_glossary(self, ui: Ui, body: FRect) -> None:
        width, height = (body.w + 12) / 4, (body.h + 12) / 2
        for index, entry in enumerate(ENTRIES):
            row, column = divmod(index, 4)
            x, y = body.x + column * width, body.y + row * height
            entry.draw(ui, FRect(x, y, width - 12, height - 12))
