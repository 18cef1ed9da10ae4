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
_NUDGES: tuple[Vector, ...] = ((1.0, 0.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0))


def rock_moves(situation: Situation, cheapest: float) -> Iterator[Move]:
    """To try after the `cheapest` other move, which takes no account of rocks."""
    rails, lap = situation.rails, situation.conic.period
    if not situation.legs or not rails.table[:, SOLID].any():
        return
    leg = situation.legs[0]
    struck = int(leg.rows[-1, BODY])
    if leg.ending == "impact" and rails.table[struck, SOLID]:
        # The nudge comes late enough for the ship to move in a straight line from it.
        time = max(situation.now, leg.end - lap / 4)
        size = _CLEARANCE * rails.radius(rails.centres[struck]) / (leg.end - time)
        for nudge in _NUDGES:
            burn = Burn(time, *scaled(nudge, size))
            yield Move(min(cheapest, 10 * size) + size, partial(_nudged, situation, burn, leg.end))
    for laps in _WAITS if cheapest < math.inf else ():
        if (time := situation.now + laps * lap) < min(situation.lasts, situation.deadline):
            yield Move(1.001 * cheapest, partial(situation.coasted, time))


def _nudged(situation: Situation, burn: Burn, impact: float) -> TrialFlight | None:
    flight = situation.flight.fork()
    flight.burn(burn)
    flight.coast_to(impact + (impact - burn.at) / 10)
    return flight if flight.mission.outcome != "crashed" else None
