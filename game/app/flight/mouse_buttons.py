"""Buttons for flying with the mouse alone. They show while the mouse is the device in use."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.app.flight.add_on import AddOn
from game.render.flight.frame import Frame
from game.render.hud.instruments import fuel_area
from game.render.ui import theme
from game.render.widgets import Ui

_ROWS = (
    (("warp_down", "Warp −"), ("warp_up", "Warp +"), ("next_event", "Skip"), ("pause", "Menu")),
    (("retrograde", "Brake"), ("prograde", "Boost"), ("radial_in", "In"), ("radial_out", "Out")),
    (("fine", "Fine"), ("antinormal", "Down"), ("normal", "Up"), ("computer", "Plan")),
)
_WHEN_ROTATING = {
    "retrograde": "Reverse",
    "prograde": "Thrust",
    "radial_in": "Left",
    "radial_out": "Right",
}
_WHEN_CLOSE = {  # A button with no label is left out.
    "antinormal": "",
    "normal": "",
    "retrograde": "Down",
    "prograde": "Up",
    "radial_in": "Left",
    "radial_out": "Right",
}
_WHEN_CLOSE_IN_DEPTH = _WHEN_CLOSE | {"antinormal": "Away", "normal": "Nearer"}
_HEIGHT, _GAP = 34, 6


class MouseButtons(AddOn):
    """An engine button burns while it is held. Fine stays on until it is clicked again."""

    def _area(self, window: FRect) -> FRect | None:
        flight = self.flight
        if not self.app.devices.on_mouse or self.app.scene is not flight or flight.report:
            return None
        fuel, height = fuel_area(window), len(_ROWS) * (_HEIGHT + _GAP) + _GAP
        return FRect(fuel.x, fuel.top - 8 - height, fuel.w, height)

    def dress(self, frame: Frame) -> Frame:
        if not (self.app.scenes and self.app.devices.on_mouse):
            return frame
        area = self._area(Ui(self.app.window.buffer, self.app.theme).rect)
        return replace(frame, covered=(*frame.covered, area)) if area else frame

    def draw(self, ui: Ui) -> None:
        if (area := self._area(ui.rect)) is None:
            return
        ui.panel(area)
        renamed = _WHEN_ROTATING if self.app.settings.rotate_and_thrust else {}
        cockpit = self.flight.cockpit
        # A held button keeps its meaning, and so its label, across the edge of a close-up.
        held = self.flight.helm.touched
        close_by = cockpit.thrusters.zone if held else cockpit.proximity.motion
        if not renamed and close_by:
            renamed = _WHEN_CLOSE if close_by.planar else _WHEN_CLOSE_IN_DEPTH
        for row, buttons in enumerate(_ROWS):
            pitch, y = (area.w - _GAP) / len(buttons), area.y + _GAP + row * (_HEIGHT + _GAP)
            for column, (action, label) in enumerate(buttons):
                rect = FRect(area.x + _GAP + column * pitch, y, pitch - _GAP, _HEIGHT)
                if shown := renamed.get(action, label):
                    self._button(ui, rect, action, shown)

    def _button(self, ui: Ui, rect: FRect, action: str, label: str) -> None:
        devices, pointer, palette = self.app.devices, self.app.pointer, ui.palette
        engine, lit = devices.bindings.known[action].group == "Engine", devices.held(action)
        border = palette.key_border if rect.collidepoint(pointer.position) else palette.border
        ui.box(rect, palette.plan if lit else palette.raised, border, radius=7)
        ink = palette.panel if lit else palette.plan if engine else palette.text
        ui.text(label, rect.center, theme.LABEL, ink, "centre")
        if action == "fine":
            pointer.add(rect, partial(devices.hold, action, not lit))
        elif engine:
            hold = partial(devices.hold, action)
            pointer.add(rect, partial(hold, True), let_go=partial(hold, False))
        else:
            pointer.add(rect, partial(self.app.perform, action))

    def close(self) -> None:
        self.app.devices.hold("fine", False)
