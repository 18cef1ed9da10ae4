"""Which body the computer steers by, and how the mission wants it passed."""

import math
from dataclasses import replace
from typing import assert_never

from game.orbit.frames import orbit_normal
from game.orbit.transfers import apsis_speed
from game.orbit.vectors import Vector, norm
from game.planning.targeting.b_plane import Arrival
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Touchdown
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

_LOW_PASS = 1.5  # radii from the centre, where the mission does not say


def mission_target(readout: Readout) -> Centre | None:
    """The next objective's body; or its planet, while the ship is outside that one's sphere."""
    if readout.objective is None:
        return None
    rails = readout.path.rails
    ours = rails.lineage(readout.primary)
    theirs = rails.lineage(readout.objective.centre)
    apart = [centre for centre in theirs if centre not in ours]
    target = apart[-1] if apart else theirs[0]
    return target if rails.parent(target) is not None else None


def outlying_target(readout: Readout) -> Centre | None:
    """The next objective's body, if it circles outside its planet's sphere, as L1 and L2 do."""
    if readout.objective is None:
        return None
    rails, body = readout.path.rails, readout.objective.centre
    if (planet := rails.parent(body)) is None or rails.mu(body):
        return None
    outside = norm(rails.state(body, readout.time, planet).position) > rails.soi(planet)
    return body if outside else None


def candidates(readout: Readout) -> list[Centre]:
    """What circles the primary, then what circles beside it, each from the inside out."""
    rails, found = readout.path.rails, []
    for parent in rails.lineage(readout.primary):
        around = [
            (orbit[0].periapsis, rails.index(centre), centre)
            for centre in rails.centres
            if centre is not None and centre != readout.primary and rails.parent(centre) == parent
            if (orbit := rails.orbit(centre))
        ]
        found += [centre for *_, centre in sorted(around)]
    return found


def arrival_at(readout: Readout, body: Centre) -> Arrival:
    """By the last of the objectives about that body which come next."""
    rails = readout.path.rails
    mu, radius = rails.mu(body), rails.radius(body)
    low = min(_LOW_PASS * radius or math.inf, rails.soi(body) / 2)
    orbit_radius = norm(rails.state(body, readout.time, rails.parent(body)).position)

    def passing(periapsis: float, speed: float, within: float = math.inf) -> Arrival:
        tolerance = 0.01 * periapsis if mu else min(3e-6 * orbit_radius, 0.1 * within)
        pole = pole_of(rails, body, readout.time)
        return Arrival(body, mu, periapsis, tolerance, speed, pole=pole)

    parked = passing(low, math.sqrt(mu / low) if mu else 0.0)
    arrival = passing(low, math.inf) if readout.remaining else parked
    for goal in (objective.target for objective in readout.remaining):
        if rails.index(goal.centre) != rails.index(body):
            break
        match goal:
            case OrbitTarget():
                near, far = _apsides(goal, low)
                arrival = passing(near, apsis_speed(mu, near, far))
                if goal.inclination is None:
                    return arrival
                return replace(arrival, pole=(0.0, 0.0, 1.0), inclination=goal.inclination)
            case Approach(within=within):
                speed = 0.0 if goal.is_rendezvous else math.inf
                arrival = passing(min(low, (radius + within) / 2), speed, within)
            case Departure():
                break
            case Touchdown():
                return parked
            case _:
                assert_never(goal)
    return arrival


def pole_of(rails: Rails, body: Centre, time: float) -> Vector:
    """The normal of a body's own orbit."""
    return orbit_normal(*rails.state(body, time, rails.parent(body)))


def _apsides(goal: OrbitTarget, low: float) -> tuple[float, float]:
    near, far = (
        band.middle if band and math.isfinite(band.middle) else None
        for band in (goal.periapsis, goal.apoapsis)
    )
    near = near or min(low, far or low)
    return near, far or near
