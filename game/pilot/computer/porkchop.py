"""Transfer windows: what a trip costs by when it leaves and how long it takes."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from game.errors import UserError
from game.orbit import propagate
from game.orbit.transfers import half_period
from game.orbit.vectors import Array, State, Vector, norm
from game.pilot.computer.aiming import Search, aim
from game.pilot.computer.coast import Coast
from game.pilot.computer.nodes import Node
from game.pilot.computer.targets import Arrival, arrival_at
from game.pilot.computer.transfer_costs import PLACES, cheapest_place, escape_burn, excesses, price
from game.pilot.guide.aims import on_orbit_axes
from game.sim import World
from game.sim.components import Centre
from game.sim.forecast import MAX_WORK, Leg
from game.sim.readout import Readout
from game.sim.stepping import mission_of

SIDE = 200
_READY = 2.0  # seconds at 1x
_FLIGHTS = (0.3, 1.7)  # of the Hohmann transfer's time
_MOST_LAPS = 5  # of the slower orbit, that the departures span
_MOST_WAIT = 3000  # frames of work, on the way to a departure
_TRIES = 3  # laps of the parking orbit, in case a moon is in the way

Span = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Trip:
    """From the ship's orbit to a body that circles `centre`: the primary, or what that circles."""

    readout: Readout
    centre: Centre
    arrival: Arrival
    earliest: float
    deadline: float

    @property
    def escapes(self) -> bool:
        return self.readout.primary != self.centre


def trip_to(world: World, readout: Readout, target: Centre | None) -> Trip:
    """A UserError says why there is no such trip."""
    rails, primary = readout.path.rails, readout.primary
    if target is None or target == primary:
        raise UserError("Transfer windows need a target: choose another body.")
    centre, name = rails.parent(target), rails.name(target)
    if centre is None or centre not in (primary, rails.parent(primary)) or not rails.mu(centre):
        raise UserError(f"There is no direct transfer to {name} from {readout.primary_name}.")
    legs = readout.forecast.legs
    if not legs or legs[0].ending or readout.orbit.period == math.inf:
        raise UserError("Transfer windows start from a closed orbit that is clear of the ground.")
    mission = mission_of(world)
    # Time to get ready, and for the first half of a burn that would escape from here.
    lead = _READY * world.settings.time_scale + 0.25 * readout.speed / mission.acceleration
    earliest = readout.time + min(lead, readout.orbit.period / 4)
    return Trip(readout, centre, arrival_at(readout, target), earliest, mission.time_limit)


class Porkchop:
    """`leaving`, `arriving` and `total` are delta-v, indexed by [departure, flight].

    By default it spans one cycle of the two orbits, or the time that the mission has left.
    """

    def __init__(self, trip: Trip, spans: tuple[Span, Span] | None = None) -> None:
        self.trip = trip
        readout, arrival, rails = trip.readout, trip.arrival, trip.readout.path.rails
        self.spans = spans or _whole(trip)
        self.departures, self.flights = (np.linspace(*span, SIDE) for span in self.spans)
        if trip.escapes:
            starts = rails.track(readout.primary, self.departures, trip.centre)
            parking = _lap(readout.forecast.legs[0])[1]
        else:
            waits = (self.departures - readout.time).tolist()
            states = [propagate(readout.state, readout.mu, wait) for wait in waits]
            starts = parking = np.array(states).reshape(-1, 6)
        mu = rails.mu(arrival.body)

        def priced(part: slice) -> Array:
            return price(
                rails.table,
                rails.index(trip.centre),
                rails.index(arrival.body),
                self.departures[part],
                starts[part],
                self.flights,
                home_mu=readout.mu * trip.escapes,
                parking=parking,
                fall=2 * mu / arrival.periapsis if mu else 0.0,
                stay=arrival.speed,
            )

        with ThreadPoolExecutor(1) as other_core:
            later = other_core.submit(priced, slice(SIDE // 2, SIDE))
            costs = np.concatenate([priced(slice(SIDE // 2)), later.result()])
        self.leaving, self.arriving = costs[..., 0], costs[..., 1]
        self.total: Array = self.leaving + self.arriving
        self.total[np.add.outer(self.departures, self.flights) > trip.deadline] = math.inf

    @property
    def best(self) -> tuple[int, int]:
        """The cheapest cell; of several windows that are all but equal, the first."""
        by_departure = self.total.min(axis=1)
        column = int(np.argmax(by_departure <= 1.005 * by_departure.min()))
        while column + 1 < SIDE and by_departure[column + 1] < by_departure[column]:
            column += 1
        return column, int(self.total[column].argmin())


def _whole(trip: Trip) -> tuple[Span, Span]:
    readout, rails, body = trip.readout, trip.readout.path.rails, trip.arrival.body
    mu = rails.mu(trip.centre)
    home = (
        rails.state(readout.primary, readout.time, trip.centre) if trip.escapes else readout.state
    )
    there = rails.state(body, readout.time, trip.centre).position
    hohmann = half_period(mu, norm(home.position), norm(there))
    year = rails.period(readout.primary) if trip.escapes else readout.orbit.period
    ours, theirs = (min(lap, 20 * hohmann) for lap in (year, rails.period(body)))
    drift = max(abs(1 / ours - 1 / theirs), 1 / (_MOST_LAPS * max(ours, theirs)))
    left = max(trip.deadline - trip.earliest, 1e-3 * hohmann)
    longest = min(_FLIGHTS[1] * hohmann, left)
    shortest = min(_FLIGHTS[0] * hohmann, longest / 3)
    return (trip.earliest, trip.earliest + min(1 / drift, left - shortest)), (shortest, longest)


def _lap(leg: Leg) -> tuple[Array, Array]:
    """Times round a leg, closest where it turns fastest, and the states at them."""
    knots = leg.times()
    times = np.interp(np.arange(PLACES) * (len(knots) - 1) / PLACES, np.arange(len(knots)), knots)
    return times, leg.states(times, leg.primary)


def depart(trip: Trip, coast: Coast, departure: float, flight: float) -> Search:
    """The node for one cell, corrected until the real path arrives; None if it cannot be."""
    lap = trip.readout.orbit.period if trip.escapes else 0.0
    since = max(departure - lap / 2, trip.earliest)
    for _ in range(_MOST_WAIT):
        if coast.extend(since, MAX_WORK):
            break
        yield 0.9 * (coast.known_until - coast.start) / (since - coast.start)
    else:
        return None
    arrival = replace(trip.arrival, clockwise=bool(trip.arrival.clockwise))
    for attempt in range(_TRIES if trip.escapes else 1):
        guess = _guess(trip, coast, since + attempt * lap, departure + flight)
        if guess is None:
            return None
        search = aim(coast, guess, arrival, departure + flight)
        try:
            while True:
                yield 0.9 + 0.1 * next(search)
        except StopIteration as end:
            found: Node | None = end.value
        if found:
            return found
    return None


def _guess(trip: Trip, coast: Coast, since: float, end: float) -> Node | None:
    """By patched conics: at `since`, or at the best place in the lap of a parking orbit after."""
    rails, (primary, state) = coast.rails, coast.state(since)
    if primary != trip.readout.primary or since >= min(coast.impact, end):
        return None

    def excess(start: State, time: float) -> Vector | None:
        goal = rails.state(trip.arrival.body, end, trip.centre)
        solved, leaving, _ = excesses(rails.mu(trip.centre), np.ravel(start), goal, end - time)
        return leaving if solved else None

    if not trip.escapes:
        burn = excess(state, since)
        return Node(since, on_orbit_axes(burn, state)) if burn else None
    (times, parking), time, mu = _lap(coast.forecast(since).legs[0]), since, rails.mu(primary)
    for _ in range(2):
        if (spare := excess(rails.state(primary, time, trip.centre), time)) is None:
            return None
        time = float(times[cheapest_place(mu, parking, spare, -1)[0]])
    state = coast.state(time)[1]
    assert spare is not None
    return Node(time, on_orbit_axes(escape_burn(mu, *state, spare), state))
