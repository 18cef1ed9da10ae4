"""The pull of every body on a ship, relative to its primary.

The primary rides rails and does not fall toward the other bodies as the ship does, so each of
them acts by its tide: its pull on the ship, less its pull on the primary.
"""

import math

from game.jit import portable
from game.orbit.dop853 import NODES, STAGES
from game.orbit.vectors import ZERO, Array, Vector, add, blend, dot, load, norm, scaled, store, sub
from game.sim.physics import ephemeris
from game.sim.physics.ephemeris import (
    ECCENTRICITY,
    ELLIPSE,
    FIRST,
    MAJOR,
    MU,
    PARENT,
    PULL,
    RAIL,
    SECOND,
    TREE,
    offset,
)
from game.sim.physics.segments import along, fit

# Radians of its orbit in one step, up to which a body's places are interpolated. They are then
# good to 1e-9 of the orbit's size, and serve only for its pull.
_GENTLE = 0.18
_DRAFT_GENTLE, _SLIGHT = 0.7, 0.01  # the same in a draft, and up to where a parabola serves it
# A draft places a quicker moon roughly, if its orbit is no larger than this share of its planet's
# distance, and no more eccentric than this.
_FAR, _ROUND = 0.05, 0.06


@portable
def _pull(mu: float, toward: Vector) -> Vector:
    square = dot(toward, toward)
    return scaled(toward, mu / (square * math.sqrt(square)) if square > 0 else 0.0)


@portable
def _sweep(
    rail: Array, time: float, h: float, draft: bool, base: Array, sign: float, places: Array
) -> None:
    """`base` plus or minus a rail's offset, at each stage of a step."""
    if h > (_DRAFT_GENTLE if draft else _GENTLE) * rail[ephemeris.PACE]:
        nearly_round = rail[RAIL] == ELLIPSE and rail[ECCENTRICITY] <= _ROUND
        if draft and nearly_round and norm(load(rail, MAJOR)) < _FAR * norm(load(base[0], 0)):
            for stage in range(STAGES):
                there = ephemeris.rough_offset(rail, time + NODES[stage] * h)
                store(places[stage], 0, blend(load(base[stage], 0), 1.0, there, sign))
            return
        for stage in range(STAGES):
            there = offset(rail, time + NODES[stage] * h)[0]
            store(places[stage], 0, blend(load(base[stage], 0), 1.0, there, sign))
        return
    p0, v0 = offset(rail, time)
    mu = -rail[ephemeris.ORBIT_MU]
    if draft and h < _SLIGHT * rail[ephemeris.PACE]:
        curve = p0, v0, _pull(mu, p0), ZERO, ZERO, ZERO
    else:
        p1, v1 = offset(rail, time + h)
        curve = fit(p0, v0, _pull(mu, p0), p1, v1, _pull(mu, p1), h)
    for stage in range(STAGES):
        there = along(curve, h, NODES[stage])[0]
        store(places[stage], 0, blend(load(base[stage], 0), 1.0, there, sign))


@portable
def place_bodies(
    table: Array, primary: int, time: float, h: float, places: Array, draft: bool
) -> None:
    """Fill `places[body, stage]` for a step: positions relative to the primary.

    The origin pulls on nothing, so its row ends up holding the primary's own fall instead.
    """
    for body in range(len(places)):
        places[body, 0, 0] = math.nan
    for stage in range(STAGES):
        store(places[primary, stage], 0, ZERO)
    body = primary
    while body > 0:
        parent = int(table[body, PARENT])
        _sweep(table[body], time, h, draft, places[body], -1.0, places[parent])
        body = parent
    for body in range(1, len(places)):
        if math.isnan(places[body, 0, 0]):
            _sweep(table[body], time, h, draft, places[int(table[body, PARENT])], 1.0, places[body])

    first, second = int(table[primary, FIRST]), int(table[primary, SECOND])
    fixed = table[primary, TREE] == primary
    for stage in range(STAGES):
        store(places[0, stage], 0, ZERO)
    for body in range(1, len(places)):
        if body in (primary, first, second) or (fixed and table[body, TREE] != primary):
            continue  # These pull directly.
        mu = table[body, PULL]
        for stage in range(STAGES):
            where = load(places[body, stage], 0)
            if first < 0:
                fall = _pull(mu, where)
            else:  # A barycentre falls as the mean of its members.
                on_first = _pull(mu, sub(where, load(places[first, stage], 0)))
                on_second = _pull(mu, sub(where, load(places[second, stage], 0)))
                weight = table[first, MU] / table[primary, MU]
                fall = blend(on_first, weight, on_second, 1 - weight)
            store(places[0, stage], 0, add(load(places[0, stage], 0), fall))


@portable
def gravity(table: Array, places: Array, stage: int, position: Vector) -> Vector:
    """At a stage of a step, with `places` from `place_bodies`."""
    total = scaled(load(places[0, stage], 0), -1.0)
    for body in range(1, len(places)):
        total = add(total, _pull(table[body, PULL], sub(load(places[body, stage], 0), position)))
    return total
