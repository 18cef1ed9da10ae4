"""The classical Runge-Kutta step, for one particle in any field."""

from collections.abc import Callable, Iterable

import numpy as np

from game.orbit import arguments
from game.orbit.vectors import Array, vector


def rk4(
    position: Iterable[float],
    velocity: Iterable[float],
    dt: float,
    field: Callable[[Array, Array], Iterable[float]],
) -> tuple[Array, Array]:
    """One step of order four. `field(position, velocity)` gets arrays and gives acceleration."""
    arguments.finite(dt=dt)

    def acceleration(p: Array, v: Array) -> Array:
        return np.array(vector(field(p.copy(), v.copy()), "the field's acceleration"))

    p, v1 = np.array(vector(position, "position")), np.array(vector(velocity, "velocity"))
    a1 = acceleration(p, v1)
    v2 = v1 + a1 * (dt / 2)
    a2 = acceleration(p + v1 * (dt / 2), v2)
    v3 = v1 + a2 * (dt / 2)
    a3 = acceleration(p + v2 * (dt / 2), v3)
    v4 = v1 + a3 * dt
    a4 = acceleration(p + v3 * dt, v4)
    return p + (v1 + 2 * (v2 + v3) + v4) * (dt / 6), v1 + (a1 + 2 * (a2 + a3) + a4) * (dt / 6)
