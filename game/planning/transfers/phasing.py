"""Phasing: laps of an orbit whose period brings ship and target to one place at one time.

All their burns lie on one line through the centre: where the planes cross, or along the apsides.
A half ellipse leads from the ship's end of the line to the target's, with the laps at either end.
"""

import math
from collections.abc import Callable, Iterator

from game.orbit import exact
from game.orbit.transfers import apsis_speed, half_period
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, scaled, sub, unit
from game.planning.conic import Conic, rotated
from game.planning.impulse import Impulse
from game.planning.numerics import clamp, golden_section
from game.planning.transfers.window_search import Transfer, TransferProblem

_LAPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 32, 48, 64, 100, 160)
_USUAL_LAPS = 12  # that an ordinary patience will fly


def axis_for_period(mu: float, period: float) -> float:
    """Kepler's third law: the semi-major axis of the orbit with a period."""
    turn = period / math.tau
    return exact.cbrt(mu * turn * turn)


def phasing_period(target_period: float, lead: float, laps: int) -> float:
    """The period whose `laps` end on a target on the same orbit, which leads by `lead` radians."""
    return target_period * (laps - lead / math.tau) / laps


def phasing_routes(trip: TransferProblem, price: Callable[[Transfer], float]) -> list[Transfer]:
    """The best routes along each likely line."""
    if trip.origin.period == math.inf:
        return []
    routes = []
    for line in _lines(trip):
        found = sorted(_PhasingLine(trip, line).routes(), key=price)
        routes += [route for route in found[:2] if route.delta_v < math.inf]
    return routes


def _lines(trip: TransferProblem) -> list[Vector]:
    origin, orbit = trip.origin, trip.orbit
    nodes = cross(origin.pole, orbit.pole)
    lines = [unit(nodes)] if norm(nodes) > 1e-4 else []
    if norm(nodes) < 0.02:
        lines += [conic.toward for conic in (origin, orbit) if conic.eccentricity > 1e-3]
    if not lines:
        return [unit(origin.at(trip.now + origin.period / 16).position)]
    return lines + [scaled(line, -1.0) for line in lines]


class _PhasingLine:
    """The ship leaves from direction `line`, and meets the target opposite."""

    def __init__(self, trip: TransferProblem, line: Vector) -> None:
        self.trip, self.mu, self.orbit = trip, trip.mu, trip.orbit
        now = trip.now
        self.first = trip.origin.passage(line, now + 0.01 * trip.origin.period)
        self.start = trip.origin.at(self.first)
        self.meeting = self.orbit.passage(scaled(line, -1.0), now)
        self.floor = trip.floor
        self.ceiling = 0.6 * trip.rails.soi(trip.centre)

    def routes(self) -> Iterator[Transfer]:
        trip = self.trip
        if self.meeting == math.inf or self.first > trip.latest:
            return
        end = trip.target_at(self.meeting)
        leaving, arriving, coast = self._half_ellipse(end)
        if coast == math.inf:
            return
        most = _USUAL_LAPS * trip.style.patience
        lap = trip.origin.period
        transfer = 2 * half_period(self.mu, norm(self.start.position), norm(end.position))
        for laps in (laps for laps in _LAPS if laps <= most):
            # Laps before the half ellipse cost nothing extra if their period is between its own
            # and the ship's; laps after it, if between its own and the target's.
            for before, natural in ((True, lap), (False, min(self.orbit.period, 4 * transfer))):
                for wait, meeting in self._timings(laps * (natural + transfer) / 2, coast):
                    start = self.first + wait * lap
                    period = (meeting - start - coast) / laps
                    if start > trip.latest or meeting > trip.deadline or period <= 0:
                        continue
                    route = self._route(
                        start, meeting, leaving, arriving, coast, period, before, end
                    )
                    if route:
                        yield route

    def _timings(self, span: float, coast: float) -> list[tuple[int, float]]:
        """Laps to wait and times to meet that leave about `span` for the phasing."""
        lap, other, found = self.trip.origin.period, self.orbit.period, set()
        due = self.first + coast + span
        passes = math.floor((due - self.meeting) / other) if other < math.inf else 0
        for number in {max(passes, 0), max(passes + 1, 0)} if other < math.inf else {0}:
            meeting = self.meeting + number * other if number else self.meeting
            spare = max(int((meeting - due) / lap + 0.5), 0)
            found |= {(0, meeting), (spare, meeting)}
        return sorted(found)

    def _half_ellipse(self, end: State) -> tuple[Vector, Vector, float]:
        """Its two velocities and its duration, with the turn shared between the ends."""
        trip, (position, velocity) = self.trip, self.start
        outward, pole = unit(position), trip.origin.pole
        r1, r2 = norm(position), norm(end.position)
        turn = exact.atan2(dot(cross(pole, self.orbit.pole), outward), dot(pole, self.orbit.pole))

        def ends(share: float, climb: float) -> tuple[Vector, Vector]:
            onward = cross(rotated(pole, outward, share * turn), outward)
            return (
                blend(onward, apsis_speed(self.mu, r1, r2), outward, climb),
                blend(onward, -apsis_speed(self.mu, r2, r1), outward, climb),
            )

        def cost(share: float, climb: float) -> float:
            leaving, arriving = ends(share, climb)
            return norm(sub(leaving, velocity)) + trip.arrival_cost(sub(arriving, end.velocity))

        climbs = sorted((dot(velocity, outward), dot(end.velocity, outward)))
        share = golden_section(lambda x: cost(x, climbs[0] / 2 + climbs[1] / 2), 0.0, 1.0, 14)
        climb = golden_section(lambda x: cost(share, x), climbs[0], climbs[1], 14)
        share, climb = min(
            (share, climb), (0.0, dot(velocity, outward)), key=lambda choice: cost(*choice)
        )
        leaving, arriving = ends(clamp(share, 0.0, 1.0), climb)
        arc = Conic(self.mu, 0.0, State(position, leaving))
        if arc.periapsis < self.floor and climb < 0:
            return leaving, arriving, math.inf
        return leaving, arriving, arc.passage(end.position, 0.0)

    def _route(
        self,
        start: float,
        meeting: float,
        leaving: Vector,
        arriving: Vector,
        coast: float,
        period: float,
        before: bool,
        end: State,
    ) -> Transfer | None:
        mu, (position, velocity) = self.mu, self.start
        if before:
            looping = self._looping(position, velocity, leaving, period)
            if looping is None:
                return None
            impulses = [
                Impulse(start, self.start, looping, mu),
                Impulse(meeting - coast, State(position, looping), leaving, mu),
            ]
        else:
            matching = self.trip.arrival_cost(sub(arriving, end.velocity)) > 0
            goal = end.velocity if matching else arriving
            looping = self._looping(end.position, arriving, goal, period)
            if looping is None:
                return None
            impulses = [
                Impulse(start, self.start, leaving, mu),
                Impulse(start + coast, State(end.position, arriving), looping, mu),
            ]
            arriving = looping
        largest = max(impulse.size for impulse in impulses)
        needed = tuple(impulse for impulse in impulses if impulse.size >= 1e-6 * largest)
        return self.trip.route(needed, State(end.position, arriving), meeting, end)

    def _looping(self, position: Vector, old: Vector, new: Vector, period: float) -> Vector | None:
        """The velocity with a given period that lies nearest to the way from `old` to `new`."""
        axis = axis_for_period(self.mu, period)
        square = self.mu * (2 / norm(position) - 1 / axis)
        if square <= 0:
            return None
        speed, gap = math.sqrt(square), norm(new) - norm(old)
        share = clamp((speed - norm(old)) / gap, 0.0, 1.0) if gap else 0.0
        velocity = scaled(unit(blend(old, 1 - share, new, share)), speed)
        orbit = Conic(self.mu, 0.0, State(position, velocity))
        return velocity if self.floor < orbit.periapsis and orbit.apoapsis < self.ceiling else None
