"""A scenario running live, into which the player flings bodies."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.camera_keys import PAN_SPEED, zoom_by_keys
from game.app.choices import Choice
from game.app.input.actions import DIRECT_WARPS, Control
from game.app.sandbox.hud import SandboxHud
from game.app.sandbox.throw_tool import ORBITAL_THROW, ThrowTool
from game.app.scene import Scene
from game.app.scenes.pause import Pause
from game.errors import UserError
from game.orbit.vectors import Array
from game.render.draw.clip import Point
from game.render.sandbox.view import SandboxView
from game.render.ui.backdrop import backdrop
from game.render.widgets import Ui
from game.sandbox.catalogue import save_scenario
from game.sandbox.fling import SIZES, Sling
from game.sandbox.live import Live
from game.sandbox.scenario import Particle, Scenario

if TYPE_CHECKING:
    from game.app.shell import App

KERNELS = ("game.render.bodies.warmup", "game.sandbox.warmup")
LONGEST_FRAME = 0.05  # s; after a stall the sandbox does not catch up.

_PHYSICS_BUDGET = 0.008  # s of each frame
_SLOWEST, _FASTEST = 2.0**-12, 2.0**8
_SIGHT_OFFSET = 180  # design units right of the middle, where the sight first shows


class Sandbox(Scene):
    flying = True
    controls = (
        Control("Fling", "Place, aim and let go", "confirm"),
        Control("Fling", "Fling with the mouse", gesture="Drag"),
        Control("Fling", "Heavier", "prograde"),
        Control("Fling", "Lighter", "retrograde"),
        Control("Fling", "Remove the followed body", "remove"),
        Control("Time", "Stop or run", "next_event"),
        *(Control("Time", "", name) for name in ("warp_up", "warp_down", "warp_reset")),
        Control("Time", "Straight to a warp", gesture="1–9"),
        Control("Camera", "Follow the next body", "focus"),
        Control("Camera", "Follow that body", gesture="Click"),
        Control("Camera", "Whole view", "frame"),
        *(Control("Camera", "", f"zoom_{way}") for way in ("in", "out")),
        *(Control("Camera", "", f"pan_{way}") for way in ("left", "right", "up", "down")),
        Control("Camera", "Zoom", gesture="Wheel"),
        Control("Camera", "Pan", gesture="Right drag"),
        Control("Camera", "Tilt and turn", gesture="Middle drag"),
        Control("Game", "Save as a scenario", "quick_save"),
        Control("Game", "Restart", "retry"),
        *(Control("Game", "", name) for name in ("pause", "help", "full_screen", "screenshot")),
    )

    def __init__(self, app: App, scenario: Scenario) -> None:
        super().__init__(app)
        self._scenario = scenario
        self.size = SIZES[1]
        self._hud = SandboxHud(self)
        self.paused = False
        self.hand = ThrowTool()
        self._foreseen: tuple[Particle, Array] | None = None
        self._restart()

    @property
    def caption(self) -> str:
        return self._scenario.name

    def act(self, action: str) -> bool:
        live = self.live
        if self.hand.tip and action in ("focus", "frame", "remove", "warp_reset"):
            return False  # On a gamepad the button for 1× then means "back".
        match action:
            case "confirm":
                self._advance_hand()
            case "warp_up" | "warp_down":
                factor = 2.0 if action == "warp_up" else 0.5
                live.warp = min(max(live.warp * factor, _SLOWEST), _FASTEST)
            case "warp_reset":
                live.warp = 1.0
            case "warp_top":
                live.warp = _FASTEST
            case _ if action in DIRECT_WARPS:
                live.warp = 2.0 ** DIRECT_WARPS[action]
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
            case "remove":
                self._remove()
            case "quick_save":
                self._save()
            case "retry":
                self._restart()
            case "pause" | "back" if self.hand.tip:
                self.hand.drop()
            case "pause" | "back":
                self._pause()
            case _:
                return False
        return True

    def intercept(self, event: pygame.Event) -> bool:
        lifted = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if lifted and not self.hand.steered:
            self._let_go()
        return False

    def enter(self) -> None:
        self.hand.drop()

    def interrupt(self) -> None:
        self.hand.drop()

    def wheel(self, notches: float) -> None:
        if self.hand.grip is None:
            self.view.camera.zoom(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        if self.hand.grip:
            if not self.hand.steered:
                self.hand.tip = self.app.pointer.position
        elif button == pygame.BUTTON_RIGHT:
            self.view.camera.pan(dx, dy)
        elif button == pygame.BUTTON_MIDDLE:
            self.view.camera.turn(dx, dy)

    def update(self, dt: float) -> None:
        dt = min(dt, LONGEST_FRAME)
        if self.hand.steered:
            (width, height), scale = self.app.window.surface.size, self.app.theme.scale
            self.hand.steer(*self._held_way(), dt, (width / scale, height / scale))
        # Time and the camera hold still under the player's hand, so the path shown is true.
        if self.hand.tip:
            self.view.update(0.0, self.app.window.surface.size)
            return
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
        ui.surface.blit(backdrop(ui.size), (0, 0))
        canvas = ui.canvas
        self.view.draw(canvas, ui.theme, map(ui.pixels, self._hud.areas))
        aimed, tip = self.aimed(), self.hand.tip
        if aimed and tip:
            if self._foreseen is None or self._foreseen[0] != aimed:
                self._foreseen = aimed, self.live.foresee(aimed, self.view.followed)
            self.view.draw_aim(canvas, ui.theme, aimed, self._pixels(tip), self._foreseen[1])
        elif tip and self.hand.steered:
            self.view.draw_sight(canvas, ui.theme, self._pixels(tip))
        self.app.pointer.add(FRect(ui.rect), self._take_hold)
        self._hud.draw(ui)

    def aimed(self) -> Particle | None:
        """The body that letting go would fling."""
        if (throw := self.hand.throw) is None:
            return None
        start, end = (self.view.unproject(self._pixels(point)) for point in throw)
        position = start + self.view.anchor()
        speed = self.sling.orbital_speed(position) * math.dist(*throw) / ORBITAL_THROW
        velocity = (end - start) * (speed / math.dist(start, end))
        if self.view.followed is not None:
            velocity += self.live.simulation.velocities[self.view.followed]
        return self.sling.body(self.size, position, velocity)

    def _restart(self) -> None:
        self.live = Live(self._scenario)
        self.view = SandboxView(self.live)
        self.view.update(0.0, self.app.window.surface.size)
        self.sling = Sling(self.live)
        self.hand.drop()

    def _pause(self) -> None:
        app = self.app

        def after_pause(action: str) -> None:
            app.pop()
            app.perform(action)

        offers = {"retry": "Restart", "quick_save": "Save as a scenario"}
        if (followed := self.view.followed) is not None:
            offers["remove"] = f"Remove {self.live.bodies[followed].name}"
        offers["help"] = "Help"
        choices = [
            Choice("Resume", app.pop, "back"),
            *(Choice(label, partial(after_pause, name), name) for name, label in offers.items()),
            Choice("Scenarios", self._leave),
        ]
        app.push(Pause(app, "Paused", choices))

    def _leave(self) -> None:
        self.app.unwind_to(self)
        self.app.pop()

    def _take_hold(self) -> None:
        self.hand.take_hold(self.app.pointer.position)
        self._foreseen = None

    def _advance_hand(self) -> None:
        """One key does it all: raise the sight, plant the body, let go."""
        scale = self.app.theme.scale
        x, y = (part / scale for part in self.app.window.surface.get_rect().center)
        if self.hand.grip:
            self._let_go()
        elif self.hand.tip:
            self.hand.plant((x, y))
            self._foreseen = None
        else:
            self.hand.raise_sight((x + _SIGHT_OFFSET, y))

    def _let_go(self) -> None:
        if aimed := self.aimed():
            self._edit(partial(self.live.add, aimed))
        elif grip := self.hand.grip:
            self.view.follow(self.view.body_at(self._pixels(grip)))
        self.hand.drop()

    def _remove(self) -> None:
        if (index := self.view.followed) is None:
            self.app.notify("Follow a body first, to choose which one to remove")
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
        camera = self.view.camera
        zoom_by_keys(camera, self.app.devices, dt)
        dx, dy = self._held_way()
        if dx or dy:
            camera.pan(*self._pixels((-dx * PAN_SPEED * dt, -dy * PAN_SPEED * dt)))

    def _held_way(self) -> Point:
        """Right and down. Either stick serves, since there is no ship to fly."""
        held = self.app.devices.held
        return (
            held("pan_right") - held("pan_left") + held("radial_out") - held("radial_in"),
            held("pan_down") - held("pan_up") + held("antinormal") - held("normal"),
        )

    def _pixels(self, point: Point) -> Point:
        return point[0] * self.app.theme.scale, point[1] * self.app.theme.scale
