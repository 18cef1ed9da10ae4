"""Which moves are worth trying from a situation, looking ahead along the objectives."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.orbit.vectors import norm
from game.pilot.solver.arrival import Arrival
from game.pilot.solver.bands import Bands, Span
from game.pilot.solver.conic import Conic
from game.pilot.solver.flight import Flight
from game.pilot.solver.goals import arrivals_for, bands_for, parking, touching
from game.pilot.solver.reshaping import cheapest, leaving_moves, reshaping_moves, shaper_for
from game.pilot.solver.situation import Move, Situation, hosts
from game.pilot.solver.transfers import Voyage, braking_moves, transfer_moves
from game.sim.components import Centre
from game.sim.mission.objectives import Escape, Objective, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import Band


def focus_of(situation: Situation) -> int:
    """The objective to steer for: past those that will be met on the way to it."""
    objectives, at = situation.flight.mission.objectives, situation.flight.mission.met
    while at + 1 < len(objectives) and _on_the_way(situation, objectives[at], objectives[at + 1]):
        at += 1
    return at


def coasting_move(situation: Situation) -> Flight | None:
    """The flight at its next objective, if the coast that it is on gets there."""
    end = min(situation.legs[-1].end, situation.flight.mission.time_limit)
    return situation.flight.coasted_to_goal(end + situation.flight.tick)


def moves_from(situation: Situation, focus: int) -> list[Move]:
    """The cheapest first."""
    objectives = situation.flight.mission.objectives
    following = objectives[focus + 1] if focus + 1 < len(objectives) else None
    moves = [*_moves(situation, objectives[focus], following)]
    return sorted((move for move in moves if move.estimate < math.inf), key=lambda m: m.estimate)


def _on_the_way(situation: Situation, first: Objective, second: Objective) -> bool:
    rails = situation.rails
    outward = hosts(rails, second.centre)
    if isinstance(first, Escape):
        return first.body in hosts(rails, situation.primary) and first.body not in outward
    if isinstance(first, Reach) and first.body in outward:
        if first.body != second.centre:
            return first.within >= 0.99 * rails.soi(first.body)
        if isinstance(second, OrbitGoal):
            band = second.periapsis or second.apoapsis
            return band is not None and band.middle < first.within
        return isinstance(second, Reach | Rendezvous) and second.within <= first.within
    if isinstance(first, OrbitGoal) and first.around in outward[1:]:
        # "Raise the apoapsis to the Moon's height, then reach the Moon" is one burn.
        bands = [band for band in (first.periapsis, first.apoapsis) if band]
        body = outward[outward.index(first.around) - 1]
        radius = norm(rails.state(body, situation.now, first.around).position)
        return len(bands) == 1 and first.inclination is None and bands[0].holds(radius)
    return False


def _moves(situation: Situation, goal: Objective, following: Objective | None) -> Iterator[Move]:
    rails = situation.rails
    up, down = hosts(rails, situation.primary), hosts(rails, goal.centre)
    # Fixed bodies share no centre; the ship's own then stands in for one.
    centre = next((body for body in up if body in down), up[-1])
    leaving = up[: up.index(centre)]
    entering = down[: down.index(centre)] if centre in down else down
    if isinstance(goal, Rendezvous):
        yield from braking_moves(situation, goal.body, goal.within, goal.speed)
    if entering:
        voyage = _voyage(situation, goal, following, leaving, centre, entering)
        yield from transfer_moves(situation, voyage)
    elif leaving:
        yield from leaving_moves(situation, leaving, centre, bands_for(situation, goal))
    else:
        yield from _staying(situation, goal, following)
    if situation.lost < math.inf:
        yield from _sheltering(situation)
    elif situation.lasts < math.inf and (leaving or entering):
        yield from _passing_through(situation, leaving, entering)


def _staying(situation: Situation, goal: Objective, following: Objective | None) -> Iterator[Move]:
    bands, then = bands_for(situation, goal), None
    if isinstance(following, OrbitGoal | Escape) and following.centre == goal.centre:
        then = bands_for(situation, following)
    if isinstance(goal, OrbitGoal) or not bands.holds(situation.conic):
        yield from reshaping_moves(situation, bands, then)
    sphere = situation.rails.soi(goal.centre)
    if isinstance(goal, Escape) and sphere < math.inf and situation.style.slack > 0.9:
        beyond = Span(Band(-math.inf, 0.85 / sphere), Band(-math.inf, 0.95 / sphere))
        yield from reshaping_moves(situation, replace(bands, closeness=beyond), None)


def _voyage(
    situation: Situation,
    goal: Objective,
    following: Objective | None,
    leaving: list[Centre],
    centre: Centre,
    entering: list[Centre],
) -> Voyage:
    if len(entering) > 1:  # Stop at the planet on the way to its moon.
        body, inner = entering[-1], entering[-2]
        pole = situation.orbit_of(inner, body, situation.now).pole
        stop = arrivals_for(situation, parking(situation, body, inner), last=False)[0]
        return Voyage(leaving, centre, [replace(stop, pole=pole)])
    arrivals = arrivals_for(situation, goal, last=following is None)
    if isinstance(goal, OrbitGoal) and isinstance(following, OrbitGoal | Rendezvous):
        arrivals = [_readied(situation, arrival, following) for arrival in arrivals]
    if isinstance(goal, Reach) and following is not None:
        if following.centre == goal.body and isinstance(following, OrbitGoal):
            return Voyage(leaving, centre, arrivals)
        return Voyage(leaving, centre, arrivals, _onward(situation, centre, goal, following))
    return Voyage(leaving, centre, arrivals)


def _readied(situation: Situation, arrival: Arrival, following: Objective) -> Arrival:
    """An arrival in the plane that the next objective there will want."""
    if arrival.inclination is not None:
        return arrival
    if isinstance(following, OrbitGoal) and following.around == arrival.body:
        return replace(arrival, inclination=following.inclination)
    if hosts(situation.rails, following.centre)[1:2] == [arrival.body]:
        orbit = situation.orbit_of(following.centre, arrival.body, situation.now)
        return replace(arrival, pole=orbit.pole)
    return arrival


def _onward(
    situation: Situation, centre: Centre, goal: Reach, following: Objective
) -> Callable[[Conic], float] | None:
    """Prices the orbit around `centre` after a flyby, by what the next objective then costs."""
    line = hosts(situation.rails, following.centre)
    if centre not in line or goal.body in line:
        return None
    bands: Bands
    if following.centre == centre:
        bands = bands_for(situation, following)
    else:
        bands = touching(situation, centre, line[line.index(centre) - 1])
    return lambda conic: cheapest(shaper_for(situation, conic, bands))


def _passing_through(
    situation: Situation, leaving: list[Centre], entering: list[Centre]
) -> Iterator[Move]:
    """On an orbit that will not last: see it out, or stop here and wait for a window."""
    leg = situation.legs[0]
    inner = entering[-1] if entering and not leaving else None
    if leg.ending == "enter" or (leg.ending == "leave" and leaving):
        yield Move(0.0, partial(_coasted, situation.flight, leg.end))
    if leg.ending != "enter":
        bands = bands_for(situation, parking(situation, situation.primary, inner))
        for move in sorted(reshaping_moves(situation, bands, None), key=lambda m: m.estimate)[:2]:
            yield replace(move, estimate=move.estimate * (2.0 if leaving else 1.3))


def _sheltering(situation: Situation) -> Iterator[Move]:
    """A hazard lies ahead: round the orbit off where the ship is, and wait there."""
    flight = situation.flight
    if flight.spent > max(flight.costs, default=0.0):
        return  # The last move led here, so the search should take that one back.
    r = norm(situation.conic.state.position)
    here = Band(0.95 * r, 1.1 * r)
    circle = OrbitGoal(situation.primary, here, here)
    moves = reshaping_moves(situation, bands_for(situation, circle), None)
    for move in sorted(moves, key=lambda move: move.estimate)[:1]:
        yield replace(move, estimate=2 * move.estimate)


def _coasted(start: Flight, time: float) -> Flight:
    flight = start.fork()
    flight.coast_to(time + flight.tick)
    return flight
