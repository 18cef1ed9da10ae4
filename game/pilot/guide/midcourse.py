"""Advice on the way to a planet or moon: small burns that steer the pass by it.

The forecast gives the B vector, and the conic around the primary gives what a burn does to it.
"""

import math
from collections.abc import Iterator

from game.orbit import State
from game.orbit.frames import orbit_normal
from game.orbit.vectors import Vector, cross, dot, norm, scaled, sub
from game.pilot.guide.aims import Advice, CountedAim, Need, ShipState
from game.pilot.guide.meetings import TargetBody
from game.pilot.guide.orbits import ship_state
from game.planning.approach import closest_on_leg, relative_state
from game.planning.numerics import total
from game.planning.targeting.b_plane import b_vector, impact_parameter
from game.planning.targeting.midcourse import b_plane_jacobian, two_axis_corrections
from game.sim.readout import Readout

NEAR_MISS = 0.2  # of the body's distance from the primary
CHEAP = 0.04  # of the fuel left: a pass that costs less to mend on arrival is left alone
WAITS = (0.0, 0.3, 0.55)  # of the way there. Half a lap from the body, no burn can lift the pass.
IMMINENT = 0.013  # of the forecast: a pass this soon is too late to steer
FINAL_APPROACH = 0.25  # of a lap


def trim(readout: Readout, target: TargetBody, periapsis: float | None) -> Advice | None:
    """A burn toward a pass at `periapsis`; with None, anywhere well inside the body's sphere."""
    found = _encounter(readout, target)
    if found is None:
        return None
    time, there = found
    sphere, speed = target.rails.soi(target.body), norm(there.velocity)
    wide, allowed = 0.4 * sphere, 0.5 * sphere
    if periapsis is not None:
        wide = impact_parameter(
            target.rails.mu(target.body), periapsis, norm(there.position), speed
        )
        allowed = sphere * min(CHEAP * readout.delta_v_left / speed, 0.3)
    # In the plane of the ship's orbit, on whichever side the pass is already.
    side = cross(there.velocity, orbit_normal(*readout.state))
    offset = b_vector(there)
    miss = sub(scaled(side, math.copysign(wide / norm(side), dot(side, offset))), offset)
    if norm(miss) < allowed:
        return None

    coast = time - readout.time
    waits = [share * coast for share in WAITS]
    if norm(offset) < sphere:  # Fine aim is wasted from far away.
        approach = FINAL_APPROACH * readout.orbit.period
        waits = [coast - approach if coast > 1.3 * approach else 0.0]

    def price(option: tuple[float, ShipState, Need]) -> float:
        cost, then, _ = option
        return cost if then.time == readout.time else 1.5 * cost + CHEAP * readout.delta_v_left / 2

    options = [
        (cost, then, need)
        for then in (ship_state(readout, wait) for wait in waits)
        for cost, need in _burns(
            b_plane_jacobian(then.mu, then.state, time - then.time, there),
            miss,
            min(allowed, wide) / 3,
        )
    ]
    if not options:
        return None
    cost, then, need = min(options, key=price)
    if cost > readout.delta_v_left / 2:
        return None
    expires = then.time + (time - then.time) / 20
    return Advice(CountedAim(need, then.spent), then.time, need, expires, trim=True)


def _encounter(readout: Readout, target: TargetBody) -> tuple[float, State] | None:
    """When the coast enters the body's sphere or just misses it, and its state from the body."""
    leg = readout.forecast.legs[0]
    time = closest_on_leg(leg, target.body)
    there = relative_state(leg.path, target.body, time)
    near = norm(there.position) < NEAR_MISS * norm(target.state(time).position)
    return (time, there) if near and time - leg.start > IMMINENT * (leg.end - leg.start) else None


def _burns(jacobian: list[Vector], miss: Vector, allowed: float) -> Iterator[tuple[float, Need]]:
    """For each correction: its whole cost, and its axis that does more, which is cued first."""
    for parts in two_axis_corrections(jacobian, miss):
        axis = max(parts, key=lambda one: abs(parts[one]) * norm(jacobian[one]))
        tolerance = max(allowed / norm(jacobian[axis]), abs(parts[axis]) / 200)
        yield total(map(abs, parts.values())), Need(axis, parts[axis], tolerance)
