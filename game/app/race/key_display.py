"""The controls that are held, shown in flight for a stream."""

from dataclasses import replace

from pygame import FRect

from game.app.flight.add_on import AddOn
from game.app.runs.key_caps import draw_key
from game.render.flight.frame import Frame
from game.render.ui import theme
from game.render.widgets import Ui

_ROWS = (
    ("normal", "prograde", "antinormal", "warp_down", "warp_up", "warp_reset"),
    ("radial_in", "retrograde", "radial_out", "fine", "next_event"),
)
_AFTERGLOW = 0.08  # s, so that a tap survives a stream's frame rate
_PITCH, _GAP, _INSET = 30, 5, 12


class KeyDisplay(AddOn):
    def start(self) -> None:
        self._lit: dict[str, float] = {}  # seconds left, by action
        self._panel: FRect | None = None

    def act(self, action: str) -> bool:
        self._lit[action] = _AFTERGLOW
        return False

    def update(self, dt: float) -> None:
        self._lit = {action: left - dt for action, left in self._lit.items() if left > 0}

    def dress(self, frame: Frame) -> Frame:
        return replace(frame, covered=(*frame.covered, self._panel)) if self._panel else frame

    def draw(self, ui: Ui) -> None:
        flight, devices, self._panel = self.flight, self.app.devices, None
        if not self.app.settings.key_display or flight.waiting or flight.report:
            return
        widths = [sum(ui.key_width(devices.labels[a]) + _GAP for a in row) for row in _ROWS]
        size = (max(widths) - _GAP + 2 * _INSET, len(_ROWS) * _PITCH + 2 * _INSET - 6)
        # It stands on the panel in the lower left corner.
        low = [p.top for p in flight.view.hud if p.collidepoint(p.x, ui.size[1] * 0.9)]
        floor = min(low, default=ui.size[1]) / ui.scale - _INSET
        self._panel = panel = FRect((0, 0), size).move_to(bottomleft=(theme.MARGIN, floor))
        ui.panel(panel)
        for number, row in enumerate(_ROWS):
            x, y = panel.x + _INSET, panel.y + _INSET + 12 + number * _PITCH
            for action in row:
                lit = bool(devices.held(action)) or action in self._lit
                x = draw_key(ui, devices.labels[action], (x, y), lit).right + _GAP
