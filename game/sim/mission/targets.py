"""What an objective asks for, in the few terms that can be drawn and planned toward.

Whatever draws, cues, solves or costs a mission matches on `Target` and ends in `assert_never`, so
a new kind is a type error wherever it is not yet handled. Distances are from a body's centre.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from game.sim.components import Centre

DEFAULT_ANGLE = math.radians(5)  # by which a node or an argument of periapsis may be off


class Band(NamedTuple):
    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True, slots=True)
class OrbitTarget:
    """Coast around `centre` with each element that is given in range.

    `node` and `argument_of_periapsis` may be off by `angle`. Angles are in radians.
    """

    centre: Centre
    periapsis: Band | None = None
    apoapsis: Band | None = None
    inclination: float | None = None
    semi_major_axis: Band | None = None
    node: float | None = None
    argument_of_periapsis: float | None = None
    angle: float = DEFAULT_ANGLE


@dataclass(frozen=True, slots=True)
class Approach:
    """Come `within` a distance of `centre`, no faster than `speed` relative to it."""

    centre: Centre
    within: float
    speed: float = math.inf

    @property
    def is_rendezvous(self) -> bool:
        return self.speed < math.inf


@dataclass(frozen=True, slots=True)
class Departure:
    """Get `beyond` a distance from `centre`. If that is infinite, escape it."""

    centre: Centre
    beyond: float = math.inf


@dataclass(frozen=True, slots=True)
class Touchdown:
    """Stand on `centre`: with a `longitude`, `within` a distance of it along the ground."""

    centre: Centre
    longitude: float | None = None
    within: float = math.inf


Target = OrbitTarget | Approach | Departure | Touchdown
