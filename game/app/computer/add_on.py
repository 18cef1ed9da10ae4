"""Joins the computer to a flight: its keys, its steering, its marks and its prompts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.computer.planner import Planner
from game.app.computer.windows import KERNELS
from game.app.flight.add_on import AddOn
from game.app.scenes.pause import Pause
from game.level import Level
from game.pilot.cockpit import Controls
from game.pilot.computer.computer import Computer
from game.pilot.computer.frames import PathFrame, default_frame, frames_for
from game.pilot.computer.nodes import with_markers
from game.pilot.guide.cue import GET_READY, Cue
from game.render.computer import plan
from game.render.flight.frame import Frame, TimerRow
from game.render.stage import Stage

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_IN_PLANNER = ("nodes", "aim", "settle", "porkchop", "next_node", "lap_earlier", "lap_later")
_NEED_A_NODE = ("next_node", "remove", "lap_earlier", "lap_later")
_MENU = (*_IN_PLANNER, "remove", "target", "path_frame")


class FlightComputer(AddOn):
    def __init__(self, flight: Flight) -> None:
        super().__init__(flight)
        self.planner: Planner | None = None
        self.path_frame: PathFrame | None = None
        self._earlier: tuple[Level, Computer] | None = None  # the last attempt's

    def start(self) -> None:
        self.computer = Computer(self.flight.cockpit)
        if self._earlier and self._earlier[0] is self.flight.level:
            self.computer.inherit(self._earlier[1])
        self._earlier = self.flight.level, self.computer
        self._missed = 0
        if self.computer.target is not None:
            self.app.kernels(KERNELS)  # So that the plot is ready before it is asked for.
        frames = frames_for(self.flight.cockpit.readout, self.computer.target)
        self.path_frame = self.path_frame if self.path_frame in frames else None

    def handle(self, controls: Controls) -> Controls:
        self.flight.planning = bool(self.planner or self.computer.nodes)
        return self.computer.steer(controls)

    def update(self, dt: float) -> None:
        computer = self.computer
        self.flight.planning = bool(self.planner or computer.nodes)
        if self.flight.waiting or self.planner:
            computer.think()
        if self.flight.cockpit.guide.think():
            self.flight.cockpit.refresh()
        if computer.missed > self._missed:
            self._missed = computer.missed
            self.app.notify("A planned burn went by, and was dropped", warning=True)

    def act(self, action: str) -> bool:
        if self.flight.report:
            return False
        if action == "computer":
            self._open_menu()
        elif action == "target":
            self._next_target()
        elif action == "path_frame":
            self._next_frame()
        elif action == "remove" and self.computer.nodes:
            self.computer.plan(self.computer.nodes[1:])
            self.app.notify("The next burn was removed from the plan")
        elif action in _IN_PLANNER and (self.computer.nodes or not action.startswith("lap_")):
            editing = bool(self.computer.nodes) and action in ("nodes", "next_node")
            self.app.push(planner := Planner(self), fade=False)
            if not editing:
                planner.act("nodes" if action == "next_node" else action)
        else:
            return False
        return True

    def pause_choices(self) -> list[Choice]:
        return [Choice("Flight computer", self._menu_from_pause, "computer")]

    def _menu_from_pause(self) -> None:
        self.app.pop(fade=False)
        self._open_menu()

    def _open_menu(self) -> None:
        def choose(action: str) -> None:
            self.app.pop()
            self.app.scene.act(action)

        names = [name for name in _MENU if self.computer.nodes or name not in _NEED_A_NODE]
        choices = [
            Choice(self.app.devices.bindings.known[name].label, partial(choose, name), name)
            for name in names
        ]
        self.app.push(
            Pause(self.app, "Flight computer", [*choices, Choice("Back", self.app.pop, "back")])
        )

    def _next_target(self) -> None:
        self.computer.next_target()
        target = self.computer.target
        if self.path_frame:
            self.path_frame = None if target is None else replace(self.path_frame, body=target)
        name = "" if target is None else self.flight.world.rails.name(target)
        self.app.sound.play("move")
        self.flight.view.call_out(f"Target: {name}" if name else "No target")

    def _next_frame(self) -> None:
        frames = [None, *frames_for(self.flight.cockpit.readout, self.computer.target)]
        now = frames.index(self.path_frame) if self.path_frame in frames else -1
        self.path_frame = frames[(now + 1) % len(frames)]
        self.app.sound.play("move")
        if len(frames) == 1:
            self.app.notify("There is no other body to draw the path from")

    def dress(self, frame: Frame) -> Frame:
        if self.flight.report:
            return frame
        seen_from = self.path_frame or default_frame(frame.readout)
        if chosen := self.path_frame:
            words = "Path turns with" if chosen.rotating else "Path seen from"
            row = TimerRow(
                words, self.flight.world.rails.name(chosen.body), self.app.theme.palette.path
            )
            frame = replace(frame, timer_rows=(row, *frame.timer_rows))
        own = self.computer.own_path(frame.readout)
        if first := self.computer.first_burn:
            # Past the first burn, the plan's markers are the ones that matter.
            own = with_markers(own, (m for m in own.markers if m.time <= first.node.time))
        if own is not frame.readout.forecast:
            frame = replace(frame, readout=replace(frame.readout, forecast=own))
        frame = replace(frame, overlays=(*frame.overlays, self._draw), path_frame=seen_from)
        if self.planner:
            return self.planner.dress(frame)
        if not self.computer.cueing or frame.cue is None:
            return frame
        # The plan draws its own path and nodes. Of the cue's drawing, only the dial is wanted.
        waiting = frame.cue.phase == "wait"
        cue = replace(
            frame.cue, orbit=None, then=None, position=None if waiting else frame.cue.position
        )
        prompt = self._prompt(cue) if self.app.settings.prompts else ""
        return replace(frame, cue=cue, prompt=prompt, heading=frame.heading if waiting else None)

    def _prompt(self, cue: Cue) -> str:
        key = "{prograde}" if self.app.settings.rotate_and_thrust else f"{{{cue.action}}}"
        if cue.phase == "release":
            return "Let go!"
        if cue.phase != "wait":
            return f"Hold {key} to fly the planned burn."
        if cue.countdown < GET_READY * self.flight.level.time_scale:
            return f"Get ready on {key}…"
        if not cue.affordable:
            return "The planned burn needs more fuel than is left. {nodes} changes it."
        return "{next_event} skips to the planned burn. {nodes} changes the plan."

    def _draw(self, stage: Stage) -> None:
        computer, palette = self.computer, stage.palette
        plan.draw_plan(stage, computer.steps, computer.stretches(), self.app.settings.altitudes)
        near, crossings = computer.sights()
        colour = palette.plan if computer.first_burn else palette.path
        if near:
            plan.mark_approach(stage, near, colour)
        plan.mark_crossings(stage, crossings, colour)
        if self.planner:
            self.planner.draw_on(stage)
            return
        due = computer.cueing and self.flight.cockpit.cue.phase != "wait"
        for number, step in list(enumerate(computer.steps))[due:]:
            plan.mark_node(stage, step, number, 12)
