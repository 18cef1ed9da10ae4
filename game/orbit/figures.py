"""The figures of an orbit that a pilot reads."""

import math

from game.orbit import arguments, exact


def circular_velocity(mu: float, r: float) -> float:
    """sqrt(mu / r)."""
    arguments.positive(mu=mu, r=r)
    return math.sqrt(mu / r)


def escape_velocity(mu: float, r: float) -> float:
    """sqrt(2 mu / r)."""
    arguments.positive(mu=mu, r=r)
    return math.sqrt(2 * mu / r)


def vis_viva(mu: float, r: float, a: float) -> float:
    """The speed at distance r, sqrt(mu (2/r - 1/a)); `a` is negative or infinite if open."""
    arguments.positive(mu=mu, r=r)
    if a == 0 or math.isnan(a) or 2 / r < 1 / a:
        raise ValueError(f"an orbit of semi-major axis {a} never reaches r = {r}")
    return math.sqrt(mu * (2 / r - 1 / a))


def sphere_of_influence(a: float, mass: float, primary_mass: float) -> float:
    """Laplace's radius, a (m / M)^(2/5). A massless body has none."""
    arguments.positive(a=a, primary_mass=primary_mass)
    if mass != 0:
        arguments.positive(mass=mass)
    return a * exact.power(mass / primary_mass, 0.4)
