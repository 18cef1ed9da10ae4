"""The pace of an imported mission: its clock, warp and engine, from the size of its transfer."""

import math
from typing import Any

from game import units
from game.level.fields import MAX_WARP

# In real seconds: a lap of the first orbit, the wait, the burn, and the coast at the highest warp.
LAP, WAIT, _BURN, _COAST = 90, 15, 4, 10
_FUEL_MARGIN = 1.75


def time_scale_for(radius: float, mu: float) -> float:
    """For a start on a circle of this radius."""
    return math.tau * radius * math.sqrt(radius / mu) / LAP


def paced(
    orbit: dict[str, Any], time_scale: float, burn: float, total: float, coast: float
) -> dict[str, Any]:
    """A level's keys for its clock and ship. `burn` is the main one of the `total` delta-v."""
    return {
        "time_scale": units.describe(time_scale, "time"),
        "max_warp": min(max(round(coast / (_COAST * time_scale)), 10), MAX_WARP),
        "ship": {
            "orbit": orbit,
            "acceleration": units.describe(burn / (_BURN * time_scale), "acceleration"),
            "delta_v": units.describe(_FUEL_MARGIN * total, "speed"),
        },
    }
