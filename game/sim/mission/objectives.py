"""What a mission can ask. Distances are from a body's centre."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from game.orbit.vectors import Array
from game.sim.components import Centre
from game.sim.mission.targets import (
    DEFAULT_ANGLE,
    Approach,
    Band,
    Departure,
    OrbitTarget,
    Target,
    Touchdown,
)
from game.sim.physics import conditions
from game.sim.physics.conditions import Condition
from game.sim.physics.rails import Rails
from game.sim.physics.segments import END, EVENT, LEAVE, OUTPULLED, PRIMARY
from game.sim.physics.trajectory import Trajectory


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """A goal. A new type is a frozen dataclass with a `target` and `first_met`.

    It must stay met for `hold` of mission time. A craft named `deploy` is left where it is met.
    """

    text: str = ""
    hold: float = 0.0
    deploy: str = ""

    @property
    @abstractmethod
    def target(self) -> Target:
        """What to draw, and what to plan toward. Nothing outside asks for its type."""

    @abstractmethod
    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        """The first time from `since` at which `rows` of the path meet it, or infinity."""

    def first_unmet(self, path: Trajectory, rows: Array, since: float) -> float:
        """When a hold of it is broken. By default, what has been met stays met."""
        return math.inf

    @property
    def centre(self) -> Centre:
        """The body or pair that it is about."""
        return self.target.centre

    @property
    def parts(self) -> tuple["Objective", ...]:
        """The objectives in a group; none for a single one."""
        return ()

    @property
    def needed(self) -> int:
        """How many of its parts must be met."""
        return len(self.parts)

    def singles(self) -> Iterator["Objective"]:
        """Every single objective in it."""
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.singles()


@dataclass(frozen=True)
class Conditional(Objective):
    """Met for as long as one of the conditions of `game.sim.physics.conditions` holds."""

    @abstractmethod
    def condition(self, rails: Rails) -> Condition: ...

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        return path.first(self.condition(path.rails), rows, since)

    def first_unmet(self, path: Trajectory, rows: Array, since: float) -> float:
        return path.first(conditions.negated(self.condition(path.rails)), rows, since)


@dataclass(frozen=True)
class OrbitGoal(Conditional):
    """Coast around a primary with each element that is given in range.

    Its fields are those of its OrbitTarget. It lists them itself, as saves spell them flat.
    """

    around: Centre
    periapsis: Band | None = None
    apoapsis: Band | None = None
    inclination: float | None = None
    semi_major_axis: Band | None = None
    node: float | None = None
    argument_of_periapsis: float | None = None
    angle: float = DEFAULT_ANGLE

    @property
    def target(self) -> Target:
        sizes = self.periapsis, self.apoapsis, self.inclination, self.semi_major_axis
        return OrbitTarget(self.around, *sizes, self.node, self.argument_of_periapsis, self.angle)

    def condition(self, rails: Rails) -> Condition:
        periapsis, surface = self.periapsis, rails.radius(self.around)
        # An orbit clears the ground, unless it is asked not to. An apoapsis alone may be a hop.
        if periapsis and periapsis.middle > surface:
            periapsis = Band(max(periapsis.low, surface), periapsis.high)
        elif periapsis is None and self.semi_major_axis:
            periapsis = Band(surface, math.inf)
        bands = periapsis, self.apoapsis, self.semi_major_axis
        angles = self.inclination, self.node, self.argument_of_periapsis
        return conditions.in_band(rails.index(self.around), *bands, *angles, self.angle)


@dataclass(frozen=True)
class Reach(Conditional):
    """Come near a body, however briefly."""

    body: Centre
    within: float

    @property
    def target(self) -> Target:
        return Approach(self.body, self.within)

    def condition(self, rails: Rails) -> Condition:
        return conditions.within(rails.index(self.body), float(self.within))


@dataclass(frozen=True)
class Rendezvous(Conditional):
    """Be near a body and slow beside it, at once."""

    body: Centre
    within: float
    speed: float

    @property
    def target(self) -> Target:
        return Approach(self.body, self.within, self.speed)

    def condition(self, rails: Rails) -> Condition:
        return conditions.matched(rails.index(self.body), float(self.within), float(self.speed))


@dataclass(frozen=True)
class Land(Conditional):
    """Stand on a body: with a `longitude`, `within` a distance of it along the ground."""

    body: Centre
    longitude: float | None = None
    within: float = math.inf

    @property
    def target(self) -> Target:
        return Touchdown(self.body, self.longitude, self.within)

    def condition(self, rails: Rails) -> Condition:
        within = math.inf if self.longitude is None else float(self.within)
        return conditions.landed(rails.index(self.body), float(self.longitude or 0.0), within)


@dataclass(frozen=True)
class Escape(Objective):
    """Coast on an open orbit around a primary, or leave its sphere of influence."""

    body: Centre

    @property
    def target(self) -> Target:
        return Departure(self.body)

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        body = path.rails.index(self.body)
        leaving = (rows[:, EVENT] == LEAVE) | (rows[:, EVENT] == OUTPULLED)
        exits = rows[leaving & (rows[:, PRIMARY] == body) & (rows[:, END] >= since), END]
        return min([path.first(conditions.on_open_orbit(body), rows, since), *exits.tolist()])


@dataclass(frozen=True)
class Group(Objective):
    """So many of some objectives, in any order: all of them, or any one."""

    of: tuple[Objective, ...]
    count: int

    @property
    def parts(self) -> tuple[Objective, ...]:
        return self.of

    @property
    def needed(self) -> int:
        return self.count

    @property
    def target(self) -> Target:
        return self.of[0].target

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        return sorted(part.first_met(path, rows, since) for part in self.of)[self.count - 1]
