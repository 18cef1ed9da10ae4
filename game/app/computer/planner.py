"""The planner: time stands still, and the flight's own keys change a node instead of the ship."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.app.computer.dials import Dials
from game.app.computer.mouse import Mouse
from game.app.computer.panel import DIALS, PlannerPanel, area_in
from game.app.computer.windows import KERNELS, Windows
from game.app.input.actions import ACTIONS, Control
from game.app.scene import Scene
from game.errors import UserError
from game.pilot.computer.editor import PlanEditor
from game.pilot.computer.nodes import ManoeuvreNode
from game.pilot.computer.porkchop import trip_to
from game.pilot.job import Job
from game.planning.numerics import BREAKDOWN
from game.render.computer.handles import REACH
from game.render.computer.plan import mark_node
from game.render.flight.frame import Frame
from game.render.stage import Stage
from game.render.ui.theme import MARGIN
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.computer.add_on import FlightComputer

_FLIGHTS_OWN = ("focus", "frame", "computer", "target", "path_frame")
_TURNING = [action for _, *actions in DIALS for action in actions]


class Planner(Scene):
    overlay = True
    flying = True
    controls = (
        *(Control("Burn", "", action) for _, *pair in DIALS[:3] for action in reversed(pair)),
        Control("Burn", "Finer steps", "fine"),
        Control("Burn", "Pull a handle", gesture="Drag"),
        Control("Place", "Later", "warp_up"),
        Control("Place", "Earlier", "warp_down"),
        Control("Place", "A lap later", "lap_later"),
        Control("Place", "A lap earlier", "lap_earlier"),
        Control("Place", "Snap to the next marker", "next_event"),
        Control("Place", "Add a burn on the path", gesture="Click"),
        Control("Place", "Slide a burn along it", gesture="Drag"),
        *(Control("Camera", "", name) for name in ("focus", "zoom_in", "zoom_out", "frame")),
        Control("Plan", "Add a burn", "nodes"),
        *(
            Control("Plan", "", n)
            for n, a in ACTIONS.items()
            if a.group == "Computer" and n != "nodes"
        ),
        Control("Plan", "Back to the flight", "back"),
    )

    def __init__(self, owner: FlightComputer) -> None:
        super().__init__(owner.app)
        self._owner, self.flight = owner, owner.flight
        self.editor = PlanEditor(owner.computer)
        self._dials, self._mouse, self._panel = Dials(), Mouse(self.editor), PlannerPanel(self)
        self._job: Job[None] | None = None
        # A key that was held for the engine must be let go before it turns a dial.
        self._stale = {action for action in _TURNING if self.app.devices.held(action)}
        owner.planner = self

    @property
    def caption(self) -> str:
        return f"{self.flight.level.title} · {'Aiming' if self._job else 'Planning'}"

    def key_for(self, action: str) -> str:
        """On a gamepad, what has no button is in the computer's menu."""
        devices = self.app.devices
        return devices.labels[
            "computer" if devices.on_gamepad and not devices.bindings.known[action].pad else action
        ]

    def close(self) -> None:
        self.editor.tidy()
        self._owner.planner = None

    def interrupt(self) -> None:
        self._mouse.release()
        self._panel.pressed = None

    def act(self, action: str) -> bool:
        editor = self.editor
        edits: dict[str, Callable[[], object]] = {
            "nodes": editor.add_next,
            "next_event": editor.snap,
            "next_node": editor.choose_next,
            "remove": editor.remove,
            "settle": editor.settle,
            "lap_earlier": partial(editor.shift_laps, -1),
            "lap_later": partial(editor.shift_laps, 1),
            "aim": self._aim,
            "porkchop": self._open_windows,
        }
        if action in edits:
            self._job = None
            self.interrupt()
            self.app.sound.play("move")
            self._attempt(edits[action])
        elif action in ("confirm", "back", "pause"):
            self.app.pop(fade=False)
        elif action in (*_FLIGHTS_OWN, "retry"):
            return self.flight.act(action)
        else:
            return action == "fine"  # On a gamepad its button would otherwise confirm.
        return True

    def _attempt(self, edit: Callable[[], object]) -> None:
        try:
            edit()
        except UserError as refusal:
            self._job = None
            self.app.notify(str(refusal), warning=True)
        except BREAKDOWN:
            self._job = None
            self.app.notify("This orbit is too extreme for the computer.", warning=True)

    def _aim(self) -> None:
        self._job = Job(self.editor.aim)

    def _work(self) -> None:
        if self._job and self._job.run():
            self._job = None
            self.app.sound.play("confirm")

    def _open_windows(self) -> None:
        computer = self.editor.computer
        trip = trip_to(computer.cockpit.world, computer.cockpit.readout, computer.target)
        windows = partial(Windows, self.flight, computer, trip, self._take)
        if self.app.kernels(KERNELS).ready:
            self.app.push(windows(), fade=False)
        else:
            self.app.push_when_ready(windows, KERNELS)

    def _take(self, node: ManoeuvreNode) -> None:
        self.editor.computer.plan([node])
        self.editor.chosen = 0

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONUP:
            self.interrupt()
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            x, y = (part * self.app.window.density for part in event.pos)
            free = not any(panel.collidepoint(x, y) for panel in self.flight.view.panels)
            if event.type == pygame.MOUSEMOTION:
                self._mouse.move((x, y) if free or self._mouse.dragging else None)
            elif free and event.button == pygame.BUTTON_LEFT:
                self._job = None
                self._attempt(partial(self._mouse.press, (x, y)))
        return False

    def wheel(self, notches: float) -> None:
        self.flight.wheel(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        if not (self._mouse.dragging or self._panel.pressed):
            self.flight.drag(dx, dy, button)

    def update(self, dt: float) -> None:
        devices = self.app.devices
        self._stale = {action for action in self._stale if devices.held(action)}
        level = {action: devices.level(action) * (action not in self._stale) for action in _TURNING}
        levels = [level[more] - level[less] for _, less, more in DIALS]
        if pressed := self._panel.take_press():
            levels[pressed[0]] = pressed[1]
        if any(levels):
            self._job = None
        self._dials.hold(self.editor, levels, bool(devices.level("fine")), min(dt, 0.1))
        devices.forget_taps()
        self._attempt(self._work)
        self.flight.move_camera(dt)

    def dress(self, frame: Frame) -> Frame:
        """The guide's own advice stays in view until the plan has a burn of its own."""
        size, scale = self.app.window.surface.size, self.app.theme.scale
        window = pygame.FRect(0, 0, size[0] / scale, size[1] / scale)
        leave = "{back}" if self.app.devices.on_gamepad else "{confirm}"
        prompt = "Aiming…" if self._job else f"Time stands still while you plan. {leave} flies on."
        cue = None if self.editor.computer.cueing else frame.cue
        return replace(frame, cue=cue, prompt=prompt, covered=(*frame.covered, area_in(window)))

    def draw_on(self, stage: Stage) -> None:
        if stage.size == self.app.window.surface.size:  # and not in the close-up
            self._mouse.draw(stage)
        for number, step in enumerate(self.editor.computer.steps):
            mark_node(stage, step, number, REACH + 10 if number == self.editor.chosen else 12)

    def draw(self, ui: Ui) -> None:
        foot = (ui.size[0] / 2, ui.size[1] - ui.theme.px(1.5 * MARGIN))
        for prompt in (panel for panel in self.flight.view.panels if panel.collidepoint(foot)):
            area = pygame.FRect([side / ui.scale for side in prompt])
            self.app.pointer.add(area, partial(self.act, "confirm"))
        self._panel.draw(ui)
