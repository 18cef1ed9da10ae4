"""The textbook rules: from a readout alone, the next burn toward the open objective."""

import math
from typing import NamedTuple, assert_never

from game.orbit.vectors import norm, sub
from game.pilot.guide import meetings, orbits
from game.pilot.guide.aims import Advice, ShipState
from game.pilot.guide.departures import depart, descend
from game.pilot.guide.meetings import MOST_PHASING_LAPS, TargetBody
from game.pilot.guide.midcourse import trim
from game.sim.forecast import Forecast, forecast_of
from game.sim.mission.objectives import Objective, Reach
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown
from game.sim.readout import Readout


class Counsel(NamedTuple):
    """A burn to make, or the time at which the coast arrives with none; or neither."""

    advice: Advice | None = None
    arrival: float = math.inf
    lasting: bool = False  # It took a search, and holds until the path changes or it expires.


def counsel(readout: Readout) -> Counsel:
    goal, legs = readout.objective, readout.forecast.legs
    if not legs or readout.mu == 0 or norm(readout.state.position) == 0:
        return Counsel()
    found = _toward(readout, goal) if goal else Counsel()
    if legs[0].ending == "impact" and not _landing(readout):
        burn = found.advice.time if found.advice else math.inf
        if min(burn, found.arrival) >= legs[0].end:
            return Counsel(orbits.swing(readout, Band(1.1 * readout.radius, 1.5 * readout.radius)))
    return found


def _landing(readout: Readout) -> bool:
    goal = readout.objective.target if readout.objective else None
    return isinstance(goal, Touchdown) and goal.centre == readout.primary


def first_met(goal: Objective, forecast: Forecast) -> float:
    """When the forecast coast meets an objective, or infinity."""
    for leg in forecast.legs:
        if (time := goal.first_met(leg.path, leg.rows, leg.start)) <= leg.end:
            return time
    return math.inf


def _toward(readout: Readout, objective: Objective) -> Counsel:
    goal, arrival = objective.target, first_met(objective, readout.forecast)
    if advice := _trim(readout, goal, arrival < math.inf):
        return Counsel(advice, lasting=True)
    if arrival < math.inf:
        return Counsel(arrival=arrival, lasting=True)
    rails = readout.path.rails
    if rails.index(goal.centre) == rails.index(readout.primary):
        return _around_primary(readout, goal)
    return _travel(readout, goal)


def _around_primary(readout: Readout, goal: Target) -> Counsel:
    """Each kind of target, once the ship is in the sphere of its body."""
    match goal:
        case OrbitTarget():
            return Counsel(orbits.shape_orbit(readout, goal))
        case Approach(centre, within):
            low = min(max(1.02 * readout.radius, 0.7 * within), 0.98 * within)
            return Counsel(orbits.shape_orbit(readout, OrbitTarget(centre, Band(low, within))))
        case Departure(centre, beyond):
            inside = beyond < readout.path.rails.soi(centre)
            return Counsel(orbits.climb(readout, beyond) if inside else orbits.escape(readout))
        case Touchdown():
            return Counsel()
        case _:
            assert_never(goal)


def _travel(readout: Readout, goal: Target) -> Counsel:
    """Toward the body of any target."""
    rails = readout.path.rails
    # Head for the goal's own planet first, if it is a moon's or a station's.
    mine, theirs = ([*readout.path.rails.lineage(c), None] for c in (readout.primary, goal.centre))
    if theirs[1] is None and rails.mu(goal.centre) == 0:  # A marker that hangs still.
        theirs.insert(1, mine[-2])
    common = next(centre for centre in mine if centre in theirs)
    if common == theirs[0]:
        return _leave(
            readout, goal if mine[1] == common and isinstance(goal, OrbitTarget) else None
        )
    body = theirs[theirs.index(common) - 1]
    assert body is not None
    miss = rails.soi(body)
    if body == theirs[0] and isinstance(goal, Approach):
        miss = goal.within
    if not 0 < miss < math.inf:
        return Counsel()
    target = TargetBody(rails, body, common, miss)
    if common != readout.primary:
        return _leave(readout, target if mine[1] == common else None)
    return _approach(readout, target, goal if body == theirs[0] else None)


def _trim(readout: Readout, goal: Target, on_course: bool) -> Advice | None:
    """Steer the pass by a body with mass, as low as this objective or the next one wants it."""
    rails, body = readout.path.rails, goal.centre
    if rails.parent(body) != readout.primary or not 0 < rails.soi(body) < math.inf:
        return None
    if isinstance(readout.primary, tuple) and body in readout.primary:
        return None  # Between the members of a pair, no conic is any guide.
    periapsis = None
    for one in (objective.target for objective in readout.remaining[:2]):
        if isinstance(one, OrbitTarget) and one.centre == body:
            periapsis = one.periapsis.middle if one.periapsis else 1.3 * rails.radius(body)
            break
        if isinstance(one, Approach) and one.centre == body and one.within < 0.9 * rails.soi(body):
            periapsis = None if on_course else (rails.radius(body) + one.within) / 2
            break
    if on_course and periapsis is None:
        return None
    return trim(readout, TargetBody(rails, body, readout.primary, rails.soi(body)), periapsis)


def _leave(readout: Readout, toward: TargetBody | OrbitTarget | None) -> Counsel:
    leg = readout.forecast.legs[0]
    if leg.ending in ("leave", "enter"):
        return Counsel(arrival=leg.end)
    if isinstance(toward, OrbitTarget):
        advice = descend(readout, toward)
    else:
        advice = depart(readout, toward) if toward else None
    return Counsel(advice, lasting=True) if advice else Counsel(orbits.escape(readout))


def _approach(readout: Readout, target: TargetBody, goal: Target | None) -> Counsel:
    near = Reach(target.body, target.miss * (1 + 1e-6))
    forecast = readout.forecast
    if first_met(near, forecast) == math.inf:
        forecast = forecast_of(forecast.legs[0].path, readout.time, MOST_PHASING_LAPS + 0.1)
    arrival = first_met(near, forecast)
    if arrival == math.inf:
        return Counsel(meetings.meet(readout, target), lasting=True)
    if not (isinstance(goal, Approach) and goal.is_rendezvous):
        return Counsel(arrival=arrival, lasting=True)
    leg = forecast.legs[0]
    there = target.state(readout.time)
    slow = norm(sub(there.velocity, readout.state.velocity)) < 3 * goal.speed
    time = leg.turning_point(target.body, True, arrival)
    if arrival == readout.time and (slow or time - arrival > readout.orbit.period / 8):
        time = arrival
    time = min(time, leg.end)
    then = ShipState(time, leg.state(time), readout.mu)
    return Counsel(meetings.match(target, goal.speed, then))
