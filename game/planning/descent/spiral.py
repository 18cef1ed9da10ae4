"""Edelbaum's transfer: a low-thrust spiral between circles that turns the plane on the way."""

import math
from typing import NamedTuple

from game.orbit import exact
from game.planning.costs import combined_burn


class Spiral(NamedTuple):
    """The thrust is `yaw` out of the plane from prograde, and changes side at each antinode."""

    delta_v: float
    yaw: float


def edelbaum(speed: float, final: float, turn: float) -> Spiral:
    """Between two circular speeds: Δv² = v² − 2 v w cos(π Δi / 2) + w². `yaw` is the first."""
    angle = min(math.pi / 2 * turn, math.pi)
    sine, cosine = exact.sincos(angle)
    return Spiral(combined_burn(speed, final, angle), exact.atan2(sine, speed / final - cosine))
