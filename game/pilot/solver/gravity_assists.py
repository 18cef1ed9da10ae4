"""Moves that aim a flyby so that it throws the ship on toward the objectives after it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from game.orbit.vectors import Vector, dot, norm
from game.pilot.solver.goals import arrivals_for, is_flyby
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.transfers import TransferAttempt, fly_transfer
from game.planning.bodies import hosts
from game.planning.conic import Conic
from game.planning.costs import apsis_change_cost, hyperbolic_speed, two_burn_cost
from game.planning.targeting.b_plane import Arrival
from game.planning.targeting.constraints import AssistConstraint, CourseConstraint, OrbitConstraint
from game.planning.transfers.gravity_assist import Flyby, TourSearch
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown

_MOST_FLYBYS = 4  # that are planned together
_CLEAR = 0.6  # of the way from a flyby to the next body, where its course is judged
_NEARLY_FREE = 0.3  # of a tour's cost: a last burn that is smaller is left to the flyby
_FARTHEST = 2.0  # times a flyby's distance from the centre
_TOURS = 2  # that are worth trying


def assist_moves(situation: Situation, focus: int) -> list[Move]:
    """If the target in focus is a flyby that leads on. An estimate is for the whole tour."""
    rails, goals = situation.rails, situation.goals[focus:]
    first, outward = goals[0].centre, hosts(rails, situation.primary)
    centre = rails.parent(first)
    if centre is None or centre not in outward or first in outward or not rails.mu(first):
        return []
    leaving = outward[: outward.index(centre)]
    flybys = _flybys(situation, centre, goals[:-1][:_MOST_FLYBYS])
    if flybys and flybys[-1].body in hosts(rails, goals[len(flybys)].centre):
        flybys.pop()  # It is only the way in to the next objective.
    if not flybys or (leaving and situation.lasts < math.inf):
        return []
    goal, line = goals[len(flybys)], hosts(rails, goals[len(flybys)].centre)
    if centre not in line:
        return []
    last = None if goal.centre == centre else line[line.index(centre) - 1]
    arrivals = arrivals_for(situation, goal, last=True) if last == goal.centre else []
    if last is None and not flybys[-1].mu:
        return []

    def ending(excess: Vector) -> float:
        return min((arrival.cost(dot(excess, excess)) for arrival in arrivals), default=0.0)

    def attempt(periapsis: float, pole: Vector) -> TransferAttempt:
        tolerance = min(0.002 * periapsis, (periapsis - rails.radius(first)) / 3)
        arrival = Arrival(first, flybys[0].mu, periapsis, tolerance, pole=pole)
        return TransferAttempt(leaving, centre, [arrival])

    problem = attempt(flybys[0].lowest, (0.0, 0.0, 1.0)).problem(situation)
    search = TourSearch(problem, flybys, last, ending, partial(_finishing_cost, goal))
    target, moves = flybys[1].body if flybys[1:] else last, []
    heights = Band(0.97 * flybys[0].lowest, 1.02 * flybys[0].highest)
    for tour in search.best()[:_TOURS]:
        way, passing = attempt(tour.swing.periapsis, tour.swing.pole), tour.encounters[0]
        if target is not None:
            when = passing + _CLEAR * (tour.encounters[1] - passing)
            course = CourseConstraint(centre, target, when, tour.encounters[1])
            way = replace(way, assist=AssistConstraint(first, heights, course))
        elif isinstance(goal, Approach) and tour.swing.cost < _NEARLY_FREE * tour.delta_v:
            when = passing + 3 * rails.soi(first) / norm(tour.transfer.excess)
            fall = OrbitConstraint(centre, [partial(_dip, rails.radius(centre), goal.within)], when)
            way = replace(way, assist=AssistConstraint(first, heights, fall))
        fly = partial(fly_transfer, situation, way, tour.transfer, way.arrivals[0])
        moves.append(Move(tour.delta_v, fly))
    return moves


def _dip(surface: float, within: float, orbit: Conic) -> float:
    """The miss of a periapsis that is to lie a little inside `within`."""
    room = max(within - surface, 0.01 * within)
    return (orbit.periapsis - (within - 0.3 * room)) / (0.1 * room)


def _flybys(situation: Situation, centre: Centre, goals: Sequence[Target]) -> list[Flyby]:
    """The first of the goals, for as long as each is a pass by another body around `centre`."""
    rails, found = situation.rails, list[Flyby]()
    for goal in goals:
        body = goal.centre
        if not is_flyby(goal) or rails.parent(body) != centre:
            break
        if found and found[-1].body == body:
            break
        lowest = min(1.08 * situation.floor(body), (rails.radius(body) + goal.within) / 2)
        highest = max(min(0.95 * goal.within, 0.6 * rails.soi(body)), lowest)
        found.append(Flyby(body, rails.mu(body), lowest, highest))
    return found


def _finishing_cost(goal: Target, orbit: Conic) -> float:
    """Roughly, from the orbit after a flyby to a target at the centre of that orbit."""
    mu, low, high = orbit.mu, orbit.periapsis, orbit.apoapsis
    r, speed = (norm(part) for part in orbit.state)
    if high == math.inf and not isinstance(goal, Departure):
        inward = dot(*orbit.state) < 0 and isinstance(goal, Approach) and low < goal.within
        return 0.0 if inward else speed
    match goal:
        case OrbitTarget():
            near = goal.periapsis.middle if goal.periapsis else low
            far = goal.apoapsis.middle if goal.apoapsis else max(high, near)
            return two_burn_cost(mu, (low, high), (min(near, far), far))
        case Approach(within=within):
            # From far out it is cheap, but slow and at the mercy of every other body.
            far = min(high, _FARTHEST * r)
            return apsis_change_cost(mu, far, low, min(low, 0.95 * within)) * math.sqrt(high / far)
        case Departure(beyond=beyond):
            if beyond == math.inf:
                return max(hyperbolic_speed(mu, r, 0.0) - speed, 0.0)
            return apsis_change_cost(mu, low, high, beyond) if high < beyond else 0.0
        case Touchdown():
            return apsis_change_cost(mu, high, low, 1e-3 * low)
        case _:
            assert_never(goal)
