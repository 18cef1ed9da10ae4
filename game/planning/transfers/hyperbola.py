"""The burn from a place on a parking orbit onto a departure hyperbola."""

import math

from game.jit import portable
from game.orbit.vectors import Vector, blend, dot, norm, scaled, sub


@portable
def ejection_velocity(
    mu: float, position: Vector, velocity: Vector, excess: Vector, floor: float
) -> tuple[float, Vector]:
    """The cost and the new velocity with which a ship leaves with `excess` at infinity.

    Battin's closed form gives one hyperbola each way round; this is the cheaper. One that would
    dip below `floor` is marked up steeply, so that a search is led away from it.
    """
    r, speed = norm(position), max(norm(excess), 1e-30)
    outward, away = scaled(position, 1 / r), scaled(excess, 1 / speed)
    root = math.sqrt(speed * speed / 4 + mu / (r * max(1 + dot(outward, away), 1e-12)))
    least, best = math.inf, velocity
    for side in (root, -root):
        wanted = blend(away, side + speed / 2, outward, side - speed / 2)
        cost, climb = norm(sub(wanted, velocity)), dot(wanted, outward)
        if cost < least and climb < 0 < floor:  # The periapsis lies ahead.
            momentum = r * r * (dot(wanted, wanted) - climb * climb)
            lowest = floor * floor * (speed * speed + 2 * mu / floor)
            cost += 10 * norm(wanted) * max(1 - momentum / lowest, 0.0)
        if cost < least:
            least, best = cost, wanted
    return least, best
