"""Getting past solid bodies: by waiting for a gap, or by a nudge."""

import math
from collections.abc import Iterator
from functools import partial

from game.level import Burn
from game.orbit.vectors import Vector, scaled
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.trial import TrialFlight
from game.sim.physics.ephemeris import SOLID
from game.sim.physics.segments import BODY

_WAITS = (0.11, 0.43, 1.27)  # laps
_CLEARANCE = 2.5  # radii of the rock, by which a nudge moves the ship
_LITTLE = 0.03  # of what has been spent on the way to an objective
_NUDGES: tuple[Vector, ...] = ((1.0, 0.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0))


def around_rocks(situation: Situation, moves: list[Move]) -> list[Move]:
    """The `moves`, which take no account of rocks, with those that get past them."""
    flight, lap = situation.flight, situation.conic.period
    if not situation.legs or not situation.rails.table[:, SOLID].any():
        return moves
    nudges = [*_nudges(situation)]
    since_goal = flight.spent - max(flight.costs, default=0.0)
    if nudges and since_goal > 0 and situation.style.patience == 1:
        # The last move led here. Unless a little mends it, the search should take it back.
        return [move for move in nudges if move.estimate < _LITTLE * since_goal]
    cheapest = min((move.estimate for move in moves), default=math.inf)
    times = (situation.now + laps * lap for laps in _WAITS)
    waits = [
        Move(1.001 * cheapest, partial(situation.coasted, time))
        for time in times
        if time < min(situation.lasts, situation.deadline)
    ]
    return moves + nudges + waits


def _nudges(situation: Situation) -> Iterator[Move]:
    """If the coast ends on a rock."""
    rails, leg = situation.rails, situation.legs[0]
    struck = int(leg.rows[-1, BODY])
    if leg.ending == "impact" and rails.table[struck, SOLID]:
        # The nudge comes late enough for the ship to move in a straight line from it.
        time = max(situation.now, leg.end - situation.conic.period / 4)
        size = _CLEARANCE * rails.radius(rails.centres[struck]) / (leg.end - time)
        for nudge in _NUDGES:
            yield Move(size, partial(_nudged, situation, Burn(time, *scaled(nudge, size)), leg.end))


def _nudged(situation: Situation, burn: Burn, impact: float) -> TrialFlight | None:
    flight = situation.flight.fork()
    flight.burn(burn)
    flight.coast_to(impact + (impact - burn.at) / 10)
    return flight if flight.mission.outcome != "crashed" else None
