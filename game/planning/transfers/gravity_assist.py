"""Chains of gravity assists, on patched conics: Lambert arcs joined by unpowered flybys.

A tour is given by its times: the departure, and then each encounter. Where a flyby cannot turn
one arc into the next, a burn just after it makes up the difference.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.transfers import half_period
from game.orbit.vectors import State, Vector, add, cross, norm, scaled, sub, unit
from game.planning.conic import Conic, angle_between, rejection, rotated
from game.planning.impulse import Impulse
from game.planning.numerics import Row, clamp, golden_section, nelder_mead
from game.planning.targeting.b_plane import periapsis_for_turn, turn_angle
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.window_search import ARC_WORK, Transfer, TransferProblem
from game.planning.transfers.windows import TimeScales
from game.sim.components import Centre

_DEPARTURES, _FLIGHTS = 20, 14  # samples of a scan
_EXTENDED = 30  # first arcs that are followed to the end of the tour
_POLISHED = 3
_QUICKEST, _SLOWEST = 0.04, 2.2  # Hohmann times, between which an arc's time is scanned


class Flyby(NamedTuple):
    """A body that may be passed with a periapsis from `lowest` to `highest`."""

    body: Centre
    mu: float
    lowest: float
    highest: float


class Swing(NamedTuple):
    """How one flyby is flown: anticlockwise about `pole`, with a burn of `cost` after it."""

    cost: float
    periapsis: float
    pole: Vector


class Tour(NamedTuple):
    """`transfer` leads to the first flyby, `swing`. `delta_v` is for all its `encounters`."""

    delta_v: float
    encounters: list[float]
    transfer: Transfer
    swing: Swing


def swing_between(flyby: Flyby, coming: Vector, wanted: Vector) -> Swing:
    """The flyby that turns one velocity relative to the body as near to another as it can."""
    speed, pole = norm(coming), unit(cross(coming, wanted))
    if not flyby.mu or not speed:
        return Swing(norm(sub(wanted, coming)), 0.0, pole)
    needed = periapsis_for_turn(flyby.mu, angle_between(coming, wanted), speed)
    periapsis = clamp(needed, flyby.lowest, flyby.highest)
    leaving = rotated(coming, pole, turn_angle(flyby.mu, periapsis, speed))
    return Swing(norm(sub(wanted, leaving)), periapsis, pole)


class TourSearch:
    """From the origin of a `trip` to its target, which is the first of `flybys`, and on.

    The tour ends at the `last` body, where `ending` prices the velocity relative to it. With no
    such body it ends at the last flyby, and `onward` prices the orbit that follows.
    """

    def __init__(
        self,
        trip: TransferProblem,
        flybys: Sequence[Flyby],
        last: Centre | None,
        ending: Callable[[Vector], float],
        onward: Callable[[Conic], float],
    ) -> None:
        self.trip, self._flybys, self._ending, self._onward = trip, flybys, ending, onward
        self._bodies = [flyby.body for flyby in flybys] + ([] if last is None else [last])
        self._scales, self._mu = TimeScales(trip.origin, trip.orbit), trip.mu

    def best(self) -> list[Tour]:
        """The cheapest first."""
        scanned = [self._completed(times) for times in self._first_arcs()]
        tours = []
        for price, times in sorted(scanned)[:_POLISHED]:
            if price < math.inf:
                spans = [min(self._scales.lap, times[1]) / 40, *(time / 30 for time in times[1:])]
                tours.append(self._tour(nelder_mead(self._price, times, spans, 45 * len(times))))
        return sorted((tour for tour in tours if tour), key=self.price)

    def price(self, tour: Tour | None) -> float:
        if tour is None:
            return math.inf
        duration = tour.encounters[-1] - self.trip.now
        return self.trip.style.price(tour.delta_v, duration, 2 * self._scales.typical)

    def _price(self, times: Row) -> float:
        early = max(self.trip.now - times[0], 0.0) / self._scales.lap
        return self.price(self._tour(times)) * (1 + early)

    def _first_arcs(self) -> list[Row]:
        """Departures and times of flight: the best at each departure, and then the next best."""
        trip, scales = self.trip, self._scales
        span = min(scales.cycle * trip.style.patience, trip.latest - trip.now, 40 * scales.lap)
        best, others = [], []
        for at in range(_DEPARTURES):
            time = trip.now + span * at / _DEPARTURES
            rows = self._scanned([time], scales.typical)
            best += rows[:1]
            others += rows[1:5]
        kept = sorted(best)[: _EXTENDED // 2]
        return [times for _, times in kept + sorted(others)[: _EXTENDED - len(kept)]]

    def _completed(self, times: Row) -> tuple[float, Row]:
        """With the cheapest next arc added, one after another."""
        rails, time = self.trip.rails, times[0] + times[1]
        for pair in zip(self._bodies, self._bodies[1:], strict=False):
            radii = [norm(rails.state(body, time, self.trip.centre).position) for body in pair]
            if not (rows := self._scanned(times, half_period(self._mu, *radii))):
                return math.inf, times
            times = rows[0][1]
            time += times[-1]
        return self._price(times), times

    def _scanned(self, times: Row, hohmann: float) -> list[tuple[float, Row]]:
        """The times with one more, by price; the best of them refined."""
        step = exact.power(_SLOWEST / _QUICKEST, 1 / _FLIGHTS)

        def price(flight: float) -> float:
            return self._price([*times, flight])

        flights = [hohmann * _QUICKEST * exact.power(step, at) for at in range(_FLIGHTS + 1)]
        rows = sorted((cost, flight) for flight in flights if (cost := price(flight)) < math.inf)
        if rows:
            flight = golden_section(price, rows[0][1] / step, rows[0][1] * step, 7)
            rows[0] = min(rows[0], (price(flight), flight))
        return [(cost, [*times, flight]) for cost, flight in rows]

    def _tour(self, times: Row) -> Tour | None:
        """`times` are the departure and each arc's time of flight, as far as they are chosen."""
        trip, time = self.trip, max(times[0], self.trip.now)
        if time > trip.latest or min(times[1:]) <= 0:
            return None
        here = trip.origin.at(time)
        coming, transfer, swings, encounters = here.velocity, None, [], []
        for at, (body, flight) in enumerate(zip(self._bodies, times[1:], strict=False)):
            trip.budget.spend(ARC_WORK)
            there = trip.rails.state(body, time + flight, trip.centre)
            pole = orbit_normal(*here)
            arc = lambert_arc(self._mu, pole, here.position, there.position, flight, trip.floor)
            if arc is None:
                return None
            if at:
                swings.append(
                    swing_between(self._flybys[at - 1], coming, sub(arc[0], here.velocity))
                )
            coming = sub(arc[1], there.velocity)
            if transfer is None:
                first = Impulse(time, here, arc[0], self._mu)
                cost, arrival = trip.leaving_cost(first.change), State(there.position, arc[1])
                transfer = Transfer((first,), arrival, time + flight, coming, cost)
            here, time = there, time + flight
            encounters.append(time)
        if transfer is None or time > trip.deadline:
            return None
        cost = transfer.delta_v
        if len(times) > len(self._bodies) > len(self._flybys):
            cost += self._ending(coming)
        elif len(times) > len(self._bodies):
            swings.append(self._last_swing(here, time, coming))
        for swing in swings:
            cost += swing.cost
        return Tour(cost, encounters, transfer, swings[0] if swings else Swing(0.0, 0.0, pole))

    def _last_swing(self, body: State, time: float, coming: Vector) -> Swing:
        """In the body's own plane, either way round, at the height that suits `onward` best."""
        flyby, speed = self._flybys[-1], norm(coming)
        pole = unit(rejection(orbit_normal(*body), unit(coming)))

        def swing(side: float, share: float) -> Swing:
            self.trip.budget.spend(ARC_WORK // 2)
            periapsis = flyby.lowest * exact.power(flyby.highest / flyby.lowest, share)
            axis = scaled(pole, side)
            leaving = rotated(coming, axis, turn_angle(flyby.mu, periapsis, speed))
            orbit = Conic(self._mu, time, State(body.position, add(body.velocity, leaving)))
            return Swing(self._onward(orbit), periapsis, axis)

        side = min((1.0, -1.0), key=lambda side: min(swing(side, 0.0), swing(side, 0.6)))
        share = golden_section(lambda share: swing(side, share).cost, 0.0, 1.0, 5)
        return min(swing(side, 0.0), swing(side, share))
