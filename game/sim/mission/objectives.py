"""What a mission can ask. Distances are from a body's centre."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from game.orbit.vectors import Array
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target
from game.sim.physics import conditions
from game.sim.physics.segments import END, EVENT, LEAVE, OUTPULLED, PRIMARY
from game.sim.physics.trajectory import Trajectory


class Objective(ABC):
    """A goal. A new type is a frozen dataclass with these members."""

    text: str

    @property
    @abstractmethod
    def target(self) -> Target:
        """What to draw, and what to plan toward. Nothing outside asks for its type."""

    @property
    def centre(self) -> Centre:
        """The body or pair that it is about."""
        return self.target.centre

    @abstractmethod
    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        """The first time from `since` at which `rows` of the path meet it, or infinity."""


@dataclass(frozen=True, slots=True)
class OrbitGoal(Objective):
    """Coast around a primary with the apsides in their bands."""

    around: Centre
    periapsis: Band | None = None
    apoapsis: Band | None = None
    inclination: float | None = None
    text: str = ""

    @property
    def target(self) -> Target:
        return OrbitTarget(self.around, self.periapsis, self.apoapsis, self.inclination)

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        periapsis, apoapsis = (
            (float(band[0]), float(band[1])) if band else (-math.inf, math.inf)
            for band in (self.periapsis, self.apoapsis)
        )
        tilt = -1.0 if self.inclination is None else float(self.inclination)
        band = conditions.in_band(path.rails.index(self.around), periapsis, apoapsis, tilt)
        return path.first(band, rows, since)


@dataclass(frozen=True, slots=True)
class Reach(Objective):
    """Come near a body, however briefly."""

    body: Centre
    within: float
    text: str = ""

    @property
    def target(self) -> Target:
        return Approach(self.body, self.within)

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        near = conditions.within(path.rails.index(self.body), float(self.within))
        return path.first(near, rows, since)


@dataclass(frozen=True, slots=True)
class Rendezvous(Objective):
    """Be near a body and slow beside it, at once."""

    body: Centre
    within: float
    speed: float
    text: str = ""

    @property
    def target(self) -> Target:
        return Approach(self.body, self.within, self.speed)

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        body = path.rails.index(self.body)
        docked = conditions.matched(body, float(self.within), float(self.speed))
        return path.first(docked, rows, since)


@dataclass(frozen=True, slots=True)
class Escape(Objective):
    """Coast on an open orbit around a primary, or leave its sphere of influence."""

    body: Centre
    text: str = ""

    @property
    def target(self) -> Target:
        return Departure(self.body)

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        body = path.rails.index(self.body)
        leaving = (rows[:, EVENT] == LEAVE) | (rows[:, EVENT] == OUTPULLED)
        exits = rows[leaving & (rows[:, PRIMARY] == body) & (rows[:, END] >= since), END]
        return min([path.first(conditions.on_open_orbit(body), rows, since), *exits.tolist()])
