"""The planner's panel: the chosen node's figures, what it leads to, and buttons for the mouse."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.computer.dials import TIME
from game.pilot.computer.nodes import Step
from game.render.computer.handles import axis_colours
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures
from game.render.ui.theme import MARGIN, PADDING, Colour
from game.render.widgets import Ui
from game.sim.readout import orbit_of

if TYPE_CHECKING:
    from game.app.computer.planner import Planner

# Each dial's name, and the actions that turn it down and up.
DIALS = (
    ("Prograde", "retrograde", "prograde"),
    ("Radial", "radial_in", "radial_out"),
    ("Normal", "antinormal", "normal"),
    ("Time", "warp_down", "warp_up"),
)
_SIZE = (372, 434)
_BUTTONS = (
    (("nodes", "Add"), ("next_event", "Snap"), ("remove", "Remove")),
    (("aim", "Aim"), ("settle", "Circle"), ("porkchop", "Windows")),
    (("lap_earlier", "− Lap"), ("lap_later", "+ Lap"), ("target", "Target")),
)
_PLACES = {"periapsis": "Pe", "apoapsis": "Ap", "ascending": "AN", "descending": "DN"}
_LONG = 1.0  # paces: an engine that runs longer is far from an instant burn


def area_in(window: FRect) -> FRect:
    """Over the orbit's instruments, whose place it takes."""
    return FRect((MARGIN, window.bottom - MARGIN - _SIZE[1]), _SIZE)


class PlannerPanel:
    def __init__(self, planner: Planner) -> None:
        self._planner, self._app, self._editor = planner, planner.app, planner.editor
        self._figures = Figures(planner.flight.level.si)
        self.pressed: tuple[int, int] | None = None  # the dial and the way, held by the mouse
        self._clicked: tuple[int, int] | None = None

    def draw(self, ui: Ui) -> None:
        rect, palette = area_in(ui.rect), ui.palette
        ui.box(rect, palette.panel, theme.mix(palette.border, palette.plan, 0.6))
        row = FRect(rect.x + PADDING, rect.y + 26, rect.w - 2 * PADDING, 0)
        self._draw_heading(ui, row)
        for dial in range(len(DIALS)):
            self._draw_dial(ui, dial, row.move(0, 38 + 32 * dial))
        ui.rule(row.x, row.right, row.y + 157)
        for line, (name, value, colour) in enumerate(self._outcome(ui)):
            y = row.y + 177 + 26 * line
            taken = ui.text(value, (row.right, y), theme.FIGURE_SMALL, colour, "right", 230)
            ui.text(name, (row.x, y), theme.SMALL, palette.dim, limit=taken.x - row.x - 8)
        for line, buttons in enumerate(_BUTTONS):
            for column, (action, label) in enumerate(buttons):
                button = FRect(row.x + 114 * column, row.y + 276 + 40 * line, 108, 34)
                self._draw_button(ui, button, action, label)

    def _draw_heading(self, ui: Ui, row: FRect) -> None:
        editor, count = self._editor, len(self._editor.computer.nodes)
        title = f"BURN {editor.chosen + 1} OF {count}" if count else "NO BURN PLANNED"
        taken = ui.text(title, row.topleft, theme.CAPTION, ui.palette.plan)
        if count > 1 and not self._app.devices.on_gamepad:
            cap = ui.key(self._app.devices.labels["next_node"], (taken.right + 10, row.y))
            self._app.pointer.add(taken.union(cap), editor.choose_next)
        if step := editor.step:
            ui.text(
                self._figures.speed(step.size), row.topright, theme.FIGURE_MEDIUM, align="right"
            )

    def _draw_dial(self, ui: Ui, dial: int, row: FRect) -> None:
        (name, *actions), node = DIALS[dial], self._editor.node
        colour = (*axis_colours(ui.palette), ui.palette.soft)[dial]
        value, figures = NONE, self._figures
        if node and dial == TIME:
            value = f"in {figures.duration(node.time - self._planner.flight.world.time)}"
            name = f"At {_PLACES.get(node.pin.kind, 'closest')}" if node.pin else name
        elif node:
            noise = abs(node.change[dial]) < 1e-9 * math.hypot(*node.change)
            part = 0.0 if noise else node.change[dial]
            value = (
                f"{part:,.{1 if abs(part) >= 10 else 2}f} m/s"
                if figures.si
                else figures.speed(part)
            )
        ui.text(name, row.topleft, theme.BODY, colour)
        ui.text(value.replace("-", "−"), (row.right - 108, row.y), theme.FIGURE, align="right")
        for way, action, x in zip((-1, 1), actions, (row.right - 98, row.right - 47), strict=True):
            button = FRect(x, row.y - 13, 47, 26)
            ui.box(button, ui.palette.key, ui.palette.key_border, radius=5)
            ui.text("−+"[way > 0], (x + 10, row.y), theme.KEY, ui.palette.dim, "centre")
            ui.text(
                self._app.devices.labels[action], (x + 30, row.y), theme.LABEL, None, "centre", 28
            )
            self._app.pointer.add(button, partial(self._press, dial, way))

    def _press(self, dial: int, way: int) -> None:
        self.pressed = self._clicked = (dial, way)

    def take_press(self) -> tuple[int, int] | None:
        """What is pressed now, or was for less than a frame."""
        press, self._clicked = self.pressed or self._clicked, None
        return press

    def _draw_button(self, ui: Ui, rect: FRect, action: str, label: str) -> None:
        ui.box(rect, ui.palette.raised, ui.palette.border, radius=8)
        words = ui.text(label, (rect.x + 10, rect.centery), theme.LABEL)
        key, room = self._planner.key_for(action), rect.right - words.right - 12
        ui.text(key, (rect.right - 9, rect.centery), theme.KEY, ui.palette.dim, "right", room)
        self._app.pointer.add(rect, partial(self._planner.act, action))

    def _outcome(self, ui: Ui) -> list[tuple[str, str, Colour]]:
        computer, figures, palette = self._editor.computer, self._figures, ui.palette
        if (step := self._editor.step) is None:
            lost = self._editor.stranded
            words = "the path ends before it" if lost else "following the path…"
            return [("This burn", words, palette.danger if lost else palette.soft)] * bool(
                computer.nodes
            )
        seconds = step.size / computer.cockpit.guide.acceleration
        long = seconds > _LONG * step.pace
        engine = figures.duration(seconds) + ", long: it will cost more" * long
        total, fuel = (
            sum(each.size for each in computer.steps),
            computer.cockpit.readout.delta_v_left,
        )
        cost = f"{figures.bare_speed(total)} of {figures.speed(fuel)}"
        return [
            ("Then", self._orbit_after(step), palette.text),
            self._approach(ui),
            ("Engine", engine, palette.danger if long else palette.text),
            ("Whole plan", cost, palette.danger if total > fuel else palette.text),
        ]

    def _orbit_after(self, step: Step) -> str:
        primary, state = step.after.state(step.node.time)
        rails, distance = step.after.rails, self._figures.distance
        orbit = orbit_of(state, rails.mu(primary))
        ground = self._app.settings.altitudes * rails.radius(primary)
        high = "escape" if orbit.apoapsis == math.inf else distance(orbit.apoapsis - ground)
        return f"{distance(orbit.periapsis - ground)} to {high}"

    def _approach(self, ui: Ui) -> tuple[str, str, Colour]:
        computer, figures, rails = (
            self._editor.computer,
            self._figures,
            self._planner.flight.world.rails,
        )
        if (target := computer.target) is None:
            return "Target", NONE, ui.palette.dim
        step = self._editor.step
        near = step and computer.approach_after(step)
        if not near:
            return rails.name(target), "no close pass", ui.palette.dim
        height = near.distance - rails.radius(target)
        if near.primary == target and height <= 1e-6 * near.distance:
            return rails.name(target), "impact", ui.palette.danger
        shown = height if self._app.settings.altitudes and near.primary == target else near.distance
        words = f"{figures.distance(shown)} at {figures.speed(near.speed)}"
        return rails.name(target), words, ui.palette.target
