"""Finds a start from which one burn along the ship's path meets a body on any conic."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.level.importers import pacing
from game.orbit import Elements, State, circular_velocity, elements_of, propagate, sol
from game.orbit.vectors import norm
from game.planning.numerics import bisect
from game.sim.components import Centre
from game.sim.physics.rails import Rails

WITHIN = 0.015  # How near counts as reached, as a share of the distance from the primary.

_SOLAR_STARTS = (1.0, 1.3, 0.7, 1.8, 0.5, 0.2)  # AU
_LOW_STARTS = (1.05, 1.2, 1.6, 3.0, 6.0)  # radii of the primary
_SAMPLES = 400
_HALVINGS = 50


@dataclass(frozen=True, slots=True)
class Intercept:
    """From the circle `start`, a `burn` after `wait` meets the body a `coast` later.

    It is then `distance` from the primary, and passes at the speed `closing`.
    """

    start: Elements
    wait: float
    burn: float
    coast: float
    distance: float
    closing: float


def find_transfer(rails: Rails, primary: Centre, time: float, target: State) -> Intercept | None:
    """In the target's own plane. `target` is relative to `primary`, at the rails' `time`."""
    mu, surface = rails.mu(primary), rails.radius(primary)
    for radius, wait in _starts(rails, primary):
        transfer = _tangential(mu, radius, wait, target)
        if (
            transfer.distance * (1 - WITHIN) > surface
            and abs(transfer.distance - radius) > 4 * WITHIN * transfer.distance
            and _is_undisturbed(rails, primary, time, transfer, target)
        ):
            return transfer
    return None


def _starts(rails: Rails, primary: Centre) -> Iterator[tuple[float, float]]:
    """Radii to start from, each with a wait, the likeliest first."""
    if rails.parent(primary) is None:
        radii = [share * sol.AU for share in _SOLAR_STARTS]
    else:
        radii = [share * rails.radius(primary) for share in _LOW_STARTS]
    for patience in (1, 1.5, 2, 3, 4, 5):
        for radius in radii:
            if radius < rails.soi(primary) / 2:
                scale = pacing.time_scale_for(radius, rails.mu(primary))
                yield radius, patience * pacing.WAIT * scale


def _tangential(mu: float, radius: float, wait: float, target: State) -> Intercept:
    """Half an ellipse, as Hohmann's; or a shorter and faster arc after a body that is leaving."""
    orbit = elements_of(target, mu)

    def half_lap(coast: float) -> float:
        axis = (radius + norm(propagate(target, mu, wait + coast).position)) / 2
        return math.pi * axis * math.sqrt(axis / mu)

    # No coast is worth more than twice the half lap out to where the body is now.
    longest = 2 * half_lap(0)
    tried = (longest * step / 64 for step in range(1, 65))
    late = next((coast for coast in tried if coast >= half_lap(coast)), None)
    if late is None:
        coast = longest / 2
    else:
        coast = bisect(lambda t: t >= half_lap(t), late, late - longest / 64, _HALVINGS)
    there = propagate(target, mu, wait + coast)
    distance, circular = norm(there.position), circular_velocity(mu, radius)
    speed = circular * math.sqrt(2 * distance / (radius + distance))

    def arrival(speed: float) -> State:
        return propagate(State((radius, 0, 0), (0, speed, 0)), mu, coast)

    if late is None:
        fastest = 2 * (speed + distance / coast)
        speed = bisect(lambda v: norm(arrival(v).position) >= distance, fastest, speed, _HALVINGS)
    (x, y, _), velocity = arrival(speed)
    ascending, summit = Elements(1, 0, orbit.inclination, orbit.node).state(1)
    latitude = math.atan2(np.dot(there.position, summit), np.dot(there.position, ascending))
    departure = latitude - math.atan2(y, x)  # Both are angles from the node.
    theirs = complex(np.dot(there.velocity, ascending), np.dot(there.velocity, summit))
    closing = abs(theirs - complex(*velocity[:2]) * cmath.rect(1, departure))
    phase = (departure - wait * circular / radius) % math.tau
    start = Elements(radius, 0, orbit.inclination, orbit.node, 0, phase)
    return Intercept(start, wait, speed - circular, coast, distance, closing)


def _is_undisturbed(
    rails: Rails, primary: Centre, time: float, transfer: Intercept, target: State
) -> bool:
    """Whether a ship that waits is left alone: by the target, and by any planet or moon."""
    mu = rails.mu(primary)
    lap = transfer.start.period(mu)
    times = np.linspace(0, transfer.wait + min(transfer.coast, lap), _SAMPLES)
    ship = np.array([transfer.start.at_time(mu, t).position for t in times])
    theirs = np.array([propagate(target, mu, t).position for t in times])
    if np.linalg.norm(ship - theirs, axis=1).min() < 2 * WITHIN * transfer.distance:
        return False
    for other in (centre for centre in rails.centres if rails.parent(centre) == primary):
        track = rails.track(other, time + times, primary)[:, :3]
        berth = min(10 * rails.soi(other), 0.3 * float(np.linalg.norm(track[0])))
        if np.linalg.norm(ship - track, axis=1).min() < berth:
            return False
    return True
