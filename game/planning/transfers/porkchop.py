"""The kernel behind the porkchop plot: the delta-v of every departure and time of flight."""

import math
from typing import NamedTuple

import numpy as np

from game.jit import kernel, portable
from game.orbit.frames import orbit_normal
from game.orbit.kepler import coast
from game.orbit.vectors import ZERO, Array, Vector, dot, load, norm, store, sub
from game.planning.transfers.arcs import likely_branches, solve_arc
from game.planning.transfers.hyperbola import ejection_velocity
from game.sim.physics.ephemeris import MU, relative

PLACES = 256  # on a parking orbit
# What `price_cells` gives for a cell: two burns, when the arc starts, and its Lambert branch.
LEAVING, ARRIVING, START, BRANCH = range(4)

_COARSE = 16  # places between the samples of a search all round the lap
_ALIKE = 0.3  # Departures that differ by less than this share begin near the same place.
_FRESH_SEARCH = 12  # rows after which the place to leave from is looked for all round again


class Terms(NamedTuple):
    """What all cells share. `centre` and `target` are rows of the rails' table.

    An arc stays from `floor` to `ceiling`. With a `home_mu`, the ship first leaves a body, clear
    of `home_floor`. `fall` is the square of the escape velocity where it passes the target, and
    `stay` the speed that it slows to there. With `both_ways`, arcs against the origin's own way
    round are priced too.
    """

    centre: int
    target: int
    floor: float
    ceiling: float
    home_mu: float
    home_floor: float
    fall: float
    stay: float
    both_ways: bool


@portable
def _cheapest_place(
    mu: float, floor: float, parking: Array, excess: Vector, near: int
) -> tuple[int, float]:
    """The row of `parking`, a lap of states, from which ejection costs least; and that cost.

    It is looked for downhill from the row `near`, or all round the lap if that is -1.
    """
    best, least = max(near, 0), math.inf
    for place in range(max(near, 0), PLACES if near < 0 else near + 1, _COARSE):
        state = parking[place]
        cost = ejection_velocity(mu, load(state, 0), load(state, 3), excess, floor)[0]
        if cost < least:
            best, least = place, cost
    for way in range(-1, 2, 2):
        for _ in range(PLACES):
            place = (best + way) % PLACES
            state = parking[place]
            cost = ejection_velocity(mu, load(state, 0), load(state, 3), excess, floor)[0]
            if not cost < least:
                break
            best, least = place, cost
    return best, least


@portable
def _arc_costs(
    mu: float, terms: Terms, start: Array, end: tuple[Vector, Vector], flight: float, branch: int
) -> tuple[float, Vector]:
    """The burn to stay, infinite with no arc; and the velocity to gain at the start."""
    position, velocity = load(start, 0), load(start, 3)
    pole = orbit_normal(position, velocity)
    found, first, last = solve_arc(
        mu, pole, position, end[0], flight, terms.floor, terms.ceiling, branch
    )
    if not found:
        return math.inf, ZERO
    coming = sub(last, end[1])
    return max(math.sqrt(dot(coming, coming) + terms.fall) - terms.stay, 0.0), sub(first, velocity)


@portable
def _direct(
    mu: float,
    terms: Terms,
    starts: Array,
    end: tuple[Vector, Vector],
    arrival: float,
    branch: int,
    near: int,
) -> tuple[int, float, float]:
    """The best of `starts`, each a state and its time, as `_cheapest_place`; and its two burns."""
    best, leaving, arriving = max(near, 0), math.inf, math.inf
    for place in range(max(near, 0), len(starts) if near < 0 else near + 1, _COARSE // 2):
        stay, change = _arc_costs(mu, terms, starts[place], end, arrival - starts[place, 6], branch)
        if stay + norm(change) < leaving + arriving:
            best, leaving, arriving = place, norm(change), stay
    for way in range(-1, 2, 2):
        for _ in range(len(starts) - 1):
            place = (best + way) % len(starts)
            flight = arrival - starts[place, 6]
            stay, change = _arc_costs(mu, terms, starts[place], end, flight, branch)
            if not stay + norm(change) < leaving + arriving:
                break
            best, leaving, arriving = place, norm(change), stay
    return best, leaving, arriving


@kernel
def price_cells(
    table: Array, terms: Terms, origins: Array, times: Array, flights: Array, parking: Array
) -> Array:
    """LEAVING, ARRIVING, START and BRANCH by departure and flight. With no arc, burns are infinite.

    Each column has an origin, which is a state and its time, and a row of `times` from which to
    choose when it leaves. Its flights are counted from the first of those.
    """
    mu = table[terms.centre, MU]
    cells = np.full((len(times), len(flights), 4), math.inf)
    starts = np.empty((times.shape[1], 7))
    for column in range(len(times)):
        origin = origins[column]
        for at in range(len(starts)):
            wait = times[column, at] - origin[6]
            position, velocity = coast(load(origin, 0), load(origin, 3), mu, wait)
            store(starts[at], 0, position)
            store(starts[at], 3, velocity)
            starts[at, 6] = times[column, at]
        place, chosen, searched = -1, -1, ZERO
        for row in range(len(flights)):
            cell, arrival = cells[column, row], times[column, 0] + flights[row]
            end = relative(table, terms.target, terms.centre, arrival)
            low, high = likely_branches(mu, norm(load(starts[0], 0)), norm(end[0]), flights[row])
            for branch in range(-1 if terms.both_ways and not low else low, min(high, low + 12)):
                near = chosen if row % _FRESH_SEARCH and not branch else -1
                if terms.home_mu:
                    at = 0
                    arriving, excess = _arc_costs(mu, terms, starts[0], end, flights[row], branch)
                    if arriving >= cell[LEAVING] + cell[ARRIVING]:
                        continue
                    if norm(sub(excess, searched)) > _ALIKE * norm(excess):
                        place, searched = -1, excess
                    place, leaving = _cheapest_place(
                        terms.home_mu, terms.home_floor, parking, excess, place
                    )
                else:
                    at, leaving, arriving = _direct(mu, terms, starts, end, arrival, branch, near)
                    chosen = chosen if branch else at if leaving < math.inf else -1
                if leaving + arriving < cell[LEAVING] + cell[ARRIVING]:
                    cell[LEAVING], cell[ARRIVING] = leaving, arriving
                    cell[START], cell[BRANCH] = starts[at, 6], branch
    return cells
