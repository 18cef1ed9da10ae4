"""Where a job can lead from the ship's present orbit, and what it costs to get there."""

import math
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from game.orbit import circular_velocity
from game.orbit.kepler import shape
from game.sim.components import Centre, Entity
from game.sim.courier.costs import Apsides, burn_cost, landing_cost, transfer_cost
from game.sim.courier.state import Courier, JobKind
from game.sim.dice import Dice, tidy
from game.sim.mission.objectives import Escape, Land, Objective, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import Band, OrbitTarget
from game.sim.physics.trajectory import Trajectory

LOWEST, HIGHEST = 1.55, 5.0  # the bands, in radii of the planet
PARKING = 1.55  # in radii of a moon
ROUND = 1.2  # the ratio of the apsides up to which an orbit counts as a circle
_DIVE_DEPTH = 0.6  # of the air's height
_APART = 1.2  # the least ratio between two radii that a pilot must tell apart
_WAITING = 1.45  # the ratio of the radius of a circle to wait on to the target's
_LEAST_HOP, _LONGEST_HOP = 1.35, 2.7  # the ratio of a band's radius to the ship's, at best
_TRIES = 12
_LEAST_COST = 0.07  # of the circular speed there: a trim, or the phasing with a station


class Destination(NamedTuple):
    """`radius` is from the planet."""

    kind: JobKind
    objective: Objective
    radius: float


class Surroundings:
    """The ship among its planet's stations and moons, at the moment when jobs are dealt.

    `squeeze` runs from 0 toward 1 through a run, and narrows the targets.
    """

    def __init__(self, courier: Courier, path: Trajectory, now: float, squeeze: float) -> None:
        self._rails = rails = path.rails
        self._planet, self._fit, self._squeeze = courier.planet, courier.fit, squeeze
        self._body = body = courier.planet.body
        self._mu, self._size, self._air = rails.mu(body), rails.radius(body), rails.air(body)
        primary, state = path.state(now)
        self._catapulted = courier.last is not None and courier.last.kind == "landing"
        self._unloading = courier.unloading
        self._moon = primary if primary in courier.planet.moons else None
        if self._moon is None:
            low, high, _ = shape(*state, self._mu)
            low = max(low, self._size / 2)  # A fall or an escape is costed as a long ellipse.
            self._here = Apsides(low, min(max(high, low), 1e3 * low))
        else:
            self._here = self._at_moon(self._moon)

    def _distance(self, body: Centre) -> float:
        orbit = self._rails.orbit(body)
        assert orbit is not None
        return orbit[0].semi_major_axis

    def _at_moon(self, moon: Centre) -> Apsides:
        speed = circular_velocity(self._rails.mu(moon), PARKING * self._rails.radius(moon))
        return Apsides(self._distance(moon), self._distance(moon), speed)

    def _landing_cost(self, moon: Centre) -> float:
        radius = self._rails.radius(moon)
        return landing_cost(self._rails.mu(moon), radius, PARKING * radius)

    def _meeting_cost(self, there: Apsides) -> float:
        """A window is waited for on a circle. A pilot who can do without one saves fuel."""
        mu, here = self._mu, self._here
        if here.parking or here.high > ROUND * here.low:
            radius = waiting_radius(here, there.low, self._size)
            circle = Apsides(radius, radius)
            return transfer_cost(mu, here, circle) + transfer_cost(mu, circle, there)
        return transfer_cost(mu, here, there) if _ratio(here.low, there.low) > _APART else math.inf

    def cost(self, place: Destination) -> float:
        """In delta-v. It is infinite where the job no longer makes sense from here."""
        mu, here, there, body = self._mu, self._here, place.radius, place.objective.centre
        cost = 0.0
        match place.kind:
            case "circle":
                cost += transfer_cost(mu, here, Apsides(there, there))
            case "station":
                cost += self._meeting_cost(Apsides(there, there))
            case "apsis":
                target = place.objective.target
                raises = isinstance(target, OrbitTarget) and target.apoapsis
                at, moved = here[:2] if raises else here[1::-1]
                one_burn = there > at if raises else there < at
                apart = _ratio(there, moved) > _APART and self._moon is None
                cost += burn_cost(mu, here, at, moved, there) if one_burn and apart else math.inf
            case "dive":
                clear = self._air and here.low > self._size + self._air.height
                cost += burn_cost(mu, here, here.high, here.low, there) if clear else math.inf
            case "moon" | "landing":
                if self._moon is None:
                    cost += self._meeting_cost(self._at_moon(body))
                elif place.kind == "moon" or body != self._moon or self._catapulted:
                    return math.inf
                cost += self._landing_cost(body) if place.kind == "landing" else 0.0
            case "leave":
                cost += burn_cost(mu, Apsides(*here[:2]), here.low, here.high, 1e9 * here.high)
                cost += (math.sqrt(2) - 1) * here.parking
            case _:
                assert_never(place.kind)
        return max(cost, _LEAST_COST * circular_velocity(mu, max(there, here.high)))

    def draw(self, kind: JobKind, dice: Dice, taken: Sequence[Destination]) -> Destination | None:
        """A place of that kind, clear of those that are taken, if the planet has one."""
        match kind:
            case "circle" | "apsis":
                return self._band(kind, dice, taken)
            case "station":
                free = [self._station(station) for station in self._planet.stations]
                others = [*self._here[:2], *(place.radius for place in taken)]
                free = [one for one in free if min(_ratio(one.radius, r) for r in others) > 1.12]
            case "dive":
                depth = self._size + _DIVE_DEPTH * self._air.height if self._air else 0.0
                free = [Destination(kind, Reach(self._body, depth), depth)] if depth else []
            case "moon" | "landing":
                free = [self._on_moon(kind, moon) for moon in self._planet.moons]
            case "leave":
                free = [Destination(kind, Escape(self._body), self._here.high)]
            case _:
                assert_never(kind)
        used = [(place.kind, place.objective.centre) for place in taken]
        free = [one for one in free if (kind, one.objective.centre) not in used]
        free = [one for one in free if self.cost(one) < math.inf]
        return dice.pick(free) if free else None

    def _band(self, kind: JobKind, dice: Dice, taken: Sequence[Destination]) -> Destination | None:
        """There is always a circle: failing one that is clear of the rest, the clearest."""
        others = [*self._here[:2], *(place.radius for place in taken)]
        nearest = min(self._here.high, HIGHEST * self._size)

        def clearance(radius: float) -> float:
            awkward = not _LEAST_HOP < _ratio(radius, nearest) < _LONGEST_HOP
            return min(
                _APART + (0.0 if awkward else 0.05), *(_ratio(radius, other) for other in others)
            )

        radii = [tidy(self._size * dice.scale(LOWEST, HIGHEST), 3) for _ in range(_TRIES)]
        radius = max(radii, key=clearance)
        band = _around(radius, min((0.055 - 0.04 * self._squeeze) * self._fit.band, 0.1))
        if kind == "circle":
            return Destination(kind, OrbitGoal(self._body, band, band), radius)
        raises = radius > self._here.low and (radius > self._here.high or dice.roll() % 2)
        goal = OrbitGoal(self._body, None, band) if raises else OrbitGoal(self._body, band)
        place = Destination(kind, goal, radius)
        return place if clearance(radius) >= _APART and self.cost(place) < math.inf else None

    def _station(self, station: Entity) -> Destination:
        radius, squeeze = self._distance(station), self._squeeze
        within = min((0.08 - 0.05 * squeeze) * self._fit.reach, 0.2) * radius
        speed = (0.026 - 0.015 * squeeze) * self._fit.catch * circular_velocity(self._mu, radius)
        return Destination("station", Rendezvous(station, within, speed), radius)

    def _on_moon(self, kind: JobKind, moon: Entity) -> Destination:
        width = min((0.27 - 0.1 * self._squeeze) * self._fit.band, 0.33)
        band = _around(PARKING * self._rails.radius(moon), width)
        goal = (
            Land(moon, hold=self._unloading) if kind == "landing" else OrbitGoal(moon, band, band)
        )
        return Destination(kind, goal, self._distance(moon))


def waiting_radius(here: Apsides, target: float, planet_radius: float) -> float:
    """A circle to wait on: at an apsis if one will do, and where windows come often."""
    radii = sorted(here[:2], key=lambda radius: abs(radius - target))
    # A ship that leaves a moon too slowly falls back to it, so from there the lower comes first.
    radii += sorted([target * _WAITING, target / _WAITING], reverse=not here.parking)
    apart = (radius for radius in radii if _ratio(radius, target) > 0.9 * _WAITING)
    lowest, highest = LOWEST * planet_radius, HIGHEST * planet_radius
    return next((r for r in apart if 0.95 * lowest <= r <= 1.1 * highest), highest)


def _around(radius: float, share: float) -> Band:
    return Band(radius * (1 - share), radius * (1 + share))


def _ratio(one: float, other: float) -> float:
    return max(one / other, other / one) if min(one, other) > 0 else math.inf
