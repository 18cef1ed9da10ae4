"""Small things on the map: solid rocks, the one that the coast hits, and deployed craft."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.orbit import elements_of
from game.render.close_up import CloseUp
from game.render.draw import clip
from game.render.draw.canvas import Pen
from game.render.draw.conics import ConicOutline
from game.render.flight import craft
from game.render.flight.frame import Frame, Ghost, Pose
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.physics.ephemeris import RADIUS, SOLID
from game.sim.physics.rails import Rails

_SMALLEST_RING = 8  # design units
_MOST_RINGS = 200
_CIRCLE = np.linspace(0, math.tau, 25)
_RING = np.vstack([np.column_stack([np.cos(_CIRCLE), np.sin(_CIRCLE)]), (math.nan, math.nan)])
_CRAFT_SIZE = 9

_SMALLEST_ORBIT = 14  # design units; a craft nearer to its primary is not shown


Fleet = Callable[[float], Sequence[Ghost]]  # each deployed craft's name and state at a time


class SolidRocks(CloseUp):
    def __init__(self, rails: Rails) -> None:
        super().__init__()
        self._rows = np.flatnonzero(rails.table[:, SOLID])
        self._radii = rails.table[self._rows, RADIUS]

    def mark_map(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        """A red ring round each, and the one that will be hit where it will then be."""
        if not len(self._rows):
            return
        red, points, least = stage.palette.danger, stage.points[self._rows], _SMALLEST_RING
        radii = np.maximum(self._radii * stage.zoom + 2 * stage.scale, least * stage.scale)
        shown = np.flatnonzero(clip.showing(points, stage.size, radii))[:_MOST_RINGS]
        rings = _RING * radii[shown, None, None] + points[shown, None]
        stage.canvas.stroke(rings.reshape(-1, 2), Pen(red, 1.3, 0.8, halo=0.15))
        forecast = frame.readout.forecast
        for marker in forecast.markers:
            if marker.kind == "impact" and stage.rails.is_solid(marker.body):
                primary = forecast.legs[marker.leg].primary
                times = np.linspace(stage.time, marker.time, 48)
                track = stage.rails.track(marker.body, times, primary)[:, :3]
                line = stage.projection.points(stage.carried(primary, track, times))
                stage.canvas.stroke(line, Pen(red, 1.4, 0.7, dash=7))
                size = max(stage.rails.radius(marker.body) * stage.zoom, least * stage.scale)
                x, y = line[-1].tolist()
                stage.canvas.circle((x, y), size, Pen(red, 1.2, 0.7, dash=5))
                at, name = stage.point(marker.body), stage.rails.name(marker.body)
                beat = 0.6 + 0.35 * math.cos(8 * stage.clock)
                stage.canvas.circle(at, size + 7 * stage.scale, Pen(red, 2, beat, halo=0.3))
                stage.label("rock", at, f"{name} will hit you", red, "", (0.6, -0.8), 1, least + 8)


class DeployedCraft(CloseUp):
    def __init__(self, fleet: Fleet) -> None:
        super().__init__()
        self._fleet = fleet

    def mark_map(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        colour = theme.mix(theme.SOLAR_PANEL, stage.palette.text, 0.45)
        for number, (name, primary, state, _) in enumerate(self._fleet(pose.time)):
            mu, distance = stage.rails.mu(primary), math.hypot(*state.position)
            if distance * stage.zoom < _SMALLEST_ORBIT * stage.scale:
                continue
            if mu and distance > 1.000001 * stage.rails.radius(primary) and not stage.path_frame:
                conic = ConicOutline.of(elements_of(state, mu))
                if conic.closed and conic.minor > 0:
                    now = conic.anomaly(state.position)
                    stage.conic(
                        conic, primary, Pen(colour, 1.1, 0.5), now - math.tau, now, (0.3, 1)
                    )
            at = stage.point(primary, state.position)
            craft.draw_station(stage.canvas, at, _CRAFT_SIZE * stage.scale, theme.HULL)
            stage.label(("craft", number), at, name, colour, "", stage.outward(primary, at), 7, 10)
