"""What a flyby does for the ship."""

import math

from game.orbit.vectors import blend, norm
from game.planning.conic import Conic
from game.sim.readout import Readout


def speed_gained(readout: Readout) -> float | None:
    """How much faster, about the body's own primary, the ship leaves a hyperbola than it came.

    It is negative where the body takes speed away, and None where the path is no hyperbola.
    """
    rails, mu, e = readout.path.rails, readout.mu, readout.orbit.eccentricity
    parent = rails.parent(readout.primary)
    if parent is None or not 1 < e < math.inf:
        return None
    conic = Conic(mu, readout.time, readout.state)
    excess = math.sqrt(mu * (e - 1) / readout.orbit.periapsis)
    carried = rails.state(readout.primary, readout.time, parent).velocity
    before, after = (
        blend(carried, 1.0, conic.asymptote(leaving), excess) for leaving in (False, True)
    )
    return norm(after) - norm(before)
