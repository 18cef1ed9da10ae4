"""Launch windows: when to leave for a body and how long to take, by Lambert's problem."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.orbit import exact
from game.orbit.kepler import coast, shape
from game.orbit.lambert_solver import SOLVED, solve_lambert
from game.orbit.transfers import half_period
from game.orbit.vectors import State, Vector, add, blend, cross, dot, norm, scaled, sub, unit
from game.pilot.solver.conic import Conic, across
from game.pilot.solver.impulse import Impulse
from game.pilot.solver.numerics import Row, clamp, least_near
from game.pilot.solver.situation import Situation
from game.sim.components import Centre

_ARC_WORK = 100  # what one arc costs, in the units of a Budget
_MOST_LAPS = 300  # that an ordinary patience will wait


@dataclass(frozen=True, slots=True)
class Route:
    """Impulses around one centre, after which the ship meets its target in `arrival`, at `end`."""

    impulses: tuple[Impulse, ...]
    arrival: State
    end: float
    excess: Vector  # the velocity relative to the target there
    delta_v: float  # with what the arrival costs


@dataclass(frozen=True, slots=True)
class Trip:
    """From `origin` to a body, around `centre`, leaving by `latest` and arriving by `deadline`.

    The origin is the ship's orbit, or that of the body that it has to leave first.
    """

    situation: Situation
    centre: Centre
    origin: Conic
    target: Centre
    latest: float
    deadline: float
    leaving_cost: Callable[[Vector], float]
    arrival_cost: Callable[[Vector], float]

    @property
    def mu(self) -> float:
        return self.situation.rails.mu(self.centre)

    @property
    def orbit(self) -> Conic:
        """The target's."""
        return self.situation.orbit_of(self.target, self.centre, self.situation.now)

    def target_at(self, time: float) -> State:
        return self.situation.rails.state(self.target, time, self.centre)

    def route(self, impulses: tuple[Impulse, ...], arrival: State, end: float, at: State) -> Route:
        """Price impulses that end at the target, whose state is then `at`."""
        excess = sub(arrival.velocity, at.velocity)
        last = self.arrival_cost(excess)
        cost = self.leaving_cost(impulses[0].change) + last
        for impulse in impulses[1:]:
            cost = (cost + impulse.size) * 1.002  # One more burn must save something.
        if end + min(0.6 * last / self.situation.acceleration, 0.3 * end) > self.deadline:
            cost = math.inf
        return Route(impulses, arrival, end, excess, cost)


def join(
    mu: float, pole: Vector, start: Vector, end: Vector, time: float, floor: float
) -> tuple[Vector, Vector] | None:
    """The velocities at the ends of an arc that goes round `pole`, if it stays above `floor`."""
    x = unit(across(start, pole))
    y = cross(pole, x)
    r1, r2 = ((dot(r, x), dot(r, y), dot(r, pole)) for r in (start, end))
    status, v1, v2 = solve_lambert(mu, r1, r2, time, True)
    if status != SOLVED:
        return None
    out1, out2 = dot(r1, v1) > 0, dot(r2, v2) > 0
    dips = out2 if out1 != out2 else (norm(r2) < norm(r1)) == out1
    if dips and shape(r1, v1, mu)[0] < floor:
        return None
    first, last = (add(blend(x, v[0], y, v[1]), scaled(pole, v[2])) for v in (v1, v2))
    return first, last


class Windows:
    """A window is [departure, time of flight], with a third number for a bent route: the share
    of the way at which it turns from the origin's plane toward the target."""

    def __init__(self, trip: Trip) -> None:
        self.trip, self.now = trip, trip.situation.now
        self._mu, self._floor = trip.mu, trip.situation.floor(trip.centre)
        self._ceiling = trip.situation.rails.soi(trip.centre)
        origin, orbit = trip.origin, trip.orbit
        here, there = norm(origin.state.position), norm(orbit.state.position)
        self._floor = min(self._floor, 0.99 * there)
        self._shortest = half_period(self._mu, min(here, origin.periapsis), orbit.periapsis)
        farthest = [min(conic.apoapsis, 3 * max(here, there)) for conic in (origin, orbit)]
        self._longest = half_period(self._mu, *farthest)
        self.natural = 2 * half_period(self._mu, here, there)
        self._lap = min(origin.period, 2 * self._longest)
        self._other_lap = min(orbit.period, 4 * self._longest)
        self._same_way = dot(origin.pole, orbit.pole) > 0
        self._skew = norm(cross(origin.pole, orbit.pole)) > 1e-3

    def best(self) -> list[Route]:
        """The best route of each of the most promising windows."""
        trip, routes = self.trip, []
        horizon = min(self._horizon(), trip.latest - self.now, trip.deadline - self.now)
        first_lap = min(1.1 * self._lap, horizon)
        scans = [(first_lap, 20, 3)]
        if horizon > first_lap:
            scans.append((horizon, int(clamp(12 * horizon / self._lap, 24, 130)), 4))
        for span, count, most in scans:
            for bent in (False, True) if self._skew else (False,):
                for window in self._scan(span, count, bent)[: most - bent]:
                    routes.append(self.polished(window, span / count))
        return [route for route in routes if route]

    def polished(self, window: Row, gap: float = math.inf) -> Route | None:
        spans = [min(gap, self._lap / 20), -window[1] / 12, 0.15][: len(window)]
        return self._route(least_near(self._price, window, spans, 45 * len(window)))

    def price(self, route: Route | None) -> float:
        if route is None:
            return math.inf
        return self.trip.situation.style.price(route.delta_v, route.end - self.now, self.natural)

    def _horizon(self) -> float:
        """Long enough for every phase to come round, as far as patience goes."""
        lap, other = self._lap, self._other_lap
        drift = abs(1 / lap - 1 / other) if self._same_way else 1 / lap + 1 / other
        cycle = 1.05 / drift if drift else 0.0
        lopsided = max(self.trip.origin.eccentricity, self.trip.orbit.eccentricity) > 0.02
        if self._skew or lopsided:
            cycle = max(cycle, 1.05 * other)
        patience = self.trip.situation.style.patience
        return min(max(cycle, 1.1 * lap), _MOST_LAPS * max(lap, other)) * patience

    def _scan(self, span: float, count: int, bent: bool) -> list[Row]:
        """A coarse porkchop plot: for each dip along the departures, its best window."""
        trip, rails = self.trip, self.trip.situation.rails
        longest = min(1.9 * self._longest, 0.98 * (trip.deadline - self.now))
        shortest = min(0.35 * self._shortest, longest / 3)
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
            windows = [[time, flight, 0.5][: 2 + bent] for flight in flights]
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

    def _route(self, window: Row) -> Route | None:
        time, flight = max(window[0], self.now), window[1]
        if flight <= 0 or time > self.trip.latest:
            return None
        start, end = self.trip.origin.at(time), self.trip.target_at(time + flight)
        return self._between([time, *window[1:]], start, end)

    def _between(self, window: Row, start: State, end: State) -> Route | None:
        trip, mu, pole = self.trip, self._mu, self.trip.origin.pole
        trip.situation.flight.world.budget.spend(_ARC_WORK * (len(window) - 1))
        time, flight = window[:2]
        place = end.position
        if len(window) == 3:
            place = scaled(unit(across(place, pole)), norm(place))
        arc = join(mu, pole, start.position, place, flight, self._floor)
        if arc is None:
            return None
        impulses = [Impulse(time, start, arc[0], mu)]
        if len(window) == 3:
            gone = clamp(window[2], 0.02, 0.95) * flight
            middle = State(*coast(start.position, arc[0], mu, gone))
            arc = join(mu, pole, middle.position, end.position, flight - gone, self._floor)
            if arc is None:
                return None
            impulses.append(Impulse(time + gone, middle, arc[0], mu))
        falling = self._ceiling < math.inf and dot(end.position, arc[1]) < 0 < dot(
            *impulses[0].after
        )
        if falling and shape(end.position, arc[1], mu)[1] > 0.7 * self._ceiling:
            return None
        return trip.route(tuple(impulses), State(end.position, arc[1]), time + flight, end)
