"""Closest approach: when a path is nearest to a body, and how it passes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.orbit.vectors import State, Vector, dot, norm
from game.planning.numerics import golden_section
from game.sim.components import Centre
from game.sim.forecast import Forecast, Leg, MarkerKind
from game.sim.physics import conditions
from game.sim.physics.ephemeris import PACE
from game.sim.physics.segments import AIR, END, MEDIUM, START, sample
from game.sim.physics.trajectory import Trajectory
from game.sim.readout import Readout

_LOOK_ROWS = 256  # between two looks at whether air has stopped the ship
_SINKING = 0.1  # of the circular speed
_MOST_STRIDES = 5000  # paces of the body, over which the exact search is quick
_SAMPLES = 400
_MOST_PASSES = 400  # looked at in one search


@dataclass(frozen=True, slots=True)
class Encounter:
    """A pass by `body`. `position` is the ship's from `primary`; `speed` is relative to `body`."""

    body: Centre
    time: float
    primary: Centre | None
    position: Vector
    distance: float
    speed: float

    @classmethod
    def on(cls, path: Trajectory, body: Centre, time: float) -> "Encounter":
        primary, ship = path.state(time)
        offset, drift = relative_state(path, body, time)
        return cls(body, time, primary, ship.position, norm(offset), norm(drift))


def relative_state(path: Trajectory, centre: Centre | None, time: float) -> State:
    """The ship's state from any body, at a time that the path knows."""
    rails = path.rails
    states = sample(rails.table, path.rows, rails.index(centre), np.array([time]))
    x, y, z, u, v, w = states[0].tolist()
    return State((x, y, z), (u, v, w))


def passes(path: Trajectory, body: Centre, start: float, end: float) -> Iterator[float]:
    """The times between two at which the range to a body stops falling."""
    row, rows, time = path.rails.index(body), path.rows, start
    if end - start > _MOST_STRIDES * path.rails.table[row, PACE]:
        yield from _sampled_passes(path, body, start, end)
        return
    rows = rows[(rows[:, END] >= start) & (rows[:, START] <= end) & (rows[:, END] < math.inf)]
    for _ in range(_MOST_PASSES):
        for condition in (conditions.closing(row), conditions.receding(row)):
            # The small step leaves the turning point that the search stands on.
            time = path.first(condition, rows, time + (end - start) * 1e-9)
            if time >= end:
                return
        yield time


def _sampled_passes(path: Trajectory, body: Centre, start: float, end: float) -> list[float]:
    """The nearest few, for a span far too long to search at the pace of the body's periapsis."""
    times = np.linspace(start, math.nextafter(end, start), _SAMPLES)
    places = sample(path.rails.table, path.rows, path.rails.index(body), times).tolist()
    apart = [norm(place) for place in places]
    dips = [at for at in range(1, _SAMPLES - 1) if apart[at - 1] > apart[at] <= apart[at + 1]]

    def distance(time: float) -> float:
        return norm(relative_state(path, body, time).position)

    nearest = sorted(sorted(dips, key=apart.__getitem__)[:3])
    return [
        golden_section(distance, float(times[at - 1]), float(times[at + 1]), 50) for at in nearest
    ]


def closest_approach(path: Trajectory, body: Centre, start: float, end: float) -> float:
    """When the path, which is known from `start` to `end`, is nearest to a body."""
    times = [*passes(path, body, start, end), start, end]
    places = sample(path.rails.table, path.rows, path.rails.index(body), np.array(times)).tolist()
    return times[min(range(len(times)), key=lambda at: norm(places[at]))]


def closest_on_leg(leg: Leg, body: Centre) -> float:
    """When a leg of a forecast is nearest to a body. Its very end belongs to the next leg."""
    return closest_approach(leg.path, body, leg.start, math.nextafter(leg.end, -math.inf))


def closest_encounter(forecast: Forecast, body: Centre) -> Encounter | None:
    """The nearest of the passes along a forecast. An impact on the body is a pass."""
    found = []
    for leg in forecast.legs:
        times = [*passes(leg.path, body, leg.start, leg.end)]
        if leg.final and leg.primary == body:
            times.append(math.nextafter(leg.end, -math.inf))
        found += [Encounter.on(leg.path, body, time) for time in times]
    return min(found, key=lambda encounter: encounter.distance, default=None)


def known_until(path: Trajectory, time: float, most_rows: int = 30_000) -> float:
    """Compute a path to `time`. Returns that, or just before a wreck or the last row allowed.

    It also stops once air has brought the ship to a slow sink, which takes very many steps.
    """
    rows = _LOOK_ROWS if path.hull.drag else most_rows
    path.reach(time, min(rows, most_rows))
    while rows < most_rows and path.known_until <= time and not _ends_sinking(path):
        path.reach(time, min(rows := rows + _LOOK_ROWS, most_rows))
    if path.known_until == math.inf:
        return min(time, math.nextafter(float(path.rows[-1, START]), -math.inf))
    return min(time, path.known_until)


def _ends_sinking(path: Trajectory) -> bool:
    primary, (position, velocity) = path.state(math.nextafter(path.known_until, -math.inf))
    slow = dot(velocity, velocity) * norm(position) < _SINKING * _SINKING * path.rails.mu(primary)
    return slow and dot(position, velocity) < 0 and bool(path.ahead[-1, MEDIUM] == AIR)


class Countdowns(NamedTuple):
    """Mission time until each event around the present primary; infinite if it does not come."""

    to_periapsis: float
    to_apoapsis: float
    to_leave: float


def countdowns(readout: Readout) -> Countdowns:
    """From the predicted path. The conic answers only where that stops short of a whole lap."""
    orbit, legs = readout.orbit, readout.forecast.legs
    if not legs:
        return Countdowns(math.inf, math.inf, math.inf)
    leg, markers = legs[0], reversed(readout.forecast.markers)
    waits = {marker.kind: marker.time - readout.time for marker in markers if marker.leg == 0}
    sphere = readout.path.rails.soi(readout.primary)
    goes_on = leg.ending is None and not orbit.circular
    if goes_on and orbit.apoapsis < sphere:
        waits.setdefault("apoapsis", orbit.to_apoapsis)
    if goes_on and (orbit.apoapsis < sphere or orbit.to_periapsis <= orbit.to_apoapsis):
        waits.setdefault("periapsis", orbit.to_periapsis)
    kinds: tuple[MarkerKind, ...] = ("periapsis", "apoapsis", "leave")
    return Countdowns(*(waits.get(kind, math.inf) for kind in kinds))


def periapsis_ahead(readout: Readout) -> float:
    """From the centre. In a flyby it is the predicted path's, and not the conic's."""
    passing = readout.orbit.apoapsis >= readout.path.rails.soi(readout.primary)
    for marker in readout.forecast.markers if passing else ():
        if (marker.kind, marker.leg) == ("periapsis", 0):
            return norm(marker.position)
    return readout.orbit.periapsis
