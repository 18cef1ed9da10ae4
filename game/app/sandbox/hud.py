"""The sandbox's panels: the clock, the energy, the followed body, the sizes and the keys."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import draw_hints
from game.render.ui import theme
from game.render.ui.figures import Figures, number
from game.render.ui.theme import Colour
from game.render.widgets import Ui
from game.sandbox.fling import SIZES, Size
from game.sandbox.run import LARGE_ENERGY_ERROR

if TYPE_CHECKING:
    from game.app.sandbox.scene import Sandbox

Row = tuple[str, str, Colour | None]

_WIDTH = 272
_ROW = 26
_HEAD = 52
_BUTTON = 38


class SandboxHud:
    """`areas` are the panels of the last frame."""

    def __init__(self, scene: Sandbox) -> None:
        self._scene = scene
        self._app = scene.app
        self.areas: list[FRect] = []

    def draw(self, ui: Ui) -> None:
        self.areas = []
        live, margin = self._scene.live, theme.MARGIN
        clock = self._table(ui, (margin, margin), live.scenario.name, self._clock_rows(ui))
        self._table(ui, (margin, clock.bottom + 12), "Energy", self._energy_rows(ui))
        if (followed := self._scene.view.followed) is not None:
            self._draw_followed(ui, followed)
        self._draw_sizes(ui)
        self._draw_hints(ui)

    def _clock_rows(self, ui: Ui) -> list[Row]:
        scene, live = self._scene, self._scene.live
        figures = Figures(live.scenario.si)
        warp: Row = ("Warp", _warp(live.warp), ui.palette.path)
        if scene.paused or scene.hand.tip:
            warp = ("Warp", "paused", ui.palette.plan)
        elif live.lagging:
            warp = ("Warp", f"{_warp(live.achieved_warp)} of {_warp(live.warp)}", ui.palette.plan)
        return [
            ("Time", figures.duration(live.simulation.time), None),
            warp,
            ("Bodies", f"{len(live.bodies):,}", None),
            ("View", figures.distance(scene.view.camera.span), None),
        ]

    def _energy_rows(self, ui: Ui) -> list[Row]:
        live = self._scene.live
        unit = " J" if live.scenario.si else ""
        health = ui.palette.target if live.energy_error <= LARGE_ENERGY_ERROR else ui.palette.danger
        return [
            ("Kinetic", number(live.kinetic) + unit, None),
            ("Potential", number(live.potential) + unit, None),
            ("Total", number(live.kinetic + live.potential) + unit, None),
            ("Error", f"{live.energy_error:.1e}", health),
        ]

    def _draw_followed(self, ui: Ui, index: int) -> None:
        live = self._scene.live
        body, speed = live.bodies[index], math.hypot(*live.simulation.velocities[index])
        rows: list[Row] = [
            ("Mass", self._mass(body.mass), None),
            ("Speed", Figures(live.scenario.si).speed(speed), None),
        ]
        corner = (ui.rect.right - theme.MARGIN - _WIDTH, theme.MARGIN)
        panel = self._table(ui, corner, body.name, rows, extra=_BUTTON + 10)
        button = FRect(panel.x, panel.bottom - _BUTTON - 14, panel.w, _BUTTON)
        button = button.inflate(-2 * theme.PADDING, 0)
        ui.button(button, "Remove", key=self._app.devices.labels["remove"])
        self._app.pointer.add(button, partial(self._scene.act, "remove"))

    def _draw_sizes(self, ui: Ui) -> None:
        scene = self._scene
        panel = FRect(0, 0, 520, 102).move_to(left=theme.MARGIN, bottom=ui.rect.bottom - 64)
        self._panel(ui, panel)
        left, right, y = panel.x + theme.PADDING, panel.right - theme.PADDING, panel.y + 25
        mass = scene.sling.mass(scene.size)
        figure = f"mass {self._mass(mass)}" if mass else self._mass(mass)
        labels = self._app.devices.labels
        ui.keyed_text(self._instruction(), labels, (left, y), theme.BODY, ui.palette.soft)
        ui.text(figure, (right, y), theme.FIGURE, ui.palette.dim, "right")
        pitch = (right - left + 8) / len(SIZES)
        for index, size in enumerate(SIZES):
            button = FRect(left + index * pitch, y + 23, pitch - 8, _BUTTON)
            ui.button(button, size.name, size is scene.size)
            self._app.pointer.add(button, partial(self._choose, size))

    def _instruction(self) -> str:
        hand, on_gamepad = self._scene.hand, self._app.devices.on_gamepad
        if hand.steered:
            way = "a stick" if on_gamepad else "the arrows"
            return f"{'Aim' if hand.grip else 'Place it'} with {way}, then {{confirm}}"
        if hand.grip:
            return "Let go to fling it, {pause} cancels"
        return "{confirm} flings a body" if on_gamepad else "Drag, or {confirm}, to fling a body"

    def _draw_hints(self, ui: Ui) -> None:
        hints = {
            "next_event": "Run" if self._scene.paused else "Stop",
            "warp_down": "Slower",
            "warp_up": "Faster",
            "retrograde": "Lighter",
            "prograde": "Heavier",
            "focus": "Follow",
            "frame": "Whole view",
            "help": "Help",
            "pause": "Cancel" if self._scene.hand.tip else "Menu",
        }
        at = (theme.MARGIN, ui.rect.bottom - 34)
        self.areas += draw_hints(self._app, ui, hints, at, self._app.perform)

    def _table(
        self, ui: Ui, corner: tuple[float, float], title: str, rows: Sequence[Row], extra: float = 0
    ) -> FRect:
        panel = FRect(corner, (_WIDTH, _HEAD + _ROW * len(rows) + 10 + extra))
        self._panel(ui, panel)
        left, right = panel.x + theme.PADDING, panel.right - theme.PADDING
        ui.text(title, (left, panel.y + 29), theme.STRONG, limit=right - left)
        for index, (label, figure, colour) in enumerate(rows):
            y = panel.y + _HEAD + (index + 0.4) * _ROW
            ui.text(label, (left, y), theme.SMALL, ui.palette.dim)
            ui.text(figure, (right, y), theme.FIGURE, colour, "right")
        return panel

    def _panel(self, ui: Ui, area: FRect) -> None:
        """A click on a panel is not a click in space."""
        ui.panel(area)
        self.areas.append(area)
        self._app.pointer.add(area, lambda: None)

    def _choose(self, size: Size) -> None:
        self._scene.size = size
        self._app.sound.play("move")

    def _mass(self, mass: float) -> str:
        if mass == 0:
            return "massless"
        return f"{mass:.3g}" + (" kg" if self._scene.live.scenario.si else "")


def _warp(warp: float) -> str:
    return f"{warp:.3g}×" if warp > 0.75 or warp < 1e-6 else f"1/{1 / warp:.0f}×"
