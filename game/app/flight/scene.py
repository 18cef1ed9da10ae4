"""The flight: keys become a Command, the world steps at a fixed rate, and the view draws it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.camera_keys import PAN_SPEED, zoom_by_keys
from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.helm import THROTTLES, Helm
from game.app.flight.result import CARD_WIDTH, ResultReport, ResultScreen, report_on
from game.app.flight.skip import SkipPace
from game.app.flight.work_limit import allow_ticks
from game.app.flight.world_view import WorldView
from game.app.platform.pacer import Pacer
from game.app.scene import Scene
from game.app.scenes.help import Help
from game.app.scenes.menu import Menu
from game.app.scenes.pause import Pause
from game.app.scenes.settings import SettingsTab
from game.level import Level
from game.orbit.vectors import ZERO
from game.pilot.cockpit import Assists, Cockpit, Guidance
from game.pilot.guide.cue import Cue
from game.pilot.prompts import prompt_for
from game.render.flight.frame import Frame, Options, PhaseAngle
from game.render.ui.backdrop import backdrop
from game.render.widgets import Ui, keyed_pieces
from game.sim import World
from game.sim.stepping import mission_of, step

if TYPE_CHECKING:
    from game.app.shell import App

_RESULT_DELAY = 1.2  # s in which to see the orbit lock, or the wreck.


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
        self._adopt(world, self._first_guidance(world))
        kinds = app.features.add_ons if add_ons is None else add_ons
        self.add_ons = [kind(self) for kind in kinds]
        self._begin()

    def restart(self, world: World | None = None, level: Level | None = None) -> None:
        """Begin a new attempt at once: in a restored `world`, or in another `level`, if given."""
        self._abandon()
        same, self.level = level is None or level.name == self.level.name, level or self.level
        world = world or self.level.world()
        self._adopt(world, self.guidance if same else self._first_guidance(world))
        self.view.restart(self.level, self.world)
        self._begin()
        if self in self.app.scenes:
            self.app.unwind_to(self, fade=False)

    def _first_guidance(self, world: World) -> Guidance:
        """Lessons are guided, and so is a score attack, whose clock leaves no time to plan."""
        guided = self.level.guided or mission_of(world).score_attack is not None
        return Guidance.CUES if guided and self.app.settings.prompts else Guidance.NONE

    def _adopt(self, world: World, guidance: Guidance) -> None:
        self.world = world
        allow_ticks(world)
        self.cockpit = Cockpit(world, self._assists(), self.level.route, guidance, background=True)
        self.helm = Helm(self.app, self.cockpit)
        # The world stands still until the player does something.
        self.waiting = True
        self.app.devices.forget_taps()
        self.report: ResultReport | None = None
        self._pacer, self._skip = Pacer(), SkipPace()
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
    def guidance(self) -> Guidance:
        """What the guide shows now. It lasts from one attempt to the next."""
        return self.cockpit.guidance

    @guidance.setter
    def guidance(self, guidance: Guidance) -> None:
        self.cockpit.guidance = guidance
        self.cockpit.refresh()

    @property
    def caption(self) -> str:
        pieces = keyed_pieces(self._frame.prompt, self._frame.keys)
        prompt = "".join(piece for piece, _ in pieces)
        return " · ".join(filter(None, (self.level.title, prompt)))

    def enter(self) -> None:
        backdrop.cache_clear()  # The menus' sky is 8 MB, and takes a millisecond to make again.
        self.cockpit.assists = self._assists()
        for add_on in self.add_ons:
            add_on.returned()

    def close(self) -> None:
        self._abandon()
        for add_on in self.add_ons:
            add_on.close()
        self.view.close()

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
        elif self.helm.act(action):
            # The warp can be chosen before the timer starts.
            self.waiting &= action != "next_event" and self.world.ticks == 0
        elif action in (*THROTTLES, "confirm"):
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
            self._fly(dt)
        self.move_camera(dt)
        self.idle(dt)

    def _fly(self, dt: float) -> None:
        """The ticks that real time has made due and, in a skip, as many more as keep it short."""
        world, warp = self.world, self.cockpit.warp
        hurried = self._skip.ticks_due(dt, warp.ticks_to_skip(world.time, self.cockpit.base_tick))
        last = world.ticks + hurried
        for _ in range(self._pacer.ticks_due(dt)):
            if self.report is None:
                self.tick()
        while warp.skipping and world.ticks < last and self.report is None:
            self.tick(last - world.ticks)

    def tick(self, most: int = 1) -> None:
        """One tick or, where a skip holds its warp, up to `most` of them at once."""
        allow_ticks(self.world)
        controls = self.helm.controls()
        for add_on in self.add_ons:
            controls = add_on.handle(controls)
        command = self.cockpit.command(controls)
        for add_on in self.add_ons:
            command = add_on.steer(command)
        ticks = min(most, self.cockpit.warp.steady_ticks(self.world.time, self.cockpit.base_tick))
        allow_ticks(self.world, ticks)
        self._time_before = self.world.time
        step(self.world, command, ticks)
        if ticks > 1:
            self._time_before = self.world.time
        for add_on in self.add_ons:
            add_on.ticked(command)
        if self.cockpit.readout.outcome != "flying":
            self._time_before = self.world.time
            self.report = report_on(self.level, self.cockpit, self.view.sheet.ideal)
            for add_on in self.add_ons:
                add_on.finish(self.report)

    def idle(self, dt: float) -> None:
        for add_on in self.add_ons:
            add_on.update(dt)
        self._show(dt)

    def _show(self, dt: float) -> None:
        settings, cockpit, flying = self.app.settings, self.cockpit, self.report is None
        prompting = flying and (settings.prompts or self.guidance > Guidance.NONE)
        coasting = flying and cockpit.readout.thrust == ZERO and not cockpit.warp.skipping
        stop = cockpit.next_stop if coasting and settings.prompts and self._in_front else None
        between = self._pacer.fraction if self._in_front else 1.0  # of the last tick
        frame = Frame(
            self.cockpit.readout,
            cue=self._drawn_cue(),
            time=self._time_before + (self.world.time - self._time_before) * between,
            prompt=self.helm.reworded(prompt_for(self.level, self.cockpit)) if prompting else "",
            keys=self.app.devices.labels,
            caption=self.label,
            next_stop=stop.name if stop else "",
            heading=self.helm.heading,
            warp=cockpit.warp.chosen if self.waiting else None,
            phase_angle=phase_angle_of(cockpit.cue) if cockpit.readout.thrust == ZERO else None,
            options=Options(
                self.app.theme,
                hud=self._until_result > 0,
                close_shots=not flying or self._in_front,
                altitudes=settings.altitudes,
                lean=0.0 if self._until_result > 0 else CARD_WIDTH / 2,
            ),
        )
        for add_on in self.add_ons:
            frame = add_on.dress(frame)
        self._frame = frame
        self.view.update(dt, frame, self.app.window.surface.size)

    @property
    def _in_front(self) -> bool:
        """False under a screen that takes over the map, such as the planner."""
        return not any(scene.flying for scene in self.app.scenes[-1:] if scene is not self)

    def _drawn_cue(self) -> Cue | None:
        """The route alone shows where to burn, but not when to press or let go."""
        cue = self.cockpit.shown_cue(Guidance.ROUTE)
        if cue is None or self.cockpit.shown_cue():
            return cue
        return replace(cue, phase="wait") if cue.phase in ("wait", "burn") else None

    def draw(self, ui: Ui) -> None:
        self.view.draw(ui.buffer, self._frame)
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


def phase_angle_of(cue: Cue) -> PhaseAngle | None:
    if cue.target is None or cue.phase_angle is None or cue.phase_angle_now is None:
        return None
    return PhaseAngle(cue.target, cue.phase_angle_now, cue.phase_angle)
