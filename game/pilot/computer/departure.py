"""From a cell of the porkchop plot to a node whose real path arrives."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.orbit import propagate
from game.orbit.frames import orbit_normal
from game.orbit.vectors import State, Vector, norm, sub
from game.pilot.computer.coast import Coast
from game.pilot.computer.porkchop import Cell, Porkchop, PorkchopTrip, lap_of
from game.pilot.job import Progress, unwatched
from game.planning.axes import on_orbit_axes
from game.planning.conic import Conic
from game.planning.targeting.midcourse import Shot
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.hyperbola import ejection_velocity
from game.planning.transfers.porkchop import BRANCH, START, cheapest_place
from game.sim.forecast import MAX_WORK

_MOST_WAIT = 3000  # forecasts' worth of work, on the way to a departure
_WAITING = 0.6  # of the progress shown
_FAIR = 1.05  # of a cell's price: a burn that costs no more is taken at once
_LAPS = (0, 1, -1, 2, -2)  # of the parking orbit, that are tried in turn


def depart(plot: Porkchop, coast: Coast, cell: Cell, progress: Progress = unwatched) -> Shot | None:
    """The burn for one cell, corrected in the real gravity; None if none near it arrives."""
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
    found: list[Shot] = []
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
) -> Iterator[tuple[Shot, float]]:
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
            guess = _ejection(trip, coast, since, end, branch)
        else:  # Other bodies put the ship ahead or behind, so the place counts and not the time.
            place = propagate(trip.readout.state, trip.readout.mu, start - trip.readout.time)
            orbit = Conic(trip.readout.mu, since, state)
            time = max(orbit.passage(place.position, since - 0.01 * lap), since)
            guess = _direct(trip, coast, time, end, branch) if time < end else None
        if guess:
            yield guess, leeway


def _to_gain(
    trip: PorkchopTrip, start: State, time: float, end: float, branch: int
) -> Vector | None:
    rails = trip.readout.path.rails
    goal = rails.state(trip.arrival.body, end, trip.centre).position
    pole, mu = orbit_normal(*start), rails.mu(trip.centre)
    arc = lambert_arc(mu, pole, start.position, goal, end - time, branch=branch)
    return arc and sub(arc[0], start.velocity)


def _direct(trip: PorkchopTrip, coast: Coast, time: float, end: float, branch: int) -> Shot | None:
    state = coast.state(time)[1]
    change = _to_gain(trip, state, time, end, branch)
    return change and Shot(time, on_orbit_axes(change, state), end)


def _ejection(
    trip: PorkchopTrip, coast: Coast, since: float, end: float, branch: int
) -> Shot | None:
    """At the best place in the lap of the parking orbit after `since`."""
    rails, mu, floor = coast.rails, trip.readout.mu, trip.terms.home_floor
    times, parking = lap_of(coast.forecast(since).legs[0])
    time = since + trip.readout.orbit.period / 2
    for _ in range(2):
        home = rails.state(trip.readout.primary, time, trip.centre)
        if (excess := _to_gain(trip, home, time, end, branch)) is None or not norm(excess):
            return None
        time = float(times[cheapest_place(mu, floor, parking, excess, -1)[0]])
    state = coast.state(time)[1]
    assert excess is not None
    velocity = ejection_velocity(mu, *state, excess, floor)[1]
    return Shot(time, on_orbit_axes(sub(velocity, state.velocity), state), end)
