"""The porkchop plot: what a trip costs by when it leaves and how long it takes."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.errors import UserError
from game.orbit.transfers import half_period
from game.orbit.vectors import Array, norm
from game.pilot.computer.targets import arrival_at
from game.planning.bodies import conic_of, floor_of
from game.planning.conic import Conic
from game.planning.targeting.b_plane import Arrival
from game.planning.transfers.porkchop import ARRIVING, LEAVING, PLACES, Terms, price_cells
from game.planning.transfers.windows import TimeScales
from game.sim import World
from game.sim.components import Centre
from game.sim.forecast import Leg
from game.sim.readout import Readout
from game.sim.stepping import mission_of

SIDE = 200
MOST_LAPS = 8  # of a trip

_READY = 2.0  # seconds at 1x
_FLIGHTS = (0.3, 1.7)  # of the Hohmann transfer's time
_MOST_CYCLES = 5  # periods of the slower orbit, that the departures span
_OUTBOUND = 6  # periapses, out to which a target on an open orbit is chased
_STARTS = 128  # that a column chooses among, when it holds a whole lap of the ship's orbit
_PROBE = (24, 48)  # cells of a rough plot, which tells whether trips of several laps are cheaper
_LAPS_PAY = 0.9  # of the cheapest direct trip
_HEAVY = 0.05  # of its orbit: a home whose sphere is larger bends every lap that passes it
_PATCH = 5  # cells either side of one that fails
_CEILING = 0.9  # of the centre's sphere of influence

Span = tuple[float, float]
Cell = tuple[int, int]


@dataclass(frozen=True)
class PorkchopTrip:
    """From the ship's orbit to a body that circles `centre`: the primary, or what that circles."""

    readout: Readout
    centre: Centre
    arrival: Arrival
    earliest: float
    deadline: float

    @property
    def escapes(self) -> bool:
        return self.readout.primary != self.centre

    @cached_property
    def scales(self) -> TimeScales:
        readout, rails = self.readout, self.readout.path.rails
        origin = Conic(readout.mu, readout.time, readout.state)
        if self.escapes and readout.primary is not None:
            origin = conic_of(rails, readout.primary, self.centre, readout.time)
        return TimeScales(origin, conic_of(rails, self.arrival.body, self.centre, readout.time))

    @cached_property
    def terms(self) -> Terms:
        readout, arrival, rails = self.readout, self.arrival, self.readout.path.rails
        target = conic_of(rails, arrival.body, self.centre, readout.time)
        lowest = min(target.periapsis, math.inf if self.escapes else readout.orbit.periapsis)
        floor = min(floor_of(rails, self.centre), (rails.radius(self.centre) + lowest) / 2)
        paired = isinstance(self.centre, tuple) and arrival.body in self.centre
        return Terms(
            centre=rails.index(self.centre),
            target=rails.index(arrival.body),
            floor=0.0 if paired else max(floor, rails.radius(self.centre)),
            ceiling=_CEILING * rails.soi(self.centre),
            home_mu=readout.mu * self.escapes,
            home_floor=min(1.02 * readout.radius, (readout.radius + readout.orbit.periapsis) / 2),
            fall=2 * arrival.mu / arrival.periapsis if arrival.mu else 0.0,
            stay=arrival.speed,
            both_ways=self.scales.opposed,
        )

    def spans(self, laps: int = 0) -> tuple[Span, Span]:
        """Departures over every kind of window, and flights of up to so many whole laps more."""
        scales, target = self.scales, self.scales.target
        if target.period < math.inf:
            year = min(target.period, _MOST_CYCLES * scales.target_lap)
            wait = min(
                max(scales.cycle, year * scales.lopsided), _MOST_CYCLES * max(scales.lap, year)
            )
            hohmann = scales.longest
        else:  # It comes by once, so the windows lie around its periapsis.
            far = max(norm(target.state.position), _OUTBOUND * target.periapsis)
            hohmann = half_period(target.mu, min(scales.origin.apoapsis, far), far)
            coming = target.time_at(0.0, target.time) - target.time
            wait = max((coming if coming < math.inf else 0.0) + 4 * scales.shortest, scales.lap)
        left = max(self.deadline - self.earliest, 1e-3 * scales.typical)
        longest = min(_FLIGHTS[1] * hohmann + 2 * laps * scales.typical, left)
        shortest = min(_FLIGHTS[0] * scales.shortest, longest / 3)
        return (self.earliest, self.earliest + min(wait, left - shortest)), (shortest, longest)


def trip_to(world: World, readout: Readout, target: Centre | None) -> PorkchopTrip:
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
    if mission.acceleration <= 0:
        raise UserError("Transfer windows need a ship with an engine.")
    # Time to get ready, and for the first half of a burn that would escape from here.
    lead = _READY * world.settings.time_scale + 0.25 * readout.speed / mission.acceleration
    earliest = readout.time + min(lead, readout.orbit.period / 4)
    return PorkchopTrip(readout, centre, arrival_at(readout, target), earliest, mission.time_limit)


class Porkchop:
    """`leaving`, `arriving` and `total` are delta-v, indexed by [departure, flight].

    A cell is priced at the best moment of its column. By default the flights take under a lap,
    unless several are much cheaper.
    """

    def __init__(
        self, trip: PorkchopTrip, spans: tuple[Span, Span] | None = None, shape: Cell = (SIDE, SIDE)
    ) -> None:
        self.trip = trip
        self.spans = spans or trip.spans(_laps_worth_plotting(trip))
        self.departures, self.flights = map(np.linspace, *zip(*self.spans, strict=True), shape)
        readout, rails = trip.readout, trip.readout.path.rails
        lap_times, parking = lap_of(readout.forecast.legs[0])
        if trip.escapes:
            times = self.departures.reshape(-1, 1).copy()
            origins = np.hstack([rails.track(readout.primary, self.departures, trip.centre), times])
        else:
            times = self._starts(lap_times - readout.time)
            origins = np.tile([*np.ravel(readout.state), readout.time], (len(times), 1))

        def priced(part: slice) -> Array:
            flights, terms = self.flights, trip.terms
            return price_cells(rails.table, terms, origins[part], times[part], flights, parking)

        with ThreadPoolExecutor(1) as other_core:
            later = other_core.submit(priced, slice(len(times) // 2, None))
            self.cells = np.concatenate([priced(slice(len(times) // 2)), later.result()])
        self.leaving, self.arriving = self.cells[..., LEAVING], self.cells[..., ARRIVING]
        self.total: Array = self.leaving + self.arriving
        self.total[np.add.outer(self.departures, self.flights) > trip.deadline] = math.inf

    @property
    def best(self) -> Cell:
        """The cheapest cell; of several windows that are all but equal, the first."""
        by_departure = self.total.min(axis=1)
        column = int(np.argmax(by_departure <= 1.005 * by_departure.min()))
        while column + 1 < len(by_departure) and by_departure[column + 1] < by_departure[column]:
            column += 1
        return column, int(self.total[column].argmin())

    def rule_out(self, cell: Cell, impact: float) -> None:
        """Strike out a cell for which no burn was found, and those around it.

        If the ship's own orbit ends in an `impact` before then, every later departure goes instead.
        """
        late = self.departures + self.trip.readout.orbit.period > impact
        if late[cell[0]]:
            self.total[late] = math.inf
        else:
            self.total[tuple(slice(max(at - _PATCH, 0), at + _PATCH + 1) for at in cell)] = math.inf

    def _starts(self, waits: Array) -> Array:
        """For each column, times within it to leave at: a lap at most, closest at periapsis."""
        readout = self.trip.readout
        lap = readout.orbit.period
        width = min(float(self.departures[1] - self.departures[0]), lap)
        waits = np.append(waits[waits < lap], lap)
        turns = np.linspace(0.0, 1.0, len(waits))
        laps, into = np.divmod(np.add.outer(self.departures - readout.time, [0.0, width]), lap)
        first, last = (laps + np.interp(into, waits, turns)).T
        count = max(round(_STARTS * width / lap), 1)
        laps, into = np.divmod(np.linspace(first, last, count, endpoint=False, axis=1), 1.0)
        return np.ascontiguousarray(readout.time + laps * lap + np.interp(into, turns, waits))


def _laps_worth_plotting(trip: PorkchopTrip) -> int:
    """None, unless they save much or bring the trip within the tank."""
    rails, home = trip.readout.path.rails, trip.readout.primary
    if trip.escapes and rails.soi(home) > _HEAVY * trip.scales.origin.periapsis:
        return 0
    direct = Porkchop(trip, trip.spans(), _PROBE).total.min()
    bar = _LAPS_PAY * direct if direct < trip.readout.delta_v_left else 0.98 * direct
    for laps in (3, MOST_LAPS):
        least = Porkchop(trip, trip.spans(laps), (_PROBE[0] // 2, 16 * laps)).total.min()
        if least >= bar:
            return 0 if laps == 3 else 3
        if least < trip.readout.delta_v_left:
            return laps
        bar = 0.98 * least
    return MOST_LAPS


def lap_of(leg: Leg) -> tuple[Array, Array]:
    """Times round a leg, closest where it turns fastest, and the states at them."""
    knots = leg.times()
    times = np.interp(np.arange(PLACES) * (len(knots) - 1) / PLACES, np.arange(len(knots)), knots)
    return times, leg.states(times, leg.primary)
