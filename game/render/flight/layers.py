"""Everything in space, from back to front: hazards, the target, bodies, paths and the ship."""

import math
from dataclasses import dataclass

from game.orbit.vectors import norm
from game.render.bodies.scenery import Scenery
from game.render.bodies.system_map import SystemMap
from game.render.courier.marks import draw_tour
from game.render.draw.canvas import Pen
from game.render.flight import bearings, craft, goals, paths
from game.render.flight.advice import draw_advice
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose
from game.render.flight.framing import Shot, target_of
from game.render.flight.status import Status
from game.render.flight.warnings import draw_warning
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.components import Entity
from game.sim.mission.targets import Touchdown

_MOST_TARGETS = 12


@dataclass(frozen=True, slots=True)
class Layers:
    """`hull` is the ship's true length from its middle to its nose."""

    system: SystemMap
    scenery: Scenery
    effects: Effects
    hull: float

    def _gone(self, frame: Frame, status: Status) -> list[Entity]:
        """The pickups and rings that are used up."""
        return [*status.collected, *self.scenery.passed_rings(frame.readout)]

    def draw_orbits(self, stage: Stage, frame: Frame, status: Status, pose: Pose) -> None:
        """Belts, and the orbits of all bodies but the target, which has a colour of its own."""
        target = target_of(frame.readout)
        marked = [target.centre] if target and goals.marks_orbit(stage, target, pose) else []
        self.scenery.draw_orbits(stage, [*self._gone(frame, status), *marked])

    def draw(
        self, stage: Stage, frame: Frame, status: Status, pose: Pose, shot: Shot | None = None
    ) -> None:
        readout, flash = frame.readout, self.effects.flash
        target, altitudes = target_of(readout), frame.options.altitudes
        goals.draw_hazards(stage, self.system.hazards, pose)
        # Others that would count now, and the bonuses, are drawn too: the bonuses in gold.
        wanted = {target: stage.palette.target} if target else {}
        for task in readout.tasks:
            if task.status == "open" and not task.objective.parts and len(wanted) < _MOST_TARGETS:
                gold = theme.mix(stage.palette.gold, stage.palette.space, 0.3)
                each = task.objective.target
                if not isinstance(each, Touchdown) or all(t.centre != each.centre for t in wanted):
                    wanted.setdefault(each, gold if task.bonus else stage.palette.target)
        for number, (each, ink) in enumerate(wanted.items()):
            goals.draw_target(
                stage, self.scenery, each, readout, pose, altitudes, flash, ink, number
            )
        if status.courier:
            draw_tour(stage, status.courier, readout)
        marked = {each.centre for each in wanted} - {pose.primary}
        bodies = [centre for centre in marked if isinstance(centre, int)]
        self.scenery.draw_bodies(stage, bodies, self._gone(frame, status))
        if frame.phase_angle and shot is None:
            bearings.draw_phase_angle(stage, frame.phase_angle, pose)
        if frame.cue:
            draw_advice(stage, frame.cue, pose)
        for ghost in frame.ghosts:
            paths.draw_ghost(stage, ghost)
        colour = theme.mix(stage.palette.path, stage.palette.target, flash)
        paths.draw_path(stage, readout, pose, Pen(colour, 1.9 + 2 * flash, halo=0.22))
        paths.mark_forecast(stage, paths.before_any_return(readout.forecast), altitudes)
        for overlay in frame.overlays:
            overlay(stage)
        if shot and shot.matching and target and readout.outcome == "flying":
            bearings.draw_match(stage, target.centre, frame, pose)
        self._draw_ship(stage, frame, status, pose)

    def _draw_ship(self, stage: Stage, frame: Frame, status: Status, pose: Pose) -> None:
        effects, canvas = self.effects, stage.canvas
        at = stage.point(pose.primary, pose.state.position)
        # Smaller where it would hide its own orbit, and true to size from close by.
        room = norm(pose.state.position) * stage.zoom / (30 * stage.scale)
        size = theme.SHIP_SIZE * stage.scale * min(max(room, 0.65), 1.0)
        size = max(size * math.sqrt(stage.icon_scale), self.hull * stage.zoom)
        if stage.path_frame is None:
            effects.trail.draw(stage, pose.primary, effects.clock)
        effects.sparks.draw(canvas, at, size / theme.SHIP_SIZE)
        effects.draw_pulse(canvas, at)
        if frame.readout.outcome == "crashed":
            stage.marker(at, "cross", stage.palette.danger)
            return
        flicker = math.sin(71 * stage.clock) * math.sin(43 * stage.clock)
        craft.draw_plume(canvas, at, effects.facing, size, norm(frame.readout.thrust), flicker)
        craft.draw_ship(canvas, at, effects.facing, size, stage.palette.hull)
        if frame.cue is None:
            bearings.draw_on_target(stage, at, frame.readout)
        draw_warning(stage, at, frame.readout, status)
        stage.labels.keep_clear(at, size + 3 * stage.scale)
        stage.arrow("ship", at, "Ship", stage.palette.text)
