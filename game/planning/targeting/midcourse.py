"""Mid-course correction: the change to one burn that brings a pass to where it should be."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from game.orbit import propagate
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import State, Vector, add, cross, dot, norm, scaled, sub
from game.planning.approach import known_until, relative_state
from game.planning.axes import NORMAL, PROGRADE, RADIAL, along_axis
from game.planning.numerics import Row, length
from game.planning.targeting.b_plane import Arrival, b_vector
from game.planning.targeting.constraints import FlybyConstraint
from game.planning.targeting.corrector import Iterate, TargetingProblem, descend, hit
from game.sim.components import Centre
from game.sim.physics.rails import Rails
from game.sim.physics.trajectory import Budget, Trajectory

_MOST_ROWS = 6000  # of one trial
_ROUGHLY = 0.01  # of the target's distance from its centre
_PASS_WINDOW = 0.4  # of the time of flight, either side of the arrival


def b_plane_jacobian(mu: float, state: State, coast: float, there: State) -> list[Vector]:
    """How far a unit of delta-v on each of the orbit's axes moves the B vector, on conics.

    `there` is the ship's state from the body, `coast` after it is in `state`.
    """
    nudge = 1e-6 * norm(state.velocity)
    plain = propagate(state, mu, coast)
    columns = []
    for axis in (PROGRADE, RADIAL, NORMAL):
        push = from_orbit_frame(along_axis(axis, nudge), *state)
        pushed = propagate(State(state.position, add(state.velocity, push)), mu, coast)
        moved = State(*(add(a, sub(b, c)) for a, b, c in zip(there, pushed, plain, strict=True)))
        column = scaled(sub(b_vector(moved), b_vector(there)), 1 / nudge)
        columns.append(b_vector(State(column, there.velocity)))
    return columns


def two_axis_corrections(jacobian: list[Vector], miss: Vector) -> Iterator[dict[int, float]]:
    """Delta-v by axis that moves the B vector by `miss`: normal, with prograde or with radial."""
    for axis in (PROGRADE, RADIAL):
        flat, lift = jacobian[axis], jacobian[NORMAL]
        area = cross(flat, lift)
        if (square := dot(area, area)) > 0:
            yield {
                axis: dot(cross(miss, lift), area) / square,
                NORMAL: dot(cross(flat, miss), area) / square,
            }


class Correction(NamedTuple):
    """An instant burn of `change`, on the orbit's axes, and when it brings the ship to a body.

    `stay` is the delta-v of the burn there.
    """

    time: float
    change: Vector
    arrival: float
    stay: float = 0.0

    @property
    def delta_v(self) -> float:
        return norm(self.change) + self.stay


def kicked(path: Trajectory, time: float, change: Vector, budget: Budget) -> Trajectory:
    """The coast after an instant burn of (prograde, radial, normal) on a path."""
    position, velocity = path.state(time)[1]
    velocity = add(velocity, from_orbit_frame(change, position, velocity))
    after = path.restarted(time, State(position, velocity))
    after.budget = budget
    return after


def pass_window(rails: Rails, body: Centre, shot: Correction) -> tuple[float, float]:
    """The times between which a shot's pass by a body is looked for."""
    span = _PASS_WINDOW * min(shot.arrival - shot.time, rails.period(body))
    return shot.arrival - span, shot.arrival + span


@dataclass(frozen=True, slots=True)
class Shooting:
    """The shooting method, in the real gravity. `path_after` gives the path after a burn.

    `speed` and `pace` are the scales of the burn and of its time. It may move within `burn_times`,
    and the arrival within `arrival_times`.
    """

    path_after: Callable[[float, Vector], Trajectory]
    arrival: Arrival
    speed: float
    pace: float
    burn_times: tuple[float, float]
    arrival_times: tuple[float, float] = (-math.inf, math.inf)

    def corrected(self, guess: Correction, economise: bool = False) -> Correction | None:
        """The nearest shot that arrives, or with `economise` the cheapest near it; or None."""
        flight = guess.arrival - guess.time
        scales = [0.1 * self.speed] * 3 + [self.pace, 0.1 * flight]
        origin = [*guess.change, guess.time, guess.arrival]
        limits = [(-math.inf, math.inf)] * 3 + [self.burn_times, self.arrival_times]
        bounds = [
            (min(low - x, 0.0) / scale, max(high - x, 0.0) / scale)
            for x, scale, (low, high) in zip(origin, scales, limits, strict=True)
        ]
        weights = [1.0 if low < high else 0.0 for low, high in bounds]

        def shot_at(variables: Row) -> Correction:
            x, y, z, time, end = (
                at + change * scale
                for at, change, scale in zip(origin, variables, scales, strict=True)
            )
            return Correction(time, (x, y, z), end)

        def evaluate(variables: Row, rough: bool = False) -> Iterate | None:
            shot = shot_at(variables)
            if shot.arrival <= shot.time:
                return None
            misses, _, tail = (self._rough_miss(shot), 0.0, 0.0) if rough else self._measure(shot)
            cost = (norm(shot.change) + tail) / scales[0]
            return Iterate(variables, misses, cost) if math.isfinite(length(misses)) else None

        problem = TargetingProblem(evaluate, bounds, weights)
        found = [hit(problem, start, 20)] if (start := evaluate([0.0] * 5)) else []
        if not (found and found[0].miss < 1) and (start := evaluate([0.0] * 5, rough=True)):
            near = hit(replace(problem, evaluate=partial(evaluate, rough=True)), start, 20)
            found = [hit(problem, start, 20)] if (start := evaluate(near.variables)) else []
        if economise and found and found[0].miss < 1:
            found.insert(0, descend(problem, found[0], 8)[0])
        for iterate in found:
            shot = shot_at(iterate.variables)
            _, time, stay = self._measure(shot)
            if iterate.miss < 1 and time < math.inf:
                return shot._replace(arrival=time, stay=stay)
        return None

    def _rough_miss(self, shot: Correction) -> Row:
        """On the conic from half way: smooth, however far the path is from the target."""
        path, body = self.path_after(shot.time, shot.change), self.arrival.body
        centre = path.rails.parent(body)
        time = max(known_until(path, (shot.time + shot.arrival) / 2, _MOST_ROWS), shot.time)
        if not (mu := path.rails.mu(centre)):
            return [math.inf]
        ship = propagate(relative_state(path, centre, time), mu, shot.arrival - time).position
        there = path.rails.state(body, shot.arrival, centre).position
        return [*scaled(sub(ship, there), 1 / (_ROUGHLY * norm(there)))]

    def _measure(self, shot: Correction) -> tuple[Row, float, float]:
        """The misses, the time of the pass (infinite after a wreck), and the burn to stay."""
        path, arrival = self.path_after(shot.time, shot.change), self.arrival
        if arrival.mu:
            early, late = pass_window(path.rails, arrival.body, shot)
            if known_until(path, late, _MOST_ROWS) < early:
                return [math.inf], math.inf, 0.0
            reading = FlybyConstraint(arrival, early, late).read(path, shot.time)
            # The arrival is a variable too, which ties the pass to the time that was asked for.
            lateness = (reading.time - shot.arrival) / (0.005 * (late - early))
            return [*reading.misses, lateness], reading.time, reading.tail
        # A trial that is wrecked on the way goes on along its conic, so that it can be measured.
        last = max(known_until(path, shot.arrival, _MOST_ROWS), shot.time)
        offset, drift = relative_state(path, arrival.body, last)
        if last < shot.arrival:
            primary, state = path.state(last)
            ship = propagate(state, path.rails.mu(primary), shot.arrival - last)
            offset, drift = map(sub, ship, path.rails.state(arrival.body, shot.arrival, primary))
        time = shot.arrival if last == shot.arrival else math.inf
        return [*scaled(offset, 1 / arrival.tolerance)], time, arrival.cost(dot(drift, drift))
