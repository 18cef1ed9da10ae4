"""What lies along a path besides its apsides: the closest approach, and where planes cross."""

import math
from dataclasses import dataclass
from typing import Literal

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.vectors import Vector, cross, dot, norm, scaled, sub
from game.pilot.computer.targets import pole_of
from game.sim.components import Centre
from game.sim.forecast import Forecast, Leg
from game.sim.physics import conditions

_NEAR = 0.5  # of the target's distance from what it circles: a wider pass is no approach
_FLAT = math.radians(0.1)  # planes that differ by less have no nodes worth showing
_MOST_PASSES = 6  # looked at on one leg
_UP: Vector = (0.0, 0.0, 1.0)


@dataclass(frozen=True, slots=True)
class Approach:
    """`position` is the ship's, relative to `primary`. `speed` is relative to `body`."""

    body: Centre
    time: float
    primary: Centre | None
    position: Vector
    distance: float
    speed: float


@dataclass(frozen=True, slots=True)
class Crossing:
    """An ascending or descending node, with the angle between the two planes."""

    kind: Literal["ascending", "descending"]
    time: float
    primary: Centre | None
    position: Vector
    tilt: float


def closest_approach(forecast: Forecast, body: Centre) -> Approach | None:
    """The nearest pass, unless it is too wide to aim from. An impact is a pass."""
    passes = []
    for leg in forecast.legs:
        time = leg.start
        for _ in range(_MOST_PASSES):
            time = leg.turning_point(body, True, time)
            if time == math.inf:
                break
            passes.append(_approach(leg, body, time))
            time += (leg.end - leg.start) * 1e-6
        if leg.ending == "impact" and leg.primary == body:
            passes.append(_approach(leg, body, leg.end))
    best = min(passes, key=lambda found: found.distance, default=None)
    if best is None:
        return None
    rails = forecast.legs[0].path.rails
    lap = norm(rails.state(body, best.time, rails.parent(body)).position)
    return best if best.distance < _NEAR * lap else None


def _approach(leg: Leg, body: Centre, time: float) -> Approach:
    ship, other = leg.state(time), leg.path.rails.state(body, time, leg.primary)
    distance, speed = (norm(sub(ours, theirs)) for ours, theirs in zip(ship, other, strict=True))
    return Approach(body, time, leg.primary, ship.position, distance, speed)


def crossings(forecast: Forecast, target: Centre | None) -> list[Crossing]:
    """With the target's plane, on the first leg beside it; with no target, the reference plane."""
    for leg in forecast.legs:
        if target is None:
            return _crossings(leg, _UP)
        if leg.path.rails.parent(target) == leg.primary:
            return _crossings(leg, pole_of(leg.path.rails, target, leg.start))
    return []


def _crossings(leg: Leg, pole: Vector) -> list[Crossing]:
    def tilt_at(time: float) -> float:
        ours = orbit_normal(*leg.state(time))
        return exact.atan2(norm(cross(ours, pole)), dot(ours, pole))

    if not _FLAT < tilt_at(leg.start) < math.pi - _FLAT:
        return []
    row, time, found = leg.path.rails.index(leg.primary), leg.start, []
    start = leg.state(time)
    above = (dot(start.position, pole) or dot(start.velocity, pole)) > 0
    for _ in range(2):
        beyond = conditions.below_plane(row, scaled(pole, 1.0 if above else -1.0))
        time = leg.path.first(beyond, leg.rows, time + (leg.end - leg.start) * 1e-9)
        if time >= leg.end:
            break
        position = leg.state(time).position
        found.append(
            Crossing(
                "descending" if above else "ascending", time, leg.primary, position, tilt_at(time)
            )
        )
        above = not above
    return found
