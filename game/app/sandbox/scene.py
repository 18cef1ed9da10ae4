"""A scenario running live, into which the player flings bodies."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.sandbox.hud import SandboxHud
from game.app.scene import Scene
from game.errors import UserError
from game.orbit.vectors import Array
from game.render.backdrop import backdrop
from game.render.canvas import Canvas
from game.render.sandbox.view import SandboxView
from game.render.widgets import Point, Ui
from game.sandbox.catalogue import save_scenario
from game.sandbox.fling import SIZES, Sling
from game.sandbox.live import Live
from game.sandbox.scenario import Particle, Scenario

if TYPE_CHECKING:
    from game.app.shell import App

KERNELS = ("game.render.warmup", "game.sandbox.warmup")
LONGEST_FRAME = 0.05  # s; after a stall the sandbox does not catch up.

_PHYSICS_BUDGET = 0.008  # s of each frame
_SLOWEST, _FASTEST = 2.0**-12, 2.0**8
_CLICK = 6  # design units; a longer drag is a fling,
_ORBITAL_DRAG = 130  # and one this long gives the speed of a circular orbit.
_ZOOM_RATE, _PAN_RATE = 7.0, 700.0  # notches and design units a second, while a key is held


class Sandbox(Scene):
    flying = True

    def __init__(self, app: App, scenario: Scenario) -> None:
        super().__init__(app)
        self._scenario = scenario
        self.size = SIZES[1]
        self._hud = SandboxHud(self)
        self.paused = False
        self._grip: Point | None = None
        self._foreseen: tuple[Particle, Array] | None = None
        self._restart()

    @property
    def caption(self) -> str:
        return self._scenario.name

    def act(self, action: str) -> bool:
        live = self.live
        if self._grip is not None and action in ("focus", "frame", "remove_body"):
            return True
        match action:
            case "warp_up" | "warp_down":
                factor = 2.0 if action == "warp_up" else 0.5
                live.warp = min(max(live.warp * factor, _SLOWEST), _FASTEST)
            case "warp_reset":
                live.warp = 1.0
            case _ if action.startswith("warp_"):
                live.warp = 2.0 ** (int(action.removeprefix("warp_")) - 1)
            case "next_event":
                self.paused = not self.paused
            case "prograde" | "retrograde":
                step = 1 if action == "prograde" else -1
                self.size = SIZES[min(max(SIZES.index(self.size) + step, 0), len(SIZES) - 1)]
            case "focus":
                order = [None, *live.trails.bodies]
                now = order.index(self.view.followed) if self.view.followed in order else 0
                self.view.follow(order[(now + 1) % len(order)])
            case "frame":
                self.view.show_all()
            case "remove_body":
                self._remove()
            case "quick_save":
                self._save()
            case "retry":
                self._restart()
            case "pause" | "back" if self._grip:
                self._grip = None
            case "pause" | "back":
                self.app.pop()
            case _:
                return False
        return True

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._let_go()
        return False

    def interrupt(self) -> None:
        self._grip = None

    def wheel(self, notches: float) -> None:
        if self._grip is None:
            self.view.camera.zoom(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        if self._grip is None and button == pygame.BUTTON_RIGHT:
            self.view.camera.pan(dx, dy)
        elif self._grip is None and button == pygame.BUTTON_MIDDLE:
            self.view.camera.turn(dx, dy)

    def update(self, dt: float) -> None:
        # Time and the camera hold still under the player's hand, so the path shown is true.
        if self._grip is not None:
            return
        dt = min(dt, LONGEST_FRAME)
        try:
            self.live.run(0.0 if self.paused else dt, _PHYSICS_BUDGET)
        except UserError as error:
            self.app.notify(str(error), warning=True)
            self.paused = True
            self._restart()
        while self.live.collisions:
            lighter, heavier = self.live.collisions.pop(0)
            self.app.notify(f"{lighter} fell into {heavier}")
        self._steer_camera(dt)
        self.view.update(dt, self.app.window.surface.size)

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(backdrop(ui.surface.size), (0, 0))
        canvas = Canvas(ui.surface, ui.scale)
        self.view.draw(canvas, ui.theme, map(ui.pixels, self._hud.areas))
        if aimed := self.aimed():
            if self._foreseen is None or self._foreseen[0] != aimed:
                self._foreseen = aimed, self.live.foresee(aimed, self.view.followed)
            tip = self._pixels(self.app.pointer.position)
            self.view.draw_aim(canvas, ui.theme, aimed, tip, self._foreseen[1])
        self.app.pointer.add(FRect(ui.rect), self._take_hold)
        self._hud.draw(ui)

    def aimed(self) -> Particle | None:
        """The body that letting go of the mouse would fling."""
        tip = self.app.pointer.position
        if self._grip is None or (length := math.dist(self._grip, tip)) < _CLICK:
            return None
        start, end = (self.view.unproject(self._pixels(point)) for point in (self._grip, tip))
        position = start + self.view.anchor()
        speed = self.sling.orbital_speed(position) * length / _ORBITAL_DRAG
        velocity = (end - start) * (speed / math.dist(start, end))
        if self.view.followed is not None:
            velocity += self.live.simulation.velocities[self.view.followed]
        return self.sling.body(self.size, position, velocity)

    def _restart(self) -> None:
        self.live = Live(self._scenario)
        self.view = SandboxView(self.live)
        self.view.update(0.0, self.app.window.surface.size)
        self.sling = Sling(self.live)
        self._grip = None

    def _take_hold(self) -> None:
        self._grip, self._foreseen = self.app.pointer.position, None

    def _let_go(self) -> None:
        if aimed := self.aimed():
            self._edit(partial(self.live.add, aimed))
        elif self._grip is not None:
            self.view.follow(self.view.body_at(self._pixels(self._grip)))
        self._grip = None

    def _remove(self) -> None:
        if (index := self.view.followed) is None:
            self.app.notify("Click a body first, to choose which one to remove")
        else:
            self.view.follow(None)
            self._edit(partial(self.live.remove, index))

    def _edit(self, change: partial[None]) -> None:
        try:
            change()
        except UserError as error:
            self.app.notify(str(error), warning=True)
        else:
            self.app.sound.play("confirm")

    def _save(self) -> None:
        try:
            self.app.notify(f"Saved {save_scenario(self.live.snapshot())}")
        except OSError as error:
            self.app.notify(f"The scenario could not be saved: {error}", warning=True)

    def _steer_camera(self, dt: float) -> None:
        held, camera = self.app.devices.held, self.view.camera
        if zoom := held("zoom_in") - held("zoom_out"):
            camera.zoom(zoom * _ZOOM_RATE * dt)
        dx, dy = held("pan_left") - held("pan_right"), held("pan_up") - held("pan_down")
        if dx or dy:
            camera.pan(*self._pixels((dx * _PAN_RATE * dt, dy * _PAN_RATE * dt)))

    def _pixels(self, point: Point) -> Point:
        return point[0] * self.app.theme.scale, point[1] * self.app.theme.scale
