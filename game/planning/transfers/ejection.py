"""Ejection: leaving one sphere of influence, or several nested ones, with velocity to spare."""

import math
from collections.abc import Sequence

from game.orbit import exact
from game.orbit.vectors import State, Vector, dot, norm, sub, unit
from game.planning.conic import Conic
from game.planning.impulse import Impulse
from game.planning.numerics import golden_section
from game.planning.transfers.hyperbola import ejection_velocity

_SAMPLES = 16


def ejection_angle(mu: float, periapsis: float, excess: float) -> float:
    """acos(-1 / e): how far round from the burn at its periapsis a hyperbola's asymptote lies."""
    return exact.acos(-1 / (1 + periapsis * excess * excess / mu))


class Ejection:
    """Out of nested spheres. `orbits` are the ship's, its primary's, and so on outward.

    A hyperbola keeps above the one of `floors` that goes with its orbit. The ship's orbit `lasts`
    until a time. An `excess` is the velocity wanted from the outermost body, once clear of it.
    """

    def __init__(self, orbits: Sequence[Conic], floors: Sequence[float], lasts: float) -> None:
        self.orbits, self.now, self.lasts, self._floors = orbits, orbits[0].time, lasts, floors
        self._places = [self._usable(level) for level in range(len(orbits))]

    @property
    def lap(self) -> float:
        """How long it may be until the right place to burn comes round."""
        slowest = max(orbit.period for orbit in self.orbits)
        return min(slowest, self.lasts - self.now)

    def cost(self, excess: Vector) -> float:
        """The delta-v, if the burn may be made anywhere on the orbit."""
        for level in reversed(range(len(self.orbits))):
            if level == 0 and self.orbits[0].eccentricity < 0.05:
                return _cost_from_circle(self.orbits[0], excess)
            state, velocity = self._best_place(level, excess, 6)
            excess = sub(velocity, state.velocity)
        return norm(excess)

    def impulse(self, excess: Vector, time: float, lead: float) -> Impulse:
        """The burn nearest to `time`, and if it can be, at least `lead` from now."""
        for level in reversed(range(len(self.orbits))):
            orbit = self.orbits[level]
            state, velocity = self._best_place(level, excess, 16)
            since = self.now
            if orbit.period < math.inf and (level or self.lasts == math.inf):
                since = max(since + lead, time - orbit.period / 2)
            time = orbit.passage(state.position, since)
            time = self.now if time == math.inf else time
            excess = sub(velocity, state.velocity)
        return Impulse(time, state, velocity, orbit.mu)

    def _usable(self, level: int) -> list[tuple[float, State]]:
        """Places on an orbit, with their anomalies, that come while it lasts."""
        orbit = self.orbits[level]
        places = [(orbit.anomaly_of(orbit.state.position), orbit.state)]
        for at in range(_SAMPLES):
            anomaly = math.tau * at / _SAMPLES
            state = orbit.state_at(anomaly)
            if state and (level or orbit.time_at(anomaly, self.now) < self.lasts):
                places.append((anomaly, state))
        return places

    def _best_place(self, level: int, excess: Vector, steps: int) -> tuple[State, Vector]:
        orbit, floor = self.orbits[level], self._floors[level]
        ending = level == 0 and self.lasts < math.inf

        def cost(state: State | None) -> float:
            return ejection_velocity(orbit.mu, *state, excess, floor)[0] if state else math.inf

        anomaly, state = min(self._places[level], key=lambda place: cost(place[1]))
        gap = math.tau / _SAMPLES
        anomaly = golden_section(
            lambda x: cost(orbit.state_at(x)), anomaly - gap, anomaly + gap, steps
        )
        finer = orbit.state_at(anomaly)
        comes = not ending or orbit.time_at(anomaly, self.now) < self.lasts
        if finer and comes and cost(finer) < cost(state):
            state = finer
        return state, ejection_velocity(orbit.mu, *state, excess, floor)[1]


def _cost_from_circle(orbit: Conic, excess: Vector) -> float:
    """One burn at the periapsis of the hyperbola, which also tilts the plane toward its end."""
    r, square = orbit.semi_latus, dot(excess, excess)
    before, after = math.sqrt(orbit.mu / r), math.sqrt(square + 2 * orbit.mu / r)
    cosine = 1 / (1 + r * square / orbit.mu)
    lift = dot(unit(excess), orbit.pole)
    # The burn may move off the periapsis, so the lever is never as short as a parabola's.
    tilt = lift * lift / max(1 - cosine * cosine, 0.5 * abs(lift), 1e-12)
    level = math.sqrt(max(1 - tilt, 0.0))
    return math.sqrt(before * before + after * after - 2 * before * after * level)
