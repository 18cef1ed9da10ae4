"""Which moves are worth trying from a situation, looking ahead along the objectives."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import assert_never

from game.orbit.vectors import norm
from game.pilot.solver.goals import arrivals_for, bands_for, is_flyby, parking, sized, touching
from game.pilot.solver.leaving import leaving_moves
from game.pilot.solver.reshaping import cheapest, orbit_change_for, reshaping_moves
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.special.groups import orders
from game.pilot.solver.special.holds import held_target, hold_ahead, keeping_moves
from game.pilot.solver.special.orientation import is_oriented, oriented_moves
from game.pilot.solver.special.rocks import around_rocks
from game.pilot.solver.special.spirals import spiral_moves
from game.pilot.solver.surface.dives import aerocapture_moves
from game.pilot.solver.surface.landing import hovering_moves, landing_moves
from game.pilot.solver.surface.launch import climbing_moves, launch_moves
from game.pilot.solver.transfers import TransferAttempt, braking_moves, transfer_moves
from game.pilot.solver.trial import TrialFlight
from game.planning.bodies import hosts
from game.planning.conic import Conic, pace
from game.planning.descent.surface import Surface
from game.planning.targeting.b_plane import Arrival
from game.planning.transfers.bands import AimedRange, Bands
from game.sim.components import Centre
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown

_FARTHEST_POINT = 3.0  # radii of a sphere of influence
_DRIFT_LAPS = 30  # for which a ship waits to drift clear of a body


def focus_of(situation: Situation) -> int:
    """Which of the remaining targets to steer for: past those that are met on the way to it."""
    mission, at = situation.flight.mission, 0
    remaining = mission.remaining if len(mission.open) < 2 and situation.legs else ()
    for first, second in itertools.pairwise(remaining):
        if first.hold or not _on_the_way(situation, first.target, second.target):
            break
        at += 1
    return at


def coasting_move(situation: Situation) -> TrialFlight | None:
    """The flight at its next objective, if the coast that it is on gets there."""
    flight = situation.flight
    end = situation.legs[-1].end if situation.legs else situation.now
    end += hold_ahead(situation)
    return flight.coasted_to_goal(min(end, flight.mission.time_limit) + flight.tick)


def moves_from(situation: Situation, focus: int) -> list[Move]:
    """The cheapest first."""
    moves: list[Move] = []
    for objectives, surplus in orders(situation):
        goal, *later = (_aim(situation, one) for one in objectives[focus : focus + 2])
        found = itertools.chain(
            keeping_moves(situation, objectives[focus]),
            _moves(situation, goal, later[0] if later else None),
        )
        moves += (move.dearer(surplus) for move in found)
    moves = around_rocks(situation, moves)
    return sorted((move for move in moves if move.estimate < math.inf), key=lambda m: m.estimate)


def _aim(situation: Situation, objective: Objective) -> Target:
    goal = held_target(situation, objective)
    return sized(situation, goal) if isinstance(goal, OrbitTarget) else goal


def _on_the_way(situation: Situation, first: Target, second: Target) -> bool:
    rails = situation.rails
    outward = hosts(rails, second.centre)
    if isinstance(first, Departure) and not rails.soi(first.centre) < first.beyond < math.inf:
        return first.centre in hosts(rails, situation.primary) and first.centre not in outward
    if is_flyby(first) and first.centre in outward:
        if first.centre != second.centre:
            return first.within >= 0.99 * rails.soi(first.centre)
        if isinstance(second, OrbitTarget):
            if (
                second.apoapsis
                and first.within < Surface.of(situation.flight.path, first.centre).top
            ):
                falling = situation.primary == first.centre  # The dive of an aerocapture.
                return not falling or situation.conic.apoapsis > second.apoapsis.high
            band = second.periapsis or second.apoapsis
            return band is not None and band.middle < first.within
        if isinstance(second, Touchdown):
            return True
        return isinstance(second, Approach) and second.within <= first.within
    if isinstance(first, OrbitTarget) and first.centre in outward[1:]:
        # "Raise the apoapsis to the Moon's height, then reach the Moon" is one burn.
        bands = [band for band in (first.periapsis, first.apoapsis) if band]
        body = outward[outward.index(first.centre) - 1]
        radius = norm(rails.state(body, situation.now, first.centre).position)
        return len(bands) == 1 and first.inclination is None and bands[0].holds(radius)
    return False


def _moves(situation: Situation, goal: Target, following: Target | None) -> Iterator[Move]:
    rails = situation.rails
    if situation.flight.path.landed:
        yield from launch_moves(situation, goal)
        return
    up, down = hosts(rails, situation.primary), hosts(rails, goal.centre)
    # Fixed bodies share no centre; the ship's own then stands in for one.
    centre = next((body for body in up if body in down), up[-1])
    leaving = up[: up.index(centre)]
    entering = down[: down.index(centre)] if centre in down else down
    if leaving and _is_libration_point(situation, goal.centre):
        centre, leaving, entering = situation.primary, [], [goal.centre]
    if isinstance(goal, Approach) and goal.is_rendezvous:
        yield from braking_moves(situation, goal.centre, goal.within, goal.speed)
    if isinstance(goal, Departure) and goal.beyond < math.inf and entering:
        # It is out of the sphere, but not far enough.
        yield Move(0.0, partial(_drifted, situation))
    elif entering:
        attempt = _attempt(situation, goal, following, leaving, centre, entering)
        yield from transfer_moves(situation, attempt)
    elif leaving:
        yield from leaving_moves(situation, leaving, centre, bands_for(situation, goal))
    else:
        yield from _around_primary(situation, goal, following)
    if not (isinstance(goal, Touchdown) and goal.centre == situation.primary):
        yield from climbing_moves(situation)
    if situation.lost < math.inf:
        yield from _sheltering(situation)
    elif situation.lasts < math.inf and (leaving or entering):
        yield from _passing_through(situation, leaving, entering)


def _is_libration_point(situation: Situation, body: Centre) -> bool:
    """Whether a marker stays just outside the primary's sphere, as L1 and L2 do."""
    rails, primary = situation.rails, situation.primary
    if rails.mu(body) or not rails.period(primary) < math.inf:
        return False
    times = (situation.now + share * rails.period(primary) for share in (0.0, 0.3, 0.6))
    distances = (norm(rails.state(body, time, primary).position) for time in times)
    return all(1 < distance / rails.soi(primary) < _FARTHEST_POINT for distance in distances)


def _around_primary(situation: Situation, goal: Target, following: Target | None) -> Iterator[Move]:
    """Each kind of target, once the ship is in the sphere of its body."""
    bands, then = bands_for(situation, goal), None
    if isinstance(following, OrbitTarget | Departure) and following.centre == goal.centre:
        then = bands_for(situation, following)
    match goal:
        case OrbitTarget():
            if goal.apoapsis:
                yield from aerocapture_moves(situation, goal.apoapsis.middle)
            yield from spiral_moves(situation, goal)
            if is_oriented(goal):
                yield from oriented_moves(situation, goal)
            else:
                yield from reshaping_moves(situation, bands, then)
        case Touchdown():
            yield from landing_moves(situation, goal)
        case Approach():
            if not bands.holds(situation.conic):
                yield from reshaping_moves(situation, bands, then)
            yield from hovering_moves(situation, goal)
        case Departure(centre, beyond):
            if not bands.holds(situation.conic):
                yield from reshaping_moves(situation, bands, then)
            sphere = situation.rails.soi(centre)
            if sphere <= beyond and sphere < math.inf and situation.style.slack > 0.9:
                # A closed orbit that pokes out of the sphere leaves it too.
                out = AimedRange(Band(-math.inf, 0.85 / sphere), Band(-math.inf, 0.95 / sphere))
                yield from reshaping_moves(situation, replace(bands, inverse_apoapsis=out), None)
        case _:
            assert_never(goal)


def _attempt(
    situation: Situation,
    goal: Target,
    following: Target | None,
    leaving: list[Centre],
    centre: Centre,
    entering: list[Centre],
) -> TransferAttempt:
    if len(entering) > 1:  # Stop at the planet on the way to its moon.
        body, inner = entering[-1], entering[-2]
        pole = situation.orbit_of(inner, body).pole
        stop = arrivals_for(situation, parking(situation, body, inner), last=False)[0]
        return TransferAttempt(leaving, centre, [replace(stop, pole=pole)])
    arrivals = arrivals_for(situation, goal, last=following is None)
    if _is_libration_point(situation, goal.centre):  # Paths there are too touchy to shave.
        arrivals = [replace(arrival, widest=0.0) for arrival in arrivals]
    if isinstance(goal, OrbitTarget) and following and not is_flyby(following):
        arrivals = [_readied(situation, arrival, following) for arrival in arrivals]
    if is_flyby(goal) and following is not None:
        if following.centre == goal.centre and isinstance(following, OrbitTarget):
            return TransferAttempt(leaving, centre, arrivals)
        return TransferAttempt(
            leaving, centre, arrivals, _onward(situation, centre, goal, following)
        )
    return TransferAttempt(leaving, centre, arrivals)


def _readied(situation: Situation, arrival: Arrival, following: Target) -> Arrival:
    """An arrival in the plane that the next objective there will want."""
    if arrival.inclination is not None:
        return arrival
    if isinstance(following, OrbitTarget) and following.centre == arrival.body:
        return replace(arrival, inclination=following.inclination)
    if hosts(situation.rails, following.centre)[1:2] == [arrival.body]:
        orbit = situation.orbit_of(following.centre, arrival.body)
        return replace(arrival, pole=orbit.pole)
    return arrival


def _onward(
    situation: Situation, centre: Centre, goal: Approach, following: Target
) -> Callable[[Conic], float] | None:
    """Prices the orbit around `centre` after a flyby, by what the next objective then costs."""
    line = hosts(situation.rails, following.centre)
    if centre not in line or goal.centre in line:
        return None
    bands: Bands
    if following.centre == centre:
        bands = bands_for(situation, following)
    else:
        bands = touching(situation, centre, line[line.index(centre) - 1])
    return lambda conic: cheapest(orbit_change_for(situation, conic, bands))


def _passing_through(
    situation: Situation, leaving: list[Centre], entering: list[Centre]
) -> Iterator[Move]:
    """On an orbit that will not last: see it out, or stop here and wait for a window."""
    leg = situation.legs[0]
    inner = entering[-1] if entering and not leaving else None
    if leg.ending in ("enter", "air_out") or (leg.ending == "leave" and leaving):
        yield Move(0.0, partial(situation.coasted, leg.end))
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
    circle = OrbitTarget(situation.primary, here, here)
    moves = reshaping_moves(situation, bands_for(situation, circle), None)
    for move in sorted(moves, key=lambda move: move.estimate)[:1]:
        yield replace(move, estimate=2 * move.estimate)


def _drifted(situation: Situation) -> TrialFlight | None:
    wait = _DRIFT_LAPS * math.tau * pace(situation.conic.state, situation.conic.mu)
    return situation.flight.coasted_to_goal(min(situation.now + wait, situation.deadline))
