"""The flight: keys become a Command, the world steps at a fixed rate, and the view draws it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.camera_keys import PAN_SPEED, zoom_by_keys
from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.helm import Helm
from game.app.flight.result import Report, ResultScreen, report_on
from game.app.flight.world_view import WorldView
from game.app.platform.pacer import Pacer
from game.app.scene import Scene
from game.app.scenes.help import Help
from game.app.scenes.menu import Menu
from game.app.scenes.pause import Pause
from game.app.scenes.settings import SettingsTab
from game.level import Level
from game.pilot.cockpit import Assists, Cockpit
from game.pilot.prompts import prompt_for
from game.render.flight.frame import Frame, Options
from game.render.widgets import Ui
from game.sim import World
from game.sim.stepping import step

if TYPE_CHECKING:
    from game.app.shell import App

_RESULT_DELAY = 0.9  # s in which to see the orbit lock, or the wreck.
_WORK_PER_TICK = 5_000_000  # In the units of a Budget. Past it, a level is given up as unflyable.


class Flight(Scene):
    """`label` goes above the level's title. `onward` is offered first after a win."""

    flying = True

    def __init__(
        self,
        app: App,
        level: Level,
        label: str = "",
        onward: Choice | None = None,
        add_ons: Sequence[Callable[[Flight], AddOn]] | None = None,
    ) -> None:
        super().__init__(app)
        self.level = level
        self.label = label
        self.onward = onward
        self.planning = False  # The flight computer is in use.
        world = level.world()
        self.view = WorldView(level, world)
        self._adopt(world)
        kinds = app.features.add_ons if add_ons is None else add_ons
        self.add_ons = [kind(self) for kind in kinds]
        self._begin()

    def restart(self, world: World | None = None, level: Level | None = None) -> None:
        """Begin a new attempt at once: in a restored `world`, or in another `level`, if given."""
        self._abandon()
        self.level = level or self.level
        self._adopt(world or self.level.world())
        self.view.restart(self.level, self.world)
        self._begin()
        if self in self.app.scenes:
            self.app.unwind_to(self, fade=False)

    def _adopt(self, world: World) -> None:
        self.world = world
        world.budget.limit = world.budget.used + _WORK_PER_TICK
        self.cockpit = Cockpit(world, self._assists(), self.level.route)
        self.helm = Helm(self.app, self.cockpit)
        # The world stands still until the player does something.
        self.waiting = True
        self.app.devices.forget_taps()
        self.report: Report | None = None
        self._pacer = Pacer()
        self._time_before = world.time
        self._until_result = _RESULT_DELAY

    def _begin(self) -> None:
        for add_on in self.add_ons:
            add_on.start()
        self._show(0.0)

    def _abandon(self) -> None:
        if self.report is None:
            for add_on in self.add_ons:
                add_on.abandon()

    def _assists(self) -> Assists:
        return Assists(self.app.settings.ease_engine, self.app.settings.slow_warp)

    @property
    def guidance(self) -> int:
        """What the guide shows now: 0 nothing, 1 a sentence, 2 the route, 3 the cues."""
        return 3

    @property
    def caption(self) -> str:
        prompt = self._frame.prompt
        for action, label in self._frame.keys.items():
            prompt = prompt.replace(f"{{{action}}}", label)
        return " · ".join(filter(None, (self.level.title, prompt)))

    def enter(self) -> None:
        self.cockpit.assists = self._assists()
        for add_on in self.add_ons:
            add_on.returned()

    def close(self) -> None:
        self._abandon()
        for add_on in self.add_ons:
            add_on.close()

    def interrupt(self) -> None:
        if not self.waiting and self.report is None:
            self._pause()

    def act(self, action: str) -> bool:
        if any(add_on.act(action) for add_on in self.add_ons):
            return True
        if action == "retry":
            self.restart()
        elif action == "focus":
            self.view.cycle_focus(-1 if self.app.devices.held("fine") else 1)
        elif action == "frame":
            self.view.camera.release()
        elif self.report:
            if action not in ("pause", "confirm"):
                return False
            self._until_result = 0.0
        elif action == "pause":
            self._pause()
        elif self.helm.act(action) or action == "confirm":
            self.waiting = False
        else:
            return action == "fine"  # On a gamepad its button would otherwise confirm.
        return True

    def wheel(self, notches: float) -> None:
        self.view.camera.zoom(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        (self.view.camera.pan if button == 1 else self.view.camera.turn)(dx, dy)

    def update(self, dt: float) -> None:
        if self.waiting and self.helm.touched:
            self.waiting = False
        if self.report:
            self._until_result -= dt
            if self._until_result <= 0:
                self.app.push(ResultScreen(self, self.report))
                return
        elif not self.waiting:
            for _ in range(self._pacer.ticks_due(dt)):
                if self.report is None:
                    self.tick()
        self.move_camera(dt)
        self.idle(dt)

    def tick(self) -> None:
        self.world.budget.limit = self.world.budget.used + _WORK_PER_TICK
        controls = self.helm.controls()
        for add_on in self.add_ons:
            controls = add_on.handle(controls)
        command = self.cockpit.command(controls)
        for add_on in self.add_ons:
            command = add_on.steer(command)
        self._time_before = self.world.time
        step(self.world, command)
        for add_on in self.add_ons:
            add_on.ticked(command)
        if self.cockpit.readout.outcome != "flying":
            self._time_before = self.world.time
            self.report = report_on(self.level, self.cockpit.readout, self.cockpit.mistakes.latest)
            for add_on in self.add_ons:
                add_on.finish(self.report)

    def idle(self, dt: float) -> None:
        for add_on in self.add_ons:
            add_on.update(dt)
        self._show(dt)

    def _show(self, dt: float) -> None:
        settings, cue = self.app.settings, self.cockpit.cue
        prompting = settings.prompts and self.report is None
        frame = Frame(
            self.cockpit.readout,
            cue=cue,
            time=self._time_before + (self.world.time - self._time_before) * self._pacer.fraction,
            prompt=self.helm.reworded(prompt_for(self.level, self.cockpit)) if prompting else "",
            keys=self.app.devices.labels,
            caption=self.label,
            heading=self.helm.heading,
            options=Options(
                self.app.theme, hud=self._until_result > 0, altitudes=settings.altitudes
            ),
        )
        for add_on in self.add_ons:
            frame = add_on.dress(frame)
        self._frame = frame
        self.view.update(dt, frame, self.app.window.surface.size)

    def draw(self, ui: Ui) -> None:
        self.view.draw(ui.surface, self._frame)
        for body, area in self.view.named_bodies():
            spot = FRect([side / ui.scale for side in area])
            self.app.pointer.add(spot, partial(self.view.look_at, body))
        for add_on in self.add_ons:
            add_on.draw(ui)

    def move_camera(self, dt: float) -> None:
        held, reach = self.app.devices.held, PAN_SPEED * self.app.theme.scale * dt
        dx, dy = held("pan_left") - held("pan_right"), held("pan_up") - held("pan_down")
        if dx or dy:
            self.view.camera.pan(dx * reach, dy * reach)
        zoom_by_keys(self.view.camera, self.app.devices, dt)

    def leave(self) -> None:
        self.app.unwind_to(self)
        self.app.pop()

    def _pause(self) -> None:
        app = self.app
        choices = [
            Choice("Resume", app.pop, "back"),
            Choice("Retry", self.restart, "retry"),
            *(choice for add_on in self.add_ons for choice in add_on.pause_choices()),
            Choice("Help", lambda: app.push(Help(app)), "help"),
            Choice("Settings", lambda: app.push(Menu(app, (SettingsTab,)))),
            Choice("Missions", self.leave),
        ]
        app.push(Pause(app, "Paused", choices))
