"""Leaving one sphere of influence, or several nested ones, with a given velocity to spare."""

import itertools
import math
from collections.abc import Sequence

from game.orbit.vectors import State, Vector, blend, dot, norm, sub, unit
from game.pilot.solver.conic import Conic
from game.pilot.solver.impulse import Impulse
from game.pilot.solver.numerics import least_between
from game.pilot.solver.situation import Situation
from game.sim.components import Centre

_SAMPLES = 16


class Departure:
    """From the ship's orbit out of the spheres of `bodies`, the innermost first.

    An `excess` is the velocity wanted relative to the outermost, once well clear of it.
    """

    def __init__(self, situation: Situation, bodies: Sequence[Centre]) -> None:
        self.situation, self.bodies = situation, bodies
        self.orbits = [situation.conic] + [
            situation.orbit_of(inner, outer, situation.now)
            for inner, outer in itertools.pairwise(bodies)
        ]
        self._floors = [situation.floor(body) for body in bodies]
        self._places = [self._usable(level) for level in range(len(bodies))]

    @property
    def lap(self) -> float:
        """How long it may be until the right place to burn comes round."""
        slowest = max(orbit.period for orbit in self.orbits)
        return min(slowest, self.situation.lasts - self.situation.now)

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
        situation = self.situation
        for level in reversed(range(len(self.orbits))):
            orbit = self.orbits[level]
            state, velocity = self._best_place(level, excess, 16)
            since = situation.now
            if orbit.period < math.inf and (level or situation.lasts == math.inf):
                since = max(since + lead, time - orbit.period / 2)
            time = orbit.passage(state.position, since)
            time = situation.now if time == math.inf else time
            excess = sub(velocity, state.velocity)
        return Impulse(time, state, velocity, orbit.mu)

    def _usable(self, level: int) -> list[tuple[float, State]]:
        """Places on an orbit, with their anomalies, that come while it lasts."""
        orbit, situation = self.orbits[level], self.situation
        places = [(orbit.anomaly_of(orbit.state.position), orbit.state)]
        for at in range(_SAMPLES):
            anomaly = math.tau * at / _SAMPLES
            state = orbit.state_at(anomaly)
            if state and (level or orbit.time_at(anomaly, situation.now) < situation.lasts):
                places.append((anomaly, state))
        return places

    def _best_place(self, level: int, excess: Vector, steps: int) -> tuple[State, Vector]:
        orbit, floor = self.orbits[level], self._floors[level]
        ending = level == 0 and self.situation.lasts < math.inf

        def cost(state: State | None) -> float:
            return _cheapest(orbit, state, excess, floor)[0] if state else math.inf

        anomaly, state = min(self._places[level], key=lambda place: cost(place[1]))
        gap = math.tau / _SAMPLES
        anomaly = least_between(
            lambda x: cost(orbit.state_at(x)), anomaly - gap, anomaly + gap, steps
        )
        finer = orbit.state_at(anomaly)
        comes = not ending or orbit.time_at(anomaly, self.situation.now) < self.situation.lasts
        if finer and comes and cost(finer) < cost(state):
            state = finer
        return state, _cheapest(orbit, state, excess, floor)[1]


def _cheapest(orbit: Conic, state: State, excess: Vector, floor: float) -> tuple[float, Vector]:
    """Battin's velocities that lead from a place to an asymptote, either way round."""
    r, outward, speed = norm(state.position), unit(state.position), max(norm(excess), 1e-30)
    away = unit(excess)
    root = math.sqrt(speed * speed / 4 + orbit.mu / (r * max(1 + dot(outward, away), 1e-12)))
    found = []
    for side in (root, -root):
        velocity = blend(away, side + speed / 2, outward, side - speed / 2)
        cost, climb = norm(sub(velocity, state.velocity)), dot(velocity, outward)
        if climb < 0:  # Its periapsis lies ahead, and must be clear.
            momentum = r * r * (dot(velocity, velocity) - climb * climb)
            lowest = floor * floor * (speed * speed + 2 * orbit.mu / floor)
            cost += 10 * norm(velocity) * max(1 - momentum / lowest, 0.0)
        found.append((cost, velocity))
    return min(found)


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
