"""What a file of ephemerides knows of one object."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from game.orbit import State

J2000_JULIAN_DAY = 2451545.0


@dataclass(frozen=True, slots=True)
class Tracked:
    """An object at one date. `state` is SI, in the ecliptic frame of J2000.

    It is relative to `centre`, a body of `sol`: or, if `barycentric`, to the centre of mass of that
    body and all that circles it. `known_as` is its name in `sol`, if it is there already.
    """

    name: str
    date: datetime
    centre: str
    state: State
    kind: str  # How it is drawn.
    credit: str
    barycentric: bool = False
    known_as: str | None = None
    radius: float | None = None
    mu: float | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Listed:
    """One of a file's sets of figures. Only those of the chosen object are read in full.

    The sets of one object share an `identity`. `label` is what a list of choices shows.
    """

    identity: str
    label: str
    aliases: tuple[str, ...]
    read: Callable[[], Tracked]
