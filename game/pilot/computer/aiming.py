"""Corrects a node against the real gravity, until the path passes its target as it should."""

import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from game.orbit.kepler import eccentricity_vector
from game.orbit.vectors import Array, State, Vector, blend, cross, dot, norm, scaled, vector
from game.pilot.computer.coast import Coast, brisk_speed
from game.pilot.computer.nodes import ManoeuvreNode
from game.pilot.computer.targets import Arrival, pole_of
from game.sim.physics import conditions, segments

# Work that is done a little in each frame. It yields the share done, and ends with a node.
Search = Generator[float, None, ManoeuvreNode | None]

_MOST_ROUNDS = 14
_MOST_ROWS = 6000  # of one trial
_WINDOW = (0.6, 1.4)  # of the expected time of flight, in which the pass is looked for
_NUDGE = 1e-7  # of the ship's speed, for derivatives
_STRIDE = 0.04  # of the ship's speed: the most that one round changes


def aim(before: Coast, node: ManoeuvreNode, arrival: Arrival, when: float) -> Search:
    """The least change to a node that makes the pass expected at `when`; None if none does."""
    primary, state = before.state(node.time)
    rails, speed = before.rails, brisk_speed(state, before.rails.mu(primary))
    pole = pole_of(rails, arrival.body, when)

    def pass_after(change: Array) -> State | None:
        return _nearest(before.after(node.time, vector(change)), arrival, when)

    def miss_after(change: Array) -> Array:
        found = pass_after(change)
        return _miss(found, rails.mu(arrival.body), arrival, pole) if found else np.full(2, np.inf)

    change = np.array(node.change)
    first = pass_after(change)
    if first is None:
        return None
    inside = norm(first.position) < rails.soi(arrival.body)
    backward = inside and dot(cross(*first), pole) < 0
    if backward if arrival.clockwise is None else arrival.clockwise:
        pole = scaled(pole, -1.0)
    lap = norm(rails.state(arrival.body, when, rails.parent(arrival.body)).position)
    near_enough = 1e-3 * arrival.periapsis or 1e-7 * lap
    miss = miss_after(change)
    for done in range(_MOST_ROUNDS):
        if math.hypot(*miss) < near_enough:
            break
        slopes = []
        for nudge in np.eye(3) * _NUDGE * speed:
            slopes.append((miss_after(change + nudge) - miss) / (_NUDGE * speed))
            yield done / _MOST_ROUNDS
        if not np.isfinite(slopes).all():
            break
        step = np.linalg.lstsq(np.transpose(slopes), -miss, rcond=1e-7)[0]
        step *= _STRIDE * speed / max(math.hypot(*step), _STRIDE * speed)
        for share in (1, 0.4, 0.1, 0.02):
            trial = miss_after(change + share * step)
            yield done / _MOST_ROUNDS
            if math.hypot(*trial) < math.hypot(*miss):
                change, miss = change + share * step, trial
                break
        else:
            break
    hit = math.hypot(*miss) < 30 * near_enough
    return replace(node, change=vector(change), settles=False) if hit else None


def _nearest(coast: Coast, arrival: Arrival, when: float) -> State | None:
    """The state relative to the target at the closest pass near `when`, or at an impact."""
    path, row = coast.path(coast.start), coast.rails.index(arrival.body)
    first, last = (coast.start + share * (when - coast.start) for share in _WINDOW)
    path.reach(last, _MOST_ROWS)
    rows, table = path.rows, coast.rails.table
    last = min(last, rows[-1, segments.START] if path.known_until == math.inf else path.known_until)
    if last <= first:
        return None
    times = np.linspace(first, math.nextafter(last, first), 65)
    apart = np.linalg.norm(segments.sample(table, rows, row, times)[:, :3], axis=1)
    least = int(apart.argmin())
    turn = path.first(conditions.receding(row), rows, times[max(least - 1, 0)])
    found = segments.sample(table, rows, row, np.array([min(turn, times[min(least + 1, 64)])]))[0]
    return State(vector(found[:3]), vector(found[3:]))


def _miss(state: State, mu: float, arrival: Arrival, pole: Vector) -> Array:
    """The error in angular momentum about the target, as two lengths across the approach.

    Unlike the distance of the pass, it is nearly linear in the burn: through an impact too.
    """
    momentum, inward, speed = cross(*state), state.velocity, norm(state.velocity)
    if mu:
        spare = speed * speed - 2 * mu / norm(state.position)
        apse = eccentricity_vector(*state, mu)
        inward = blend(apse, 1.0, cross(momentum, apse), math.sqrt(max(spare, 0.0)) / mu)
        fall = 2 * mu / arrival.periapsis
        speed = math.sqrt(max(spare + fall, fall / 2))
    side = cross(pole, inward)
    if norm(side) == 0:
        return np.full(2, np.inf)
    up = cross(inward, side)
    along, across = (dot(momentum, axis) / (norm(axis) * speed) for axis in (up, side))
    return np.array([along - arrival.periapsis, across])
