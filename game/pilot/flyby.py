"""What a flyby does for the ship."""

import math

from game.orbit.frames import orbit_normal
from game.orbit.vectors import add, blend, cross, norm, scaled, sub
from game.sim.readout import Readout


def speed_gained(readout: Readout) -> float | None:
    """How much faster, about the body's own primary, the ship leaves a hyperbola than it came.

    It is negative where the body takes speed away, and None where the path is no hyperbola.
    """
    rails, mu, e = readout.path.rails, readout.mu, readout.orbit.eccentricity
    parent = rails.parent(readout.primary)
    if parent is None or not 1 < e < math.inf:
        return None
    position, velocity = readout.state
    excess = math.sqrt(mu * (e - 1) / readout.orbit.periapsis)
    pointer = sub(
        scaled(cross(velocity, cross(position, velocity)), 1 / mu),
        scaled(position, 1 / norm(position)),
    )
    toward_periapsis = scaled(pointer, 1 / norm(pointer))
    ahead = cross(orbit_normal(position, velocity), toward_periapsis)
    # The asymptotes lean from the velocity at periapsis by half the turn, whose sine is 1 / e.
    carried = rails.state(readout.primary, readout.time, parent).velocity
    before, after = (
        add(
            carried,
            blend(toward_periapsis, side * excess / e, ahead, excess * math.sqrt(1 - 1 / e**2)),
        )
        for side in (1, -1)
    )
    return norm(after) - norm(before)
