"""The components and the settings: plain data, in any one consistent set of units."""

import math
from dataclasses import dataclass
from typing import Literal

from game.orbit import Elements
from game.orbit.sol import G as SI_G
from game.orbit.vectors import ZERO, Vector

Entity = int
# A body, or two bodies for their barycentre, of which the second orbits the first.
Centre = Entity | tuple[Entity, Entity]
Colour = tuple[int, int, int]
Kind = Literal["star", "earthlike", "rocky", "desert", "icy", "gas", "comet", "station", "ring"]

TICKS_PER_SECOND = 60


@dataclass(slots=True)
class Settings:
    """The world's resource. A base tick is `time_scale / 60` long and a tick is `warp` of them.

    `epoch` is where the rails stand at time 0. `origin` is a point or an entity to follow.
    """

    G: float = SI_G
    time_scale: float = 1.0
    scale: float = 1.0
    origin: Entity | Vector = ZERO
    warp: int = 1
    epoch: float = 0.0


@dataclass(frozen=True, slots=True)
class Body:
    """A sphere. Give `mass` or `mu`; with neither it is massless. `position` holds if fixed."""

    name: str = ""
    mass: float = 0.0
    radius: float = 0.0
    position: Vector = ZERO
    mu: float | None = None


@dataclass(frozen=True, slots=True)
class Kepler:
    """Exact rails: `elements` when the rails stand at 0. `mu` overrides G(M + m)."""

    primary: Centre
    elements: Elements
    mu: float | None = None


@dataclass(frozen=True, slots=True)
class Ship:
    """Free flight, starting from a state relative to `primary` (None: the system's frame).

    `delta_v` is the fuel it starts with. Set a new Ship to move it; `around` says where it is.
    """

    position: Vector
    velocity: Vector
    primary: Centre | None = None
    delta_v: float = math.inf


@dataclass(slots=True)
class Thrust:
    """An acceleration: x, y, z in the "world" frame; prograde, radial, normal in "orbit"."""

    acceleration: Vector = ZERO
    frame: Literal["orbit", "world"] = "orbit"


@dataclass(slots=True)
class Transform:
    """`(position - origin) * scale`, written by the orbit system every tick."""

    position: Vector = ZERO


@dataclass(frozen=True, slots=True)
class Look:
    """How a body is drawn. `rings` are inner and outer radii, in the body's own radii."""

    kind: Kind = "rocky"
    color: Colour = (170, 170, 180)
    accent: Colour | None = None
    atmosphere: Colour | None = None
    rings: tuple[float, float] | None = None
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Belt:
    """Massless scenery on circular rails between two radii."""

    around: Centre
    count: int
    inner: float
    outer: float
    seed: int = 0
    color: Colour = (150, 140, 128)


@dataclass(frozen=True, slots=True)
class Fuel:
    """On a body: a pickup that gives `delta_v`, once, to a ship that comes `within` of it."""

    delta_v: float
    within: float


@dataclass(frozen=True, slots=True)
class Hazard:
    """A shell around a body. Debris wrecks a ship at once; radiation, after `dose` inside."""

    kind: Literal["debris", "radiation"]
    around: Centre
    inner: float
    outer: float
    dose: float = 0.0
