"""What a pilot can do in one tick."""

import math
from typing import Literal, NamedTuple

from game.orbit import exact
from game.orbit.vectors import Vector, norm, scaled

FULL = 1_000_000  # full throttle
FULL_TURN = 3600  # of a heading


class Command(NamedTuple):
    """Throttles from -FULL to FULL on the orbit's axes, and the warp asked for.

    With a `heading`, anticlockwise from +X, the throttles push along it, to its right and
    toward +Z instead. With `surface`, they push east, up and north.
    """

    prograde: int = 0
    radial: int = 0
    normal: int = 0
    heading: int | None = None
    warp: int = 1
    surface: bool = False

    @property
    def throttled(self) -> bool:
        return bool(self.prograde or self.radial or self.normal)

    @property
    def frame(self) -> Literal["orbit", "world", "surface"]:
        """Of its `thrust`."""
        return "world" if self.heading is not None else "surface" if self.surface else "orbit"

    def thrust(self, acceleration: float) -> Vector:
        """The engine's push. One engine serves every axis, so together they never pass full."""
        throttle = (float(self.prograde), float(self.radial), float(self.normal))
        along, across, up = scaled(throttle, 1 / max(norm(throttle), FULL))
        if self.heading is not None:
            sine, cosine = exact.sincos(math.tau * (self.heading % FULL_TURN) / FULL_TURN)
            along, across = along * cosine + across * sine, along * sine - across * cosine
        return scaled((along, across, up), acceleration)


Held = tuple[Command, int]  # a command, and the ticks for which it was held
