"""The components and the settings: plain data, in any one consistent set of units."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from game.orbit import Elements, arguments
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

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "scale" and not (value != 0 and math.isfinite(value)):
            raise ValueError(f"scale must be a finite number other than zero, not {value}")
        object.__setattr__(self, name, value)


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
    If `landed`, it stands on `primary` under that position.
    """

    position: Vector
    velocity: Vector
    primary: Centre | None = None
    delta_v: float = math.inf
    landed: bool = False


@dataclass(frozen=True, slots=True)
class Hull:
    """On a ship: `drag` is Cd × area / mass, and it burns up at a deceleration of `max_drag`.

    It lands whole at up to `landing_speed` over the ground. With none, any touch wrecks it.
    """

    drag: float = 0.0
    max_drag: float = math.inf
    landing_speed: float | None = None

    def __post_init__(self) -> None:
        if not (0 <= self.drag < math.inf and self.max_drag > 0 and (self.landing_speed or 0) >= 0):
            raise ValueError(f"a hull's figures must be zero or more, not {self}")


@dataclass(frozen=True, slots=True)
class Craft:
    """Names a ship that a mission has deployed."""

    name: str


@dataclass(frozen=True, slots=True)
class Rotation:
    """On a body: its sidereal period about +Z. A negative one is clockwise."""

    period: float

    def __post_init__(self) -> None:
        arguments.positive(period=abs(self.period))


@dataclass(frozen=True, slots=True)
class Air:
    """On a body: an exponential atmosphere that turns with it, and ends at `height`."""

    density: float
    scale_height: float
    height: float

    def __post_init__(self) -> None:
        arguments.positive(density=self.density, scale_height=self.scale_height, height=self.height)


@dataclass(frozen=True, slots=True)
class Solid:
    """On a massless body: it wrecks a ship within its radius."""


@dataclass(slots=True)
class Thrust:
    """An acceleration: x, y, z; prograde, radial, normal; or east, up, north, by its frame."""

    acceleration: Vector = ZERO
    frame: Literal["orbit", "world", "surface"] = "orbit"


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
    ring_color: Colour | None = None
    picture: str = ""  # of its surface: a path from the file that describes it
    description: str = ""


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
