"""What a manoeuvre is corrected toward, measured on the real path.

Every miss is a smooth function of the burns, in units of the most that will do.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from game.orbit.frames import orbit_normal
from game.orbit.vectors import ZERO, Vector, norm, scaled, sub, unit
from game.planning.approach import closest_approach, known_until, relative_state
from game.planning.conic import Conic, rejection
from game.planning.numerics import Row
from game.planning.targeting.b_plane import Arrival
from game.planning.transfers.arcs import lambert_arc
from game.sim.components import Centre
from game.sim.mission.targets import Band
from game.sim.physics.trajectory import Trajectory

_ON_COURSE = 2e-4  # of the ship's speed
_PUNCTUAL = 0.004  # of the span in which a pass is looked for

Gauge = Callable[[Conic], float]


class Reading(NamedTuple):
    """`tail` is the part of the delta-v after `time` that depends on the manoeuvre."""

    misses: Row
    time: float
    tail: float = 0.0


class Constraint(Protocol):
    @property
    def room(self) -> tuple[int, float]:
        """How many of the first misses may be let grow to save fuel, and to what length."""

    def read(self, path: Trajectory, since: float) -> Reading | None:
        """Measure a path whose last burn ended at `since`."""


@dataclass(frozen=True, slots=True)
class OrbitConstraint:
    """Gauges of the orbit around a centre, read at `when` or as the engine stops.

    With some `leeway`, they are read at the lowest point within that much of `when`.
    """

    centre: Centre
    gauges: Sequence[Gauge]
    when: float = 0.0
    leeway: float = 0.0
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        time = known_until(path, max(self.when + self.leeway, since))
        if self.leeway and (early := max(self.when - self.leeway, since)) < time:
            time = closest_approach(path, self.centre, early, time)
        conic = Conic(path.rails.mu(self.centre), time, relative_state(path, self.centre, time))
        return Reading([gauge(conic) for gauge in self.gauges], time)


@dataclass(frozen=True, slots=True)
class MeetingConstraint:
    """Be at `offset` from a body as the last kick ends, with `drift` if `speed` is finite."""

    body: Centre
    distance: float
    speed: float = math.inf
    offset: Vector = ZERO
    drift: Vector = ZERO
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        if known_until(path, since) < since:
            return None
        position, velocity = relative_state(path, self.body, since)
        misses = list(scaled(sub(position, self.offset), 1 / self.distance))
        if self.speed < math.inf:
            misses += scaled(sub(velocity, self.drift), 1 / self.speed)
        return Reading(misses, since)


@dataclass(frozen=True, slots=True)
class FlybyConstraint:
    """Pass a body as an Arrival asks, at the closest approach between two times.

    Against the clock, the pass is held to the time `due`: left free, it would grow cheaper and
    later.
    """

    arrival: Arrival
    early: float
    late: float
    room: tuple[int, float] = (0, 0.0)
    due: float = math.inf

    def read(self, path: Trajectory, since: float) -> Reading:
        arrival = self.arrival
        end = known_until(path, max(self.late, since))
        time = closest_approach(path, arrival.body, min(max(self.early, since), end), end)
        misses, c3 = arrival.misses(relative_state(path, arrival.body, time))
        if self.due < math.inf:
            misses.append((time - self.due) / (_PUNCTUAL * (self.late - self.early)))
        return Reading(misses, min(time, self.due), arrival.cost(c3))


@dataclass(frozen=True, slots=True)
class AssistConstraint:
    """Pass `body` at a distance within `heights`, and meet another constraint after that."""

    body: Centre
    heights: Band
    then: Constraint
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        if (reading := self.then.read(path, since)) is None or reading.time <= since:
            return None
        time = closest_approach(path, self.body, since, reading.time)
        passed = self.heights.holds(norm(relative_state(path, self.body, time).position))
        return reading._replace(time=time) if passed else None


@dataclass(frozen=True, slots=True)
class CourseConstraint:
    """Be on course at `when` for `target`, which circles `centre` and is met near `arrival`.

    The miss is the velocity still to be gained, less what only moves the time of arrival.
    """

    centre: Centre
    target: Centre
    when: float
    arrival: float
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        if known_until(path, self.when) < self.when:
            return None
        rails, state = path.rails, relative_state(path, self.centre, self.when)
        wanted = []
        for end in (self.arrival, self.arrival + 1e-3 * (self.arrival - self.when)):
            there = rails.state(self.target, end, self.centre).position
            pole, mu = orbit_normal(*state), rails.mu(self.centre)
            if (arc := lambert_arc(mu, pole, state.position, there, end - self.when)) is None:
                return None
            wanted.append(arc[0])
        gap = rejection(sub(wanted[0], state.velocity), unit(sub(wanted[1], wanted[0])))
        return Reading([*scaled(gap, 1 / (_ON_COURSE * norm(state.velocity)))], self.when)
