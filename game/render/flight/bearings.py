"""Instruments for flying by eye: the phase angle, the bands reached, and the speed to match."""

import math

import numpy as np

from game.orbit.frames import from_orbit_frame, orbit_normal
from game.orbit.vectors import ZERO, blend, cross, norm, scaled, sub
from game.render.draw import text
from game.render.draw.canvas import Pen, placed
from game.render.draw.clip import Point
from game.render.flight.frame import Frame, PhaseAngle, Pose
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.components import Centre
from game.sim.mission.targets import OrbitTarget
from game.sim.readout import Readout

_LINED_UP = math.radians(6)
_ARROW_HEAD = [(1, 0), (-0.8, 0.75), (-0.8, -0.75)]
_COMPASS = 58  # design units from the ship to the name of a key
_KEY_DIRECTIONS = {
    "prograde": (1.0, 0.0, 0.0),
    "retrograde": (-1.0, 0.0, 0.0),
    "radial_out": (0.0, 1.0, 0.0),
    "radial_in": (0.0, -1.0, 0.0),
}


def draw_phase_angle(stage: Stage, phase: PhaseAngle, pose: Pose) -> None:
    """A sight that turns with the ship. A transfer begun with the target in it will meet it."""
    ship, primary = pose.state.position, pose.primary
    distance = norm(stage.rails.state(phase.target, pose.time, primary).position)
    out = scaled(ship, distance / norm(ship))
    ahead = cross(orbit_normal(*pose.state), out)
    sight = stage.point(primary, blend(out, math.cos(phase.wanted), ahead, math.sin(phase.wanted)))
    lined_up = abs(math.remainder(phase.now - phase.wanted, math.tau)) < _LINED_UP
    colour = stage.palette.target if lined_up else stage.palette.soft
    stage.canvas.stroke([stage.point(primary), sight], Pen(colour, 1, 0.4, dash=7))
    stage.canvas.circle(sight, 24 * stage.scale, Pen(colour, 1.5, 0.85, dash=7))
    now, wanted = (round(math.degrees(angle)) % 360 for angle in (phase.now, phase.wanted))
    detail = f"target leads by {now}°, needs {wanted}°"
    stage.label("phase", sight, "Window", colour, detail, stage.outward(primary, sight), 1, 26)


def draw_on_target(stage: Stage, at: Point, readout: Readout) -> None:
    """A ring round a ship whose burn has brought its orbit into the target's bands."""
    target, orbit = readout.objective.target if readout.objective else None, readout.orbit
    if not isinstance(target, OrbitTarget) or target.centre != readout.primary:
        return
    sizes = (orbit.periapsis, orbit.apoapsis, (orbit.periapsis + orbit.apoapsis) / 2)
    bands = zip((target.periapsis, target.apoapsis, target.semi_major_axis), sizes, strict=True)
    held = [band.holds(size) for band, size in bands if band]
    if readout.thrust != ZERO and held and all(held) and target.inclination is None:
        green = stage.palette.target
        stage.canvas.circle(at, 23 * stage.scale, Pen(green, 2.6, halo=0.3))
        stage.label(
            "on target", at, "On target", green, "", stage.outward(readout.primary, at), 1, 25
        )


def draw_match(stage: Stage, body: Centre, frame: Frame, pose: Pose) -> None:
    """An arrow from the ship, the way to push to match the body's speed, amid the thrust keys."""
    at, scale, green = (
        stage.point(pose.primary, pose.state.position),
        stage.scale,
        stage.palette.target,
    )
    if frame.heading is None:
        for action, axis in _KEY_DIRECTIONS.items():
            way = stage.projection.direction(from_orbit_frame(axis, *pose.state))
            x, y = np.array(way) * _COMPASS * scale + at
            if key := frame.keys.get(action):
                stage.canvas.stamp(text.render(key, theme.LABEL, stage.palette.path, scale), (x, y))
                stage.labels.keep_clear((x, y), 10 * scale)
    lacking = sub(stage.rails.state(body, pose.time, pose.primary).velocity, pose.state.velocity)
    way = stage.projection.direction(lacking)
    tail, tip = (tuple((np.array(way) * reach * scale + at).tolist()) for reach in (72, 112))
    stage.canvas.stroke([tail, tip], Pen(green, 2.4, halo=0.2))
    stage.canvas.polygon(placed(_ARROW_HEAD, tip, way, 8 * scale), green)
    detail = stage.figures.speed(norm(lacking))
    if abs(stage.projection.depths(lacking)) > 0.7 * norm(lacking):
        detail += ", out of plane"
    stage.label("match", tip, "To match speed", green, detail, way, 1, 10)
