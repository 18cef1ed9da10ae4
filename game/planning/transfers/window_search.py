"""The search for when to leave for a body and how long to take, by Lambert's problem."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.orbit import exact
from game.orbit.kepler import coast
from game.orbit.vectors import State, Vector, norm, scaled, sub, unit
from game.planning.bodies import conic_of
from game.planning.conic import Conic, rejection
from game.planning.impulse import Impulse
from game.planning.numerics import Row, clamp, nelder_mead
from game.planning.style import SearchStyle
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.windows import TimeScales
from game.sim.components import Centre
from game.sim.physics.rails import Rails
from game.sim.physics.trajectory import Budget

ARC_WORK = 100  # what one arc costs, in the units of a Budget
_MOST_LAPS = 300  # that an ordinary patience will wait


@dataclass(frozen=True, slots=True)
class Transfer:
    """Impulses around one centre, after which the ship meets its target in `arrival`, at `end`."""

    impulses: tuple[Impulse, ...]
    arrival: State
    end: float
    excess: Vector  # the velocity relative to the target there
    delta_v: float  # with what the arrival costs


@dataclass(frozen=True, slots=True)
class TransferProblem:
    """From `origin` to a body, around `centre`, leaving by `latest` and arriving by `deadline`.

    The origin is the ship's orbit, or that of the body that it has to leave first.
    """

    rails: Rails
    budget: Budget
    style: SearchStyle
    acceleration: float
    centre: Centre
    floor: float  # the least distance from the centre that is safe
    origin: Conic
    target: Centre
    latest: float
    deadline: float
    leaving_cost: Callable[[Vector], float]
    arrival_cost: Callable[[Vector], float]

    @property
    def now(self) -> float:
        return self.origin.time

    @property
    def mu(self) -> float:
        return self.rails.mu(self.centre)

    @property
    def orbit(self) -> Conic:
        """The target's."""
        return conic_of(self.rails, self.target, self.centre, self.now)

    def target_at(self, time: float) -> State:
        return self.rails.state(self.target, time, self.centre)

    def route(
        self, impulses: tuple[Impulse, ...], arrival: State, end: float, at: State
    ) -> Transfer:
        """Price impulses that end at the target, whose state is then `at`."""
        excess = sub(arrival.velocity, at.velocity)
        last = self.arrival_cost(excess)
        cost = self.leaving_cost(impulses[0].change) + last
        for impulse in impulses[1:]:
            cost = (cost + impulse.size) * 1.002  # One more burn must save something.
        if end + min(0.6 * last / self.acceleration, 0.3 * end) > self.deadline:
            cost = math.inf
        return Transfer(impulses, arrival, end, excess, cost)


class WindowSearch:
    """A window is [departure, time of flight], with a third number for a broken-plane transfer:
    the share of the way at which it turns from the origin's plane toward the target."""

    def __init__(self, trip: TransferProblem, backward: bool = False) -> None:
        """`backward` transfers go against the origin's own way round."""
        self._pole = scaled(trip.origin.pole, -1.0 if backward else 1.0)
        self.trip, self.now, self._mu = trip, trip.now, trip.mu
        self._floor = min(trip.floor, 0.99 * norm(trip.orbit.state.position))
        self._ceiling = 0.7 * trip.rails.soi(trip.centre)
        self._scales = TimeScales(trip.origin, trip.orbit)
        self._lap = self._scales.lap

    def best(self) -> list[Transfer]:
        """The best route of each of the most promising windows."""
        trip, routes = self.trip, []
        horizon = min(self._horizon(), trip.latest - self.now, trip.deadline - self.now)
        first_lap = min(1.1 * self._lap, horizon)
        scans = [(first_lap, 20, 3)]
        if horizon > first_lap:
            scans.append((horizon, int(clamp(12 * horizon / self._lap, 24, 130)), 4))
        for span, count, most in scans:
            for broken_plane in (False, True) if self._scales.skew else (False,):
                for window in self._scan(span, count, broken_plane)[: most - broken_plane]:
                    routes.append(self.polished(window, span / count))
        return [route for route in routes if route]

    def polished(self, window: Row, gap: float = math.inf) -> Transfer | None:
        spans = [min(gap, self._lap / 20), -window[1] / 12, 0.15][: len(window)]
        return self._route(nelder_mead(self._price, window, spans, 45 * len(window)))

    def price(self, route: Transfer | None) -> float:
        if route is None:
            return math.inf
        natural = 2 * self._scales.typical
        return self.trip.style.price(route.delta_v, route.end - self.now, natural)

    def _horizon(self) -> float:
        """Long enough for every phase to come round, as far as patience goes."""
        scales = self._scales
        longest = _MOST_LAPS * max(scales.lap, scales.target_lap)
        return min(max(1.05 * scales.cycle, 1.1 * scales.lap), longest) * self.trip.style.patience

    def _scan(self, span: float, count: int, broken_plane: bool) -> list[Row]:
        """A coarse porkchop plot: for each dip along the departures, its best window."""
        trip, rails = self.trip, self.trip.rails
        longest = min(1.9 * self._scales.longest, 0.98 * (trip.deadline - self.now))
        shortest = min(0.35 * self._scales.shortest, longest / 3)
        steps = int(clamp(5 * exact.log(longest / shortest), 8, 14))
        flights = [
            shortest * exact.power(longest / shortest, at / steps) for at in range(steps + 1)
        ]
        rows = []
        for at in range(count):
            # Uneven steps, so that a long scan does not keep finding one side of the orbit.
            time = self.now + span * (at + math.fmod(at * 0.6180339887, 1.0) / 2) / count
            start = trip.origin.at(time)
            ends = rails.track(trip.target, np.array(flights) + time, trip.centre).tolist()
            windows = [[time, flight, 0.5][: 2 + broken_plane] for flight in flights]
            prices = [
                self.price(self._between(window, start, State((x, y, z), (u, v, w))))
                for window, (x, y, z, u, v, w) in zip(windows, ends, strict=True)
            ]
            rows.append(min(zip(prices, windows, strict=True)))
        dips = [
            row
            for at, row in enumerate(rows)
            if row[0] < math.inf and row == min(rows[max(at - 1, 0) : at + 2])
        ]
        return [window for _, window in sorted(dips)]

    def _price(self, window: Row) -> float:
        early = max(self.now - window[0], 0.0) / self._lap
        return self.price(self._route(window)) * (1 + early)

    def _route(self, window: Row) -> Transfer | None:
        time, flight = max(window[0], self.now), window[1]
        if flight <= 0 or time > self.trip.latest:
            return None
        start, end = self.trip.origin.at(time), self.trip.target_at(time + flight)
        return self._between([time, *window[1:]], start, end)

    def _between(self, window: Row, start: State, end: State) -> Transfer | None:
        trip, mu, pole = self.trip, self._mu, self._pole
        trip.budget.spend(ARC_WORK * (len(window) - 1))
        time, flight = window[:2]
        place = end.position
        if len(window) == 3:
            place = scaled(unit(rejection(place, pole)), norm(place))
        arc = lambert_arc(mu, pole, start.position, place, flight, self._floor, self._ceiling)
        if arc is None:
            return None
        impulses = [Impulse(time, start, arc[0], mu)]
        if len(window) == 3:
            gone = clamp(window[2], 0.02, 0.95) * flight
            middle = State(*coast(start.position, arc[0], mu, gone))
            arc = lambert_arc(
                mu, pole, middle.position, end.position, flight - gone, self._floor, self._ceiling
            )
            if arc is None:
                return None
            impulses.append(Impulse(time + gone, middle, arc[0], mu))
        return trip.route(tuple(impulses), State(end.position, arc[1]), time + flight, end)
