"""Warnings of what is legal but surely unmeant, and the limits that need the whole system."""

import itertools
import math
from typing import assert_never

from game import units
from game.files.jsonc import quoted
from game.level.checks import bare_numbers
from game.level.checks.scales import check_scales
from game.level.goals import Goal
from game.level.problems import Node
from game.level.ship import Start
from game.level.system import Placed, System
from game.orbit import Elements, elements_of
from game.orbit.vectors import ZERO, Vector, dot, norm, sub
from game.sim.components import TICKS_PER_SECOND, Centre, Hazard, Kepler
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Touchdown

MAX_LAPS_PER_TICK = 1_000

_CLEAR_OF_A_PAIR = 1.5  # of their separation. Stable orbits begin beyond 2.
_BESIDE = 0.02  # of the distance from the primary
_PERIOD_SLACK = 0.02  # Published sizes, masses and periods agree to about this.


class Plausibility:
    """Looks over a built system. `time_scale` is None where an error has left it unknown."""

    def __init__(self, system: System, time_scale: float | None) -> None:
        self.system, self.time_scale = system, time_scale
        self.world = system.blueprint.draft
        self.rails = self.world.rails

    def about_bodies(self) -> None:
        standing: dict[Vector, Placed] = {}
        for body in self.system.bodies.values():
            bare_numbers.about_radius(body, self.system)
            orbit = body.node["orbit"]
            if (kepler := self.world.find(body.entity, Kepler)) is not None:
                mu = self.rails.mu(kepler.primary) + body.mu
                self._laps_per_tick(orbit, kepler.elements.period(kepler.mu or mu))
                self._room_for_orbit(orbit, kepler.elements, kepler.primary, body)
                self._period(orbit, kepler, mu)
                bare_numbers.about_altitude(orbit["altitude"], self.system, kepler.primary)
            elif (other := standing.setdefault(body.spec.position or ZERO, body)) is not body:
                body.node.warn(
                    f"{quoted(body.spec.name)} has no orbit, so it stands inside "
                    f'{quoted(other.spec.name)}. Give it an "orbit" or a "position".'
                )
        siblings: dict[Centre | None, list[Placed]] = {}
        for body in self.system.bodies.values():
            if body.mu and body.spec.orbit:
                siblings.setdefault(self.rails.parent(body.entity), []).append(body)
        for bodies in siblings.values():
            self._overlaps(bodies)
        for node, belt in self.system.belts:
            self._not_inside(node["inner"], belt.inner, belt.around, "The belt")
            self._not_outside(node["outer"], belt.outer, belt.around, "The belt")
        for node, hazard in self.system.hazards:
            self._not_inside(node["outer"], hazard.outer, hazard.around, "The whole hazard")
        bare_numbers.about_masses(self.system)

    def about_ship(self, start: Start) -> None:
        check_scales(self.system, start)
        if start.spec.orbit and not start.node["orbit"].spoiled:
            self._moved_from_ship(start)
            self._starting_orbit(start)

    def _starting_orbit(self, start: Start) -> None:
        node, mu = start.node["orbit"], self.rails.mu(start.centre)
        elements = elements_of(start.state, mu)
        surface, name = self.rails.radius(start.centre), self._name(start.centre)
        distance = norm(start.state.position)
        falling = elements.eccentricity < 1 or dot(*start.state) < 0
        self._laps_per_tick(node, elements.period(mu))
        bare_numbers.about_altitude(node["altitude"], self.system, start.centre)
        if distance <= surface:
            node.warn(
                f"The ship starts inside {name}, {self._length(distance)} from the centre of a "
                f"body of radius {self._length(surface)}, and crashes before any input. Distances "
                'are from the centre; "altitude" is from the surface.'
            )
        elif elements.periapsis < surface and falling and start.spec.landing_speed is None:
            node.warn(
                f"With no input the ship crashes into {name}: its periapsis, "
                f"{self._length(elements.periapsis)}, is inside the radius of "
                f"{self._length(surface)}. Raise it, unless the mission is a rescue."
            )
        farthest = distance if elements.eccentricity >= 1 else elements.apoapsis
        self._not_outside(node, farthest, start.centre, "The ship's orbit")
        for _, hazard in self.world.each(Hazard):
            inside = hazard.around == start.centre and hazard.inner <= distance <= hazard.outer
            if inside and hazard.kind == "debris":
                node.warn("The ship starts in debris and is wrecked at once. Move one of them.")

    def about_goal(self, goal: Goal) -> None:
        node, target = goal.node, goal.objective.target
        match target:
            case OrbitTarget():
                self._target_orbit(node, target)
            case Approach(centre, within):
                bare_numbers.about_altitude(node["altitude"], self.system, centre)
                radius = self.rails.radius(centre)
                if within <= radius and self.rails.mu(centre) > 0:
                    node["within"].warn(
                        f"The ship hits {self._name(centre)} before it comes this near: "
                        f'"within" is from the centre. Make it more than {self._length(radius)}.'
                    )
            case Departure() | Touchdown():
                pass
            case _:
                assert_never(target)

    def _target_orbit(self, node: Node, target: OrbitTarget) -> None:
        bare_numbers.about_angles(node)
        sizes = target.periapsis, target.semi_major_axis, target.apoapsis
        if bands := [band for band in sizes if band]:
            if not node.given("deploy"):  # An impactor is aimed into the ground.
                self._not_inside(node, bands[0].high, target.centre, "The target orbit")
            self._not_outside(node, bands[-1].low, target.centre, "The target orbit")
        if (axis := target.semi_major_axis) and not node.spoiled:
            near, far = target.periapsis or Band(0, math.inf), target.apoapsis or Band(0, math.inf)
            least = (near.low + max(far.low, near.low)) / 2
            most = (min(near.high, far.high) + far.high) / 2
            if least > axis.high or most < axis.low:
                node["period"].warn(
                    f"No orbit with these apsides has this period, which takes a semi-major axis "
                    f"of {self._length(axis.middle)}. Change or remove one of them."
                )
        round_ = target.periapsis is not None and target.periapsis == target.apoapsis
        if round_ and target.argument_of_periapsis is not None:
            node["argument_of_periapsis"].warn(
                'A circle has no periapsis to point. Give "periapsis" and "apoapsis" apart.'
            )
        bare_numbers.about_altitude(node["altitude"], self.system, target.centre)
        if self.system.si:
            size = min((band.middle for band in bands), default=0.0)
            bare_numbers.about_tolerance(node["tolerance"], size)

    def _moved_from_ship(self, start: Start) -> None:
        """Warn of a body that was written beside the ship, and that `start_time` moves away."""
        epoch, here = self.world.settings.epoch, start.state.position
        if not epoch or start.spec.orbit is None or _is_dated(start.node["orbit"]):
            return
        for body in self.system.bodies.values():
            if self.rails.parent(body.entity) == start.centre and not _is_dated(body.node["orbit"]):
                written, now = (
                    norm(sub(self.rails.state(body.entity, time, start.centre).position, here))
                    for time in (-epoch, 0.0)
                )
                if written < _BESIDE * norm(here) and now > 2 * written + 1e-6 * norm(here):
                    body.node["orbit"].warn(
                        f"{quoted(body.spec.name)} is written {self._length(written)} from the "
                        f'ship, but starts {self._length(now)} away: "start_time" moves the bodies '
                        f'and not the ship. Add "epoch": {epoch:.15g} to this orbit, or remove '
                        '"start_time".'
                    )

    def _overlaps(self, bodies: list[Placed]) -> None:
        """Warn of bodies with mass that start inside each other, on one primary's rails."""
        places = sorted(
            (self.rails.state(body.entity, 0.0, self.rails.parent(body.entity)).position, number)
            for number, body in enumerate(bodies)
        )
        for (here, first), (there, second) in itertools.pairwise(places):
            one, other = bodies[min(first, second)], bodies[max(first, second)]
            if norm(sub(here, there)) < one.spec.radius + other.spec.radius:
                other.node["orbit"].warn(
                    f"{quoted(other.spec.name)} starts inside {quoted(one.spec.name)}. Give it "
                    'another size of orbit, or a "true_anomaly".'
                )

    def _name(self, centre: Centre) -> str:
        return quoted(self.rails.name(centre))

    def _length(self, length: float) -> str:
        return units.describe(length, "length", self.system.si)

    def _time(self, time: float) -> str:
        return units.describe(time, "time", self.system.si)

    def _laps_per_tick(self, orbit: Node, period: float) -> None:
        if self.time_scale and period * MAX_LAPS_PER_TICK < self.time_scale / TICKS_PER_SECOND:
            orbit.error(
                f"A lap takes {self._time(period)}, so one tick would hold more than "
                f"{MAX_LAPS_PER_TICK:,} laps. Check the units of this orbit and of the masses, or "
                'lower "time_scale".'
            )

    def _room_for_orbit(
        self, orbit: Node, elements: Elements, primary: Centre, body: Placed
    ) -> None:
        what = f"The orbit of {quoted(body.spec.name)}"
        nearest = elements.periapsis - body.spec.radius * (body.mu > 0)
        self._not_inside(orbit, nearest, primary, what)
        if isinstance(primary, tuple) and body.mu > 0:
            apart = self.world.get(primary[1], Kepler).elements.apoapsis
            if apart <= nearest < _CLEAR_OF_A_PAIR * apart:
                orbit.warn(
                    f"{what} is too near {self._name(primary)} to last. Move it out to about "
                    f"{self._length(3 * apart)}; `simulate` shows whether it holds."
                )
        marker = body.mu == 0 and self.world.get(body.entity, Kepler).mu is not None
        # A marker with a period of its own, as at a Lagrange point, needs nothing to hold it.
        if elements.eccentricity < 1 and not (marker or self._paired(primary, body)):
            self._not_outside(orbit, elements.apoapsis, primary, what)

    def _paired(self, primary: Centre, body: Placed) -> bool:
        """The second of a pair circles the barycentre, outside the first's own small sphere."""
        return self.rails.parent(body.entity) != primary

    def _not_inside(self, node: Node, low: float, centre: Centre, what: str) -> None:
        inside, name = self.rails.radius(centre), self._name(centre)
        if isinstance(centre, tuple):
            inside = self.world.get(centre[1], Kepler).elements.apoapsis
        if low < inside:
            bare = " A bare number is in metres." if self.system.si and low < inside / 10 else ""
            node.warn(
                f"{what} passes inside {name}, which reaches {self._length(inside)} from the "
                f"centre. Distances are from the centre, not the surface. Move it out.{bare}"
            )

    def _not_outside(self, node: Node, high: float, centre: Centre, what: str) -> None:
        name = self._name(centre)
        if 0 < self.rails.soi(centre) < high:
            node.warn(
                f"{what} goes {self._length(high)} out, outside the sphere of influence of {name} "
                f"({self._length(self.rails.soi(centre))}), which could not hold it there. Make it "
                "smaller, or that body heavier."
            )

    def _period(self, orbit: Node, kepler: Kepler, mu: float) -> None:
        if kepler.mu is None or self.rails.mu(kepler.primary) == 0:
            return
        stated, natural = kepler.elements.period(kepler.mu), kepler.elements.period(mu)
        year = self.rails.period(kepler.primary)
        if abs(stated - year) < _PERIOD_SLACK * stated:
            return  # It turns with its primary's own orbit, as a Lagrange point does.
        if abs(stated - natural) > _PERIOD_SLACK * natural:
            key = "mu" if orbit.given("mu") else "period"
            orbit[key].warn(
                f"This makes the period {self._time(stated)}, which contradicts the masses: they "
                f"give {self._time(natural)} at this size. A ship could not keep pace with the "
                f'body. Remove "{key}", or correct the size or a mass.'
            )


def _is_dated(orbit: Node) -> bool:
    return bool(orbit.given("epoch", "time_of_periapsis"))
