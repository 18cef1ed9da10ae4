"""The acceleration of a ship relative to its primary.

The primary rides rails and does not fall toward the other bodies as the ship does, so each of
them acts by its tide: its pull on the ship, less its pull on the primary.
"""

import math

from game.jit import portable
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import Array, Vector, add, blend, dot, load, scaled, sub
from game.sim.ephemeris import FIRST, MU, PULL, SECOND, TREE, place
from game.sim.segments import ORBIT_FRAME, PRIMARY, THRUST, burning


@portable
def _pull(mu: float, toward: Vector) -> Vector:
    square = dot(toward, toward)
    return scaled(toward, mu / (square * math.sqrt(square)) if square > 0 else 0.0)


@portable
def acceleration(
    table: Array, row: Array, places: Array, time: float, position: Vector, velocity: Vector
) -> Vector:
    """Gravity and thrust on a row of a path. It leaves the bodies' positions in `places`."""
    primary = int(row[PRIMARY])
    place(table, primary, time, places)
    first, second = int(table[primary, FIRST]), int(table[primary, SECOND])
    fixed = table[primary, TREE] == primary
    total = (0.0, 0.0, 0.0)
    for body in range(1, len(places)):
        mu = table[body, PULL]
        if mu == 0:
            continue
        where = load(places[body], 0)
        pull = _pull(mu, sub(where, position))
        direct = body in (primary, first, second) or (fixed and table[body, TREE] != primary)
        if not direct:
            if first < 0:
                pull = sub(pull, _pull(mu, where))
            else:  # A barycentre falls as the mean of its members.
                on_first = _pull(mu, sub(where, load(places[first], 0)))
                on_second = _pull(mu, sub(where, load(places[second], 0)))
                weight = table[first, MU] / table[primary, MU]
                pull = sub(pull, blend(on_first, weight, on_second, 1 - weight))
        total = add(total, pull)
    if not burning(row):
        return total
    if row[ORBIT_FRAME]:
        return add(total, from_orbit_frame(load(row, THRUST), position, velocity))
    return add(total, load(row, THRUST))
