"""Objectives that must stay met."""

import math
from collections.abc import Iterator
from functools import partial

from game.level import Burn
from game.orbit.vectors import norm
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.approach import relative_state
from game.planning.conic import pace
from game.planning.descent.station_keeping import keeping_burn
from game.planning.descent.surface import local
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Approach, Band, OrbitTarget, Target

_SPANS = (0.3, 0.08, 0.02)  # between burns, in radians of the orbit
_MOST_BURNS = 400
_BURN_WORK = 2_000  # in the units of a Budget


def held_target(situation: Situation, objective: Objective) -> Target:
    """What to arrive at. A pass does not last, so a held one is a rendezvous or an orbit."""
    goal, rails = objective.target, situation.rails
    if not (objective.hold and isinstance(goal, Approach)):
        return goal
    if rails.mu(goal.centre) == 0:
        lasting = min(objective.hold, rails.period(goal.centre) / math.tau)
        return Approach(goal.centre, goal.within, min(goal.speed, goal.within / lasting))
    if goal.is_rendezvous:
        return goal
    high = min(goal.within, 0.4 * rails.soi(goal.centre))
    band = Band(min(1.05 * situation.floor(goal.centre), 0.99 * high), high)
    return OrbitTarget(goal.centre, band, band)


def hold_ahead(situation: Situation) -> float:
    """The longest hold that is running, or that the forecast coast begins."""

    def begins(objective: Objective) -> bool:
        times = (
            (objective.first_met(leg.path, leg.rows, leg.start), leg) for leg in situation.legs
        )
        return any(time <= leg.end for time, leg in times)

    held = (one for one in situation.flight.mission.open if one.hold)
    grounded = not situation.legs or situation.legs[-1].ending == "land"
    return max((one.hold for one in held if grounded or begins(one)), default=0.0)


def keeping_moves(situation: Situation, objective: Objective) -> Iterator[Move]:
    """For a ship that is beside its target already, but would drift off."""
    goal, flight = objective.target, situation.flight
    if not (objective.hold and isinstance(goal, Approach)):
        return
    if norm(relative_state(flight.path, goal.centre, situation.now).position) < goal.within:
        radian = min(
            pace(situation.conic.state, situation.conic.mu),
            situation.rails.period(goal.centre) / math.tau,
        )
        for share in _SPANS:
            span = max(min(share * radian, objective.hold), 4 * flight.tick)
            if objective.hold < _MOST_BURNS * span:
                yield Move(0.0, partial(_kept, flight, goal, objective.hold, span))


def _kept(start: TrialFlight, goal: Approach, hold: float, span: float) -> TrialFlight | None:
    flight = start.fork()
    for _ in range(math.ceil(hold / span) + 2):
        flight.world.budget.spend(_BURN_WORK)
        now = flight.now
        change = keeping_burn(flight.path, goal, now, span)
        if norm(change) * span > 0.02 * goal.within or norm(change) > 0.02 * goal.speed:
            east, up, north = local(change, flight.path.state(now)[1].position)
            flight.burn(Burn(now, east=east, up=up, north=north))
        if not flight.flying:
            return flight
        if met := flight.coasted_to_goal(now + span):
            return met
        flight.coast_to(now + span)
    return None
