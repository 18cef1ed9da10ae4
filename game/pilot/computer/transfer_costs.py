"""The kernel behind the porkchop plot: the delta-v of every departure and time of flight."""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.lambert_solver import SOLVED, solve_lambert
from game.orbit.vectors import ZERO, Array, Vector, blend, dot, load, norm, scaled, sub
from game.sim.physics.ephemeris import MU, relative

PLACES = 256  # on the parking orbit
_COARSE = 16
_ALIKE = 0.3  # Departures that differ by less than this share begin near the same place.


@portable
def escape_burn(mu: float, position: Vector, velocity: Vector, excess: Vector) -> Vector:
    """The burn that leaves with the velocity `excess` to spare, in Battin's closed form."""
    r, spare = norm(position), max(norm(excess), 1e-300)
    out, away = scaled(position, 1 / r), scaled(excess, 1 / spare)
    root = math.sqrt(mu / (r * max(1 + dot(out, away), 1e-12)) + spare * spare / 4)
    return sub(blend(away, root + spare / 2, out, root - spare / 2), velocity)


@portable
def cheapest_place(mu: float, parking: Array, excess: Vector, near: int) -> tuple[int, float]:
    """The row of `parking`, a lap of states, from which the escape costs least; and that cost.

    It is looked for downhill from the row `near`, or all round the lap if that is -1.
    """
    best, least = near, math.inf
    for place in range(max(near, 0), PLACES if near < 0 else near + 1, _COARSE):
        cost = _cost_from(mu, parking[place], excess)
        if cost < least:
            best, least = place, cost
    for way in range(-1, 2, 2):
        for _ in range(PLACES):
            place = (best + way) % PLACES
            cost = _cost_from(mu, parking[place], excess)
            if not cost < least:
                break
            best, least = place, cost
    return best, least


@portable
def _cost_from(mu: float, state: Array, excess: Vector) -> float:
    return norm(escape_burn(mu, load(state, 0), load(state, 3), excess))


@portable
def excesses(
    mu: float, start: Array, end: tuple[Vector, Vector], flight: float
) -> tuple[bool, Vector, Vector]:
    """Whether an arc joins two states, and its velocity relative to each."""
    position, velocity = load(start, 0), load(start, 3)
    anticlockwise = position[0] * velocity[1] >= position[1] * velocity[0]
    status, first, last = solve_lambert(mu, position, end[0], flight, anticlockwise)
    if status != SOLVED:
        return False, ZERO, ZERO
    return True, sub(first, velocity), sub(last, end[1])


@kernel
def price(
    table: Array,
    centre: int,
    target: int,
    departures: Array,
    starts: Array,
    flights: Array,
    home_mu: float,
    parking: Array,
    fall: float,
    stay: float,
) -> Array:
    """The burns to leave and to arrive, by departure and flight. Infinite where no arc exists.

    With no `home_mu` the ship itself is at `starts`. `fall` is the square of the escape velocity
    where it passes the target, and `stay` the speed that it slows to.
    """
    costs = np.full((len(departures), len(flights), 2), math.inf)
    for column in range(len(departures)):
        place, searched = -1, ZERO
        for row in range(len(flights)):
            end = relative(table, target, centre, departures[column] + flights[row])
            solved, leaving, coming = excesses(table[centre, MU], starts[column], end, flights[row])
            if not solved:
                continue
            burn = norm(leaving)
            if home_mu:
                if norm(sub(leaving, searched)) > _ALIKE * burn:
                    place, searched = -1, leaving
                place, burn = cheapest_place(home_mu, parking, leaving, place)
            costs[column, row, 0] = burn
            costs[column, row, 1] = max(math.sqrt(dot(coming, coming) + fall) - stay, 0.0)
    return costs
