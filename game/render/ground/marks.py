"""Pads, the point of touchdown and the place to brake, at any zoom."""

import math

import numpy as np

from game.orbit.vectors import Array, Vector, cross, norm, scaled
from game.pilot.proximity.ahead import Contact
from game.render.draw import clip
from game.render.draw.canvas import Pen, placed
from game.render.draw.conics import ConicOutline
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.mission.targets import Touchdown
from game.sim.physics import ground
from game.sim.readout import Readout

_FLAG = np.array([(1.0, 0.0), (0.78, 0.52), (0.56, 0.0)])
_POINTER = np.array([(0.0, 0.0), (1.0, 0.62), (1.0, -0.62)])
_BEAM = np.outer(np.linspace(0, 1, 6), (1, 0))
_SMALLEST_GLOBE = 9  # design units of radius; a pad on a smaller one is not marked
_PAD_HULLS = 1.9  # half its width
_PATH_SHARES = np.linspace(0, 1, 48) ** 2  # of its time, closest near the ship


def pads_of(readout: Readout) -> list[Touchdown]:
    """Those still to be reached, with the last one if none is."""
    goals = [task.objective for task in readout.tasks if task.status in ("open", "later")]
    targets = [goal.target for goal in goals if not goal.parts]
    targets += [goal.target for goal in readout.objectives[-1:] if not (goals or goal.parts)]
    pads = (t for t in targets if isinstance(t, Touchdown) and t.longitude is not None)
    return list(dict.fromkeys(pads))


def site_of(time: float, readout: Readout, pad: Touchdown) -> Vector:
    rail = readout.path.rails.rail(pad.centre)
    x, y, z = ground.site(rail, pad.longitude or 0.0, time)
    return float(x), float(y), float(z)


def draw_pad(stage: Stage, readout: Readout, pad: Touchdown, ship: Vector, hull: float) -> None:
    """The stretch of ground that counts, a flag and, from close by, the platform and its beacon."""
    radius, green, scale = stage.rails.radius(pad.centre), stage.palette.target, stage.scale
    if radius * stage.zoom < _SMALLEST_GLOBE * scale:
        return
    site, canvas = site_of(stage.time, readout, pad), stage.canvas
    at, up = stage.point(pad.centre, site), stage.projection.direction(site)
    axes = np.array([site, cross((0.0, 0.0, 1.0), site)]) / radius
    half = min(pad.within / radius, math.pi)
    stage.conic(
        ConicOutline.circle(radius, axes), pad.centre, Pen(green, 2.2, 0.8, halo=0.2), -half, half
    )
    detail = ""
    if pad.centre == readout.primary:
        away = ground.angle_between(site, ship) * radius
        detail = f"{stage.figures.distance(away)} away" if away > _PAD_HULLS * hull else ""
    if not clip.shows(at, stage.size, 60 * scale):
        if pad.centre == readout.primary:
            stage.arrow(pad, at, "Pad", green, detail)
        return
    if (size := _PAD_HULLS * hull * stage.zoom) > 7 * scale:
        _draw_platform(stage, at, size)
        at = (at[0] + 1.25 * size, at[1])
    else:
        canvas.stroke(placed(_BEAM, at, up, 70 * scale), Pen(green, 2, 0.6), 1 - _BEAM[:, 0])
    canvas.stroke(placed(_BEAM[::5], at, up, 26 * scale), Pen(theme.HULL, 1.6))
    canvas.polygon(placed(_FLAG, at, up, 26 * scale), green)
    tip = (at[0] + 20 * scale * up[0], at[1] + 20 * scale * up[1])
    stage.label(pad, tip, "Pad", green, detail, up, 1, 14)


def _draw_platform(stage: Stage, at: clip.Point, size: float) -> None:
    canvas, angles = stage.canvas, np.linspace(0, math.tau, 25)
    rim = np.column_stack([np.cos(angles), 0.17 * np.sin(angles)])
    canvas.polygon(rim[:-1] * size + at + (0, 0.05 * size), theme.SHADOW, 0.8)
    canvas.polygon(rim[:-1] * size + at, theme.NOZZLE)
    canvas.stroke(rim * size * 0.62 + at, Pen(stage.palette.plan, size / 50 / stage.scale + 0.6))
    lamps = rim[:-1:2] * size * 0.94 + at
    beat = 0.9 + 0.6 * np.cos(angles[:-1:2] - 3 * stage.clock)
    light = np.outer(beat, stage.palette.target)
    canvas.glows(np.column_stack([lamps, np.full(len(lamps), 0.07 * size + 3), light]))


def draw_contact(stage: Stage, readout: Readout, contact: Contact) -> None:
    """On the ground as it stands now, so that it can be laid on a pad."""
    colour = stage.palette.target if contact.gentle else stage.palette.danger
    place = _as_drawn(stage, readout, contact.position)
    at, way = stage.point(readout.primary, place), stage.projection.direction(place)
    stage.canvas.polygon(placed(_POINTER, at, way, -11 * stage.scale), colour)
    detail = stage.figures.speed(contact.speed)
    stage.label("contact", at, "Touchdown", colour, detail, (-way[0], -way[1]), 2, 14)


def draw_braking(stage: Stage, readout: Readout, contact: Contact, over_ground: bool) -> None:
    """The last moment to brake, on the path as it is drawn: `over_ground`, or in space."""
    if not readout.time < contact.brake_time < contact.time:
        return
    position = readout.forecast.legs[0].state(contact.brake_time).position
    if over_ground:
        turn = stage.rails.spin(readout.primary) * (stage.time - contact.brake_time)
        position = ground.turned(position, turn)
    at, wait = stage.point(readout.primary, position), contact.brake_time - stage.time
    stage.marker(at, "bullseye", stage.palette.plan)
    way = stage.projection.direction(position)
    detail = f"in {stage.figures.duration(wait)}"
    stage.label("brake", at, "Brake by here", stage.palette.plan, detail, way, 1, 12)


def draw_stop(stage: Stage, readout: Readout, place: Vector) -> None:
    """The ground under which a full braking burn from now would end."""
    place = _as_drawn(stage, readout, place)
    foot = stage.point(readout.primary, scaled(place, readout.radius / norm(place)))
    at, amber = stage.point(readout.primary, place), stage.palette.plan
    stage.canvas.stroke([foot, at], Pen(amber, 1.2, 0.7, dash=6))
    stage.marker(at, "hollow", amber)
    stage.label("stop", at, "Braking now stops here", amber, "", (0.5, -0.8), 3)


def _as_drawn(stage: Stage, readout: Readout, place: Vector) -> Vector:
    """A place on the ground at the readout's time, turned back to the instant that is drawn."""
    return ground.turned(place, stage.rails.spin(readout.primary) * (stage.time - readout.time))


def track_over_ground(readout: Readout, since: float, span: float) -> Array:
    """The coast for a few `span`s, from the primary's centre, with its ground held still."""
    leg = readout.forecast.legs[0]
    end = leg.end if leg.final else min(leg.end, leg.start + 3 * span / (readout.speed or 1.0))
    times = leg.start + (end - leg.start) * _PATH_SHARES
    x, y, z = leg.positions(times).T
    turn = readout.path.rails.spin(leg.primary) * (since - times)
    cos, sin = np.cos(turn), np.sin(turn)
    return np.column_stack([x * cos - y * sin, x * sin + y * cos, z])
