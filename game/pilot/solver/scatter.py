"""For where conics are no guide: many single burns, tried on the real path."""

import math
from collections.abc import Iterator

from game.level import Burn
from game.orbit import exact
from game.orbit.vectors import ZERO, Vector, norm, scaled
from game.pilot.solver.situation import Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.approach import closest_approach, known_until, relative_state
from game.planning.conic import pace
from game.planning.numerics import Row, nelder_mead
from game.planning.style import SearchStyle
from game.sim.mission.targets import Approach

_HEADINGS = 12
_SIZES = (0.04, 0.1, 0.2, 0.35, 0.55, 0.8)  # of the fuel left
_WAITS = (0.0, 0.25, 0.5, 0.75)  # of a lap
_POLISHED, _FLOWN = 4, 2
_MOST_ROWS = 250  # of one trial
_TRIAL_WORK = 350  # beyond its steps, in the units of a Budget
_LAPS = 1.5  # for which a trial is followed: the ship's, or thirds of its slowest target's
_THRIFT = 3.0  # the miss that a whole tank is worth
_AIMED = 0.8  # of an objective's distance


def scattered(start: TrialFlight) -> Iterator[TrialFlight]:
    """Flights after one burn that brings the ship near the next objectives, the best first."""
    situation = Situation(start, SearchStyle())
    goals: list[Approach] = []
    for goal in situation.goals[:3]:
        if not isinstance(goal, Approach) or (goals and goals[-1].is_rendezvous):
            break
        goals.append(goal)
    fuel, conic, rails = start.tank - start.need, situation.conic, situation.rails
    if not goals or not 0 < fuel < math.inf or situation.acceleration <= 0:
        return
    lap = math.tau * pace(conic.state, conic.mu)
    periods = [rails.period(goal.centre) for goal in goals]
    span = _LAPS * max([lap, *(period / 3 for period in periods if period < math.inf)])

    def burn_of(choice: Row) -> tuple[float, Vector]:
        return situation.now + abs(choice[2]) * lap, (choice[0] * fuel, choice[1] * fuel, 0.0)

    def cost(choice: Row) -> float:
        time, change = burn_of(choice)
        if norm(change) > fuel or time >= min(situation.lasts, situation.deadline):
            return math.inf
        missed, stay = _shortfall(situation, goals, time, change, span)
        return missed + _THRIFT * (norm(change) + stay) / fuel

    choices = [
        [size * cosine, size * sine, wait]
        for wait in _WAITS
        for sine, cosine in (exact.sincos(math.tau * at / _HEADINGS) for at in range(_HEADINGS))
        for size in _SIZES
    ]
    polished = []
    for _, choice in sorted((cost(choice), choice) for choice in choices)[:_POLISHED]:
        choice = nelder_mead(cost, choice, [0.03, 0.03, 0.03], 50)
        polished.append((cost(choice), choice))
    for _, choice in sorted(polished)[:_FLOWN]:
        time, change = burn_of(choice)
        flight = start.fork()
        flight.burn(Burn(time, *change))
        flight.cut_engine()
        if flight.flying:  # Unless the burn meets an objective, it only wastes the search's time.
            flight = flight.coasted_to_goal(time + span) or start
        if flight is not start:
            yield flight


def _shortfall(
    situation: Situation, goals: list[Approach], time: float, change: Vector, span: float
) -> tuple[float, float]:
    """By how much the goals are missed, and the burn to stop at the last if it is a rendezvous.

    A miss is the logarithm of a ratio of distances, and each counts twice the next.
    """
    flight, acceleration = situation.flight, situation.acceleration
    flight.world.budget.spend(_TRIAL_WORK)
    path = flight.path.fork(situation.now)
    path.fly_to(time)
    if size := norm(change):
        path.steer(time, scaled(change, acceleration / size))
        time += size / acceleration
        path.fly_to(time)
        path.steer(time, ZERO)
    if path.wrecked:
        return math.inf, 0.0
    end = known_until(path, min(time + span, situation.deadline), _MOST_ROWS)
    total = 0.0
    for at, goal in enumerate(goals):
        time = closest_approach(path, goal.centre, time, max(end, time))
        distance, speed = map(norm, relative_state(path, goal.centre, time))
        wreck = path.known_until == math.inf and time >= end and at < len(situation.goals) - 1
        total = 2 * total + exact.log(max(distance / (_AIMED * goal.within), 1.0)) + wreck
    return total, max(speed - goal.speed, 0.0)
