"""For a weak engine: one long burn as short ones, at the same place on lap after lap."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.level import Burn
from game.orbit.vectors import State, blend, norm, scaled, sub
from game.pilot.solver.situation import Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.impulse import Impulse, Kick

_ARCS = (0.45, 1.0, 2.0)  # radians of orbit that one kick may take
_MOST_KICKS = 250


class WindUp(NamedTuple):
    """Kicks of `size` toward an impulse, which take `duration` and leave a last burn to make."""

    impulse: Impulse
    size: float
    kicks: int
    duration: float
    waste: float

    def fly(self, situation: Situation, start: float) -> TrialFlight | None:
        flight, goal = situation.flight.fork(), self.impulse
        acceleration = situation.acceleration
        flight.coast_to(start)
        for _ in range(self.kicks):
            primary, state = flight.path.state(flight.now)
            if primary != situation.primary or not flight.flying:
                break
            conic = Conic(goal.mu, flight.now, state)
            time = conic.passage(goal.state.position, flight.now + self.size / acceleration / 2)
            if time == math.inf:
                break
            state = conic.at(time)
            # Long kicks lift the place a little. The orbit wanted keeps its shape.
            lift = norm(state.position) / norm(goal.state.position)
            change = sub(scaled(goal.velocity, 1 / math.sqrt(lift)), state.velocity)
            if norm(change) < self.size:
                break
            velocity = blend(state.velocity, 1.0, change, self.size / norm(change))
            step = Impulse(time, state, velocity, goal.mu)
            kick = Kick.of(step, acceleration, flight.tick, flight.now)
            for burn in kick.burns():
                flight.burn(Burn(kick.start, *burn))
            flight.cut_engine()
        return flight if len(flight.burns) > len(situation.flight.burns) else None


def waste(impulse: Impulse, acceleration: float) -> float:
    """Roughly the share of a burn's delta-v that is lost by its taking time."""
    arc = impulse.size / acceleration / impulse.pace
    return arc * arc / (40 + 2 * arc * arc)


def wind_ups(situation: Situation, impulse: Impulse, ceiling: float) -> Iterator[WindUp]:
    """Ways to split a burn that is too long, the cheapest first. No lap goes above `ceiling`."""
    if situation.lasts < math.inf:
        return
    position, before = impulse.state
    for arc in _ARCS:
        parts = math.ceil(impulse.size / (arc * impulse.pace * situation.acceleration))
        if not 2 <= parts <= _MOST_KICKS:
            continue
        count, duration = 0, 0.0
        for part in range(1, parts):
            velocity = blend(before, 1.0, impulse.change, part / parts)
            lap = Conic(impulse.mu, 0.0, State(position, velocity))
            if lap.apoapsis > max(ceiling, situation.conic.apoapsis):
                break
            count, duration = part, duration + lap.period
        if count:
            share = count / parts
            rest = Impulse(
                0.0,
                State(position, blend(before, 1.0, impulse.change, share)),
                impulse.velocity,
                impulse.mu,
            )
            lost = share * arc * arc / 40 + (1 - share) * waste(rest, situation.acceleration)
            yield WindUp(impulse, impulse.size / parts, count, duration, lost)
