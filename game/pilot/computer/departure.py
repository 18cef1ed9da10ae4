"""From a cell of the porkchop plot to a node whose real path arrives."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from game.orbit import propagate
from game.orbit.frames import orbit_normal
from game.orbit.vectors import State, Vector, dot, norm, sub, vector
from game.pilot.computer.coast import Coast
from game.pilot.computer.porkchop import Cell, Porkchop, PorkchopTrip, lap_of
from game.pilot.job import Progress, unwatched
from game.planning.axes import on_orbit_axes
from game.planning.conic import Conic
from game.planning.numerics import BREAKDOWN
from game.planning.targeting.midcourse import Correction
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.hyperbola import ejection_velocity
from game.planning.transfers.porkchop import BRANCH, PLACES, START
from game.sim.forecast import MAX_WORK

_MOST_WAIT = 3000  # forecasts' worth of work, on the way to a departure
_WAITING = 0.6  # of the progress shown
_FAIR = 1.05  # of a cell's price: a burn that costs no more is taken at once
_COARSE = 8  # places between the first samples round the parking orbit
_ARRIVALS = 41  # times of arrival that a guess chooses among
_LAPS = (0, 1, -1, 2, -2)  # of the parking orbit, that are tried in turn


def depart(
    plot: Porkchop, coast: Coast, cell: Cell, progress: Progress = unwatched
) -> Correction | None:
    """The burn for one cell, corrected in the real gravity; None if none near it arrives."""
    try:
        return _depart(plot, coast, cell, progress)
    except BREAKDOWN:
        return None


def _depart(plot: Porkchop, coast: Coast, cell: Cell, progress: Progress) -> Correction | None:
    trip, price = plot.trip, float(plot.total[cell])
    if price == math.inf:
        return None
    start, branch = float(plot.cells[cell][START]), int(plot.cells[cell][BRANCH])
    since = max(start - trip.readout.orbit.period, coast.start)
    for _ in range(_MOST_WAIT):
        if coast.extend(since, MAX_WORK):
            break
        progress(_WAITING * (coast.known_until - coast.start) / (since - coast.start))
    else:
        return None

    end = float(plot.departures[cell[0]] + plot.flights[cell[1]])
    row = float(plot.flights[1] - plot.flights[0])
    # From the bottom of a valley the burn may slide on to the true least; on a slope it stays put.
    lowest = price <= plot.total[tuple(slice(max(at - 1, 0), at + 2) for at in cell)].min()
    found: list[Correction] = []
    for tried, (guess, leeway) in enumerate(_guesses(trip, coast, start, end, branch, row)):
        share = 1 - (1 - _WAITING) / (1 + tried / 2)
        for arrival in (trip.arrival, trip.arrival.reversed()):
            shooting = coast.shooting(guess.time, arrival, partial(progress, share))
            burns = max(guess.time - shooting.pace, trip.earliest), guess.time + shooting.pace
            arrivals = guess.arrival - leeway, min(guess.arrival + leeway, trip.deadline)
            shooting = replace(shooting, burn_times=burns, arrival_times=arrivals)
            if shot := shooting.corrected(guess, economise=lowest or tried > 0):
                found.append(shot)
            if shot or not arrival.mu:
                break
        if found and min(shot.delta_v for shot in found) < _FAIR * price:
            break
    return min(found, key=lambda shot: shot.delta_v, default=None)


def _guesses(
    trip: PorkchopTrip, coast: Coast, start: float, end: float, branch: int, row: float
) -> Iterator[tuple[Correction, float]]:
    """By patched conics, each with the leeway of its arrival: the cell's own, then looser ones."""
    lap, loose = trip.readout.orbit.period, max(0.1 * (end - start), row)
    tries = [(0, row), (0, loose)]
    if lap < 0.2 * (end - start):  # A moon may be in the way on one lap and not on the next.
        tries += [(laps, loose) for laps in _LAPS[1:]]
    for laps, leeway in tries:
        since = start + (laps - 0.5) * lap
        if laps < 0 and since < trip.earliest:
            continue
        since = max(since, trip.earliest)
        primary, state = coast.state(since)
        if primary != trip.readout.primary or since >= min(coast.impact, end):
            return
        if trip.escapes:
            guess = _ejection(trip, coast, since, end, leeway if leeway > row else 0.0, branch)
        else:  # Other bodies put the ship ahead or behind, so the place counts and not the time.
            place = propagate(trip.readout.state, trip.readout.mu, start - trip.readout.time)
            orbit = Conic(trip.readout.mu, since, state)
            time = max(orbit.passage(place.position, since - 0.01 * lap), since)
            guess = _direct(trip, coast, time, end, branch) if time < end else None
        if guess:
            yield guess, leeway


def _arc(
    trip: PorkchopTrip, start: State, time: float, end: float, branch: int
) -> tuple[Vector, float] | None:
    """The velocity to gain at the start, and the burn to stay."""
    rails, terms = trip.readout.path.rails, trip.terms
    goal, mu = rails.state(trip.arrival.body, end, trip.centre), rails.mu(trip.centre)
    pole, flight = orbit_normal(*start), end - time
    arc = lambert_arc(mu, pole, start.position, goal.position, flight, terms.floor, branch=branch)
    if arc is None:
        return None
    excess = sub(arc[1], goal.velocity)
    return sub(arc[0], start.velocity), trip.arrival.cost(dot(excess, excess))


def _direct(
    trip: PorkchopTrip, coast: Coast, time: float, end: float, branch: int
) -> Correction | None:
    state = coast.state(time)[1]
    arc = _arc(trip, state, time, end, branch)
    return arc and Correction(time, on_orbit_axes(arc[0], state), end)


def _ejection(
    trip: PorkchopTrip, coast: Coast, since: float, end: float, leeway: float, branch: int
) -> Correction | None:
    """At the best place in the lap of the parking orbit after `since`, for the best arrival."""
    rails, mu, floor = coast.rails, trip.readout.mu, trip.terms.home_floor
    times, parking = lap_of(coast.forecast(since).legs[0])

    def priced(place: int, end: float) -> tuple[float, Correction | None]:
        time, state = (
            float(times[place]),
            State(vector(parking[place, :3]), vector(parking[place, 3:])),
        )
        arc = _arc(trip, rails.state(trip.readout.primary, time, trip.centre), time, end, branch)
        if arc is None or not norm(arc[0]):
            return math.inf, None
        cost, velocity = ejection_velocity(mu, *state, arc[0], floor)
        return cost + arc[1], Correction(
            time, on_orbit_axes(sub(velocity, state.velocity), state), end
        )

    place = min(range(0, PLACES, _COARSE), key=lambda place: priced(place, end)[0])
    ends = np.linspace(end - leeway, min(end + leeway, trip.deadline), _ARRIVALS).tolist()
    end = min([end, *ends], key=lambda end: priced(place, end)[0])
    places = (at % PLACES for at in range(place - _COARSE, place + _COARSE))
    return min((priced(at, end) for at in places), key=lambda found: found[0])[1]
