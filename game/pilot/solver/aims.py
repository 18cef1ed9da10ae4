"""What a manoeuvre is corrected toward, measured on the real path.

Every miss is a smooth function of the burns, in units of the most that will do.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from game.orbit.vectors import ZERO, State, Vector, cross, dot, norm, scaled, sub
from game.pilot.solver.arrival import Arrival
from game.pilot.solver.conic import Conic
from game.pilot.solver.numerics import Row
from game.sim.components import Centre
from game.sim.physics import conditions
from game.sim.physics.segments import END, START, sample
from game.sim.physics.trajectory import Trajectory

_MOST_ROWS = 30_000  # of a trial's last coast
_PUNCTUAL = 0.004  # of the span in which a pass is looked for

Gauge = Callable[[Conic], float]


class Reading(NamedTuple):
    """`tail` is the delta-v still to be spent after `time`, as far as the manoeuvre sways it."""

    misses: Row
    time: float
    tail: float = 0.0


class Aim(Protocol):
    @property
    def room(self) -> tuple[int, float]:
        """How many of the first misses may be let grow to save fuel, and to what length."""

    def read(self, path: Trajectory, since: float) -> Reading | None:
        """Measure a path whose last burn ended at `since`."""


@dataclass(frozen=True, slots=True)
class OrbitAim:
    """Gauges of the orbit around a centre, read at `when` or as the engine stops."""

    centre: Centre
    gauges: Sequence[Gauge]
    when: float = 0.0
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        time = _known_until(path, max(self.when, since))
        conic = Conic(path.rails.mu(self.centre), time, relative_state(path, self.centre, time))
        return Reading([gauge(conic) for gauge in self.gauges], time)


@dataclass(frozen=True, slots=True)
class MeetingAim:
    """Be at `offset` from a body as the last kick ends, with `drift` if `speed` is finite."""

    body: Centre
    distance: float
    speed: float = math.inf
    offset: Vector = ZERO
    drift: Vector = ZERO
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        if _known_until(path, since) < since:
            return None
        position, velocity = relative_state(path, self.body, since)
        misses = list(scaled(sub(position, self.offset), 1 / self.distance))
        if self.speed < math.inf:
            misses += scaled(sub(velocity, self.drift), 1 / self.speed)
        return Reading(misses, since)


@dataclass(frozen=True, slots=True)
class FlybyAim:
    """Pass a body as an Arrival asks, at the closest approach between two times.

    It steers the angular momentum about the body, which is near to linear in the burns, even
    through the body's centre, and which a slow approach has too. Against the clock, the pass is
    held to the time `due`: left free, it would grow cheaper and later.
    """

    arrival: Arrival
    early: float
    late: float
    room: tuple[int, float] = (0, 0.0)
    due: float = math.inf

    def read(self, path: Trajectory, since: float) -> Reading | None:
        arrival = self.arrival
        end = _known_until(path, max(self.late, since))
        time = closest_approach(path, arrival.body, min(max(self.early, since), end), end)
        state = relative_state(path, arrival.body, time)
        conic = Conic(arrival.mu, time, state)
        excess = -arrival.mu * conic.inverse_axis
        approach = conic.asymptote(leaving=False)
        pole, momentum = arrival.pole_for(approach), cross(*state)
        wanted = arrival.momentum(arrival.periapsis, excess)
        allowed = arrival.momentum(arrival.periapsis + arrival.tolerance, excess) - wanted
        misses = [dot(momentum, pole) - wanted, dot(momentum, cross(approach, pole))]
        misses = [miss / allowed for miss in misses]
        if self.due < math.inf:
            misses.append((time - self.due) / (_PUNCTUAL * (self.late - self.early)))
        return Reading(misses, min(time, self.due), arrival.cost(excess))


def relative_state(path: Trajectory, centre: Centre, time: float) -> State:
    rails = path.rails
    states = sample(rails.table, path.rows, rails.index(centre), np.array([time]))
    x, y, z, u, v, w = states[0].tolist()
    return State((x, y, z), (u, v, w))


def closest_approach(path: Trajectory, body: Centre, start: float, end: float) -> float:
    """When the path, which is known from `start` to `end`, is nearest to a body."""
    row, count = path.rails.index(body), 48
    times = [start + (end - start) * at / count for at in range(count + 1)]
    places = sample(path.rails.table, path.rows, row, np.array(times)).tolist()
    nearest = min(range(count + 1), key=lambda at: norm(places[at]))
    before, after = times[max(nearest - 1, 0)], times[min(nearest + 1, count)]
    rows = path.rows
    rows = rows[(rows[:, END] >= before) & (rows[:, START] <= after) & (rows[:, END] < math.inf)]
    return min(path.first(conditions.receding(row), rows, before), after)


def _known_until(path: Trajectory, time: float) -> float:
    """`time`, or just before the ship is wrecked or the path grows too long."""
    path.reach(time, _MOST_ROWS)
    if path.known_until == math.inf:
        return min(time, math.nextafter(float(path.rows[-1, START]), -math.inf))
    return min(time, path.known_until)
