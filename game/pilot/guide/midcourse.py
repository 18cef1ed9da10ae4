"""Advice on the way to a planet or moon: small burns that steer the pass by it.

A pass is measured by its offset: where the ship's line of approach misses the body's centre.
The forecast gives the offset, and the conic around the primary gives what a burn does to it.
"""

import math
from collections.abc import Iterator

import numpy as np

from game.orbit import State, propagate
from game.orbit.frames import from_orbit_frame, orbit_normal
from game.orbit.vectors import Vector, add, blend, cross, dot, norm, scaled, sub
from game.pilot.guide.aims import NORMAL, PROGRADE, RADIAL, Advice, CountedAim, Need, Situation
from game.pilot.guide.meetings import Target
from game.pilot.guide.orbits import situation
from game.sim.readout import Readout

NEAR_MISS = 0.2  # of the body's distance from the primary
CHEAP = 0.04  # of the fuel left: a pass that costs less to mend on arrival is left alone
WAITS = (0.0, 0.3, 0.55)  # of the way there. Half a lap from the body, no burn can lift the pass.
FINAL_APPROACH = 0.25  # of a lap


def trim(readout: Readout, target: Target, periapsis: float | None) -> Advice | None:
    """A burn toward a pass at `periapsis`; with None, anywhere well inside the body's sphere."""
    found = _encounter(readout, target)
    if found is None:
        return None
    time, there = found
    sphere, speed = target.rails.soi(target.body), norm(there.velocity)
    wide, allowed = 0.4 * sphere, 0.5 * sphere
    if periapsis is not None:
        gain = 2 * target.rails.mu(target.body) * (1 / periapsis - 1 / norm(there.position))
        wide = periapsis * math.sqrt(max(1 + gain / (speed * speed), 1.0))
        allowed = sphere * min(CHEAP * readout.delta_v_left / speed, 0.3)
    # In the plane of the ship's orbit, on whichever side the pass is already.
    side = cross(there.velocity, orbit_normal(*readout.state))
    offset = _offset(there)
    miss = sub(scaled(side, math.copysign(wide / norm(side), dot(side, offset))), offset)
    if norm(miss) < allowed:
        return None

    coast = time - readout.time
    waits = [share * coast for share in WAITS]
    if norm(offset) < sphere:  # Fine aim is wasted from far away.
        approach = FINAL_APPROACH * readout.orbit.period
        waits = [coast - approach if coast > 1.3 * approach else 0.0]

    def price(option: tuple[float, Situation, Need]) -> float:
        cost, then, _ = option
        return cost if then.time == readout.time else 1.5 * cost + CHEAP * readout.delta_v_left / 2

    options = [
        (cost, then, need)
        for then in (situation(readout, wait) for wait in waits)
        for cost, need in _burns(_levers(then, time, there), miss, min(allowed, wide) / 3)
    ]
    if not options:
        return None
    cost, then, need = min(options, key=price)
    if cost > readout.delta_v_left / 2:
        return None
    expires = then.time + (time - then.time) / 20
    return Advice(CountedAim(need, then.spent), then.time, need, expires, trim=True)


def _encounter(readout: Readout, target: Target) -> tuple[float, State] | None:
    """When the coast enters the body's sphere or just misses it, and its state from the body."""
    leg = readout.forecast.legs[0]
    times = np.linspace(leg.start, math.nextafter(leg.end, -math.inf), 193)
    states = leg.states(times, target.body).tolist()
    at = min(range(len(states)), key=lambda at: norm(states[at]))
    time, (x, y, z, u, v, w) = float(times[at]), states[at]
    near = norm((x, y, z)) < NEAR_MISS * norm(target.state(time).position)
    return (time, State((x, y, z), (u, v, w))) if near and at > 2 else None


def _offset(state: State) -> Vector:
    position, velocity = state
    return blend(position, 1.0, velocity, -dot(position, velocity) / dot(velocity, velocity))


def _levers(then: Situation, time: float, there: State) -> list[Vector]:
    """How far a unit of delta-v on each axis moves the offset."""
    position, velocity = then.state
    nudge = 1e-6 * norm(velocity)
    plain = propagate(then.state, then.mu, time - then.time)
    levers = []
    for axis in (PROGRADE, RADIAL, NORMAL):
        push = from_orbit_frame(Need(axis, nudge, 0.0).vector, position, velocity)
        pushed = propagate(State(position, add(velocity, push)), then.mu, time - then.time)
        moved = State(*(add(a, sub(b, c)) for a, b, c in zip(there, pushed, plain, strict=True)))
        lever = scaled(sub(_offset(moved), _offset(there)), 1 / nudge)
        levers.append(_offset(State(lever, there.velocity)))
    return levers


def _burns(levers: list[Vector], miss: Vector, give: float) -> Iterator[tuple[float, Need]]:
    """Pairs of axes that cancel the miss: the cost of both, and the one that does more."""
    for axis in (PROGRADE, RADIAL):
        flat, lift = levers[axis], levers[NORMAL]
        area = cross(flat, lift)
        if (square := dot(area, area)) > 0:
            parts = {
                axis: dot(cross(miss, lift), area) / square,
                NORMAL: dot(cross(flat, miss), area) / square,
            }
            first = max(parts, key=lambda one: abs(parts[one]) * norm(levers[one]))
            need = Need(
                first, parts[first], max(give / norm(levers[first]), abs(parts[first]) / 200)
            )
            yield abs(parts[axis]) + abs(parts[NORMAL]), need
