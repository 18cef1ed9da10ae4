"""What a mission can ask. Distances are from a body's centre."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from game.orbit.vectors import Array
from game.sim import conditions
from game.sim.components import Centre
from game.sim.segments import END, EVENT, LEAVE, OUTPULLED, PRIMARY
from game.sim.trajectory import Trajectory


class Band(NamedTuple):
    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high


class Objective(ABC):
    """A goal. A new type is a frozen dataclass with these members."""

    text: str

    @property
    @abstractmethod
    def centre(self) -> Centre:
        """The body or pair that it is about."""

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
    def centre(self) -> Centre:
        return self.around

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        periapsis, apoapsis = (
            (float(band[0]), float(band[1])) if band else (-math.inf, math.inf)
            for band in (self.periapsis, self.apoapsis)
        )
        tilt = -1.0 if self.inclination is None else float(self.inclination)
        band = conditions.in_band(path.rails.index(self.around), periapsis, apoapsis, tilt)
        return path.first(band, rows, since)


@dataclass(frozen=True, slots=True)
class _AboutBody(Objective):
    body: Centre

    @property
    def centre(self) -> Centre:
        return self.body


@dataclass(frozen=True, slots=True)
class Reach(_AboutBody):
    """Come near a body, however briefly."""

    within: float
    text: str = ""

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        near = conditions.within(path.rails.index(self.body), float(self.within))
        return path.first(near, rows, since)


@dataclass(frozen=True, slots=True)
class Rendezvous(_AboutBody):
    """Be near a body and slow beside it, at once."""

    within: float
    speed: float
    text: str = ""

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        body = path.rails.index(self.body)
        docked = conditions.matched(body, float(self.within), float(self.speed))
        return path.first(docked, rows, since)


@dataclass(frozen=True, slots=True)
class Escape(_AboutBody):
    """Coast on an open orbit around a primary, or leave its sphere of influence."""

    text: str = ""

    def first_met(self, path: Trajectory, rows: Array, since: float) -> float:
        body = path.rails.index(self.body)
        leaving = (rows[:, EVENT] == LEAVE) | (rows[:, EVENT] == OUTPULLED)
        exits = rows[leaving & (rows[:, PRIMARY] == body) & (rows[:, END] >= since), END]
        return min([path.first(conditions.on_open_orbit(body), rows, since), *exits.tolist()])
