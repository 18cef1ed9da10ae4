"""What lies along a path besides its apsides: the closest approach, and where planes cross."""

import math
from dataclasses import dataclass
from typing import Literal

from game.orbit.frames import orbit_normal
from game.orbit.vectors import Vector, dot, norm, scaled
from game.pilot.computer.targets import pole_of
from game.planning.approach import Encounter, closest_encounter
from game.planning.conic import angle_between
from game.sim.components import Centre
from game.sim.forecast import Forecast, Leg, forecast_of
from game.sim.physics import conditions

_NEAR = 0.5  # of the target's distance from what it circles: a wider pass is no approach
_FLAT = math.radians(0.1)  # planes that differ by less have no nodes worth showing
_INTERCEPT = 0.01  # of the same: a pass that is worth marking laps ahead
_LAPS_AHEAD = 16
_UP: Vector = (0.0, 0.0, 1.0)


@dataclass(frozen=True, slots=True)
class Crossing:
    """An ascending or descending node, with the angle between the two planes."""

    kind: Literal["ascending", "descending"]
    time: float
    primary: Centre | None
    position: Vector
    tilt: float


def next_encounter(forecast: Forecast, body: Centre) -> Encounter | None:
    """The nearest pass, unless it is too wide to aim from. An impact is a pass."""
    best = closest_encounter(forecast, body)
    return best if best and best.distance < _NEAR * _orbit_radius(forecast, best) else None


def later_intercept(forecast: Forecast, body: Centre) -> Encounter | None:
    """A pass beyond the end of a forecast that is all but a hit, and much nearer than any on it."""
    if not forecast.legs or forecast.legs[-1].final:
        return None
    if any(leg.primary == body for leg in forecast.legs):
        return None  # The encounter that is on screen comes first.
    first, last = forecast.legs[0], forecast.legs[-1]
    until = last.end + _LAPS_AHEAD * (last.end - last.start)
    best = closest_encounter(forecast_of(first.path.fork(first.start), first.start, 1, until), body)
    if best is None or best.time <= last.end:
        return None
    near = closest_encounter(forecast, body)
    bar = max(_INTERCEPT * _orbit_radius(forecast, best), first.path.rails.soi(body))
    return best if best.distance < min(bar, near.distance / 3 if near else math.inf) else None


def next_pass(forecast: Forecast, body: Centre) -> Encounter | None:
    """The pass that the map marks: at a body that the ship circles, its periapsis."""
    for number, leg in enumerate(forecast.legs):
        marked = (m for m in forecast.markers if m.leg == number and m.kind == "periapsis")
        if leg.primary == body and (marker := next(marked, None)):
            return Encounter.on(leg.path, body, marker.time)
        if leg.primary == body and leg.final:
            return closest_encounter(forecast, body)
    if forecast.legs and forecast.legs[0].primary == body and forecast.legs[0].ending is None:
        return None
    return later_intercept(forecast, body) or next_encounter(forecast, body)


def _orbit_radius(forecast: Forecast, encounter: Encounter) -> float:
    rails, body = forecast.legs[0].path.rails, encounter.body
    return norm(rails.state(body, encounter.time, rails.parent(body)).position)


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
        return angle_between(orbit_normal(*leg.state(time)), pole)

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
