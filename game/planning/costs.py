"""Textbook delta-v of instant burns. An orbit is given by its two apsides."""

import math

from game.orbit import exact
from game.orbit.transfers import apsis_speed


def hyperbolic_speed(mu: float, r: float, excess: float) -> float:
    """sqrt(v_inf² + 2 mu / r): the speed at r, with `excess` to spare at infinity."""
    return math.sqrt(excess * excess + 2 * mu / r)


def ejection_cost(mu: float, periapsis: float, apoapsis: float, excess: float) -> float:
    """One burn at periapsis between an ellipse and a hyperbola. A capture costs the same."""
    return hyperbolic_speed(mu, periapsis, excess) - apsis_speed(mu, periapsis, apoapsis)


def apsis_change_cost(mu: float, at: float, old: float, new: float) -> float:
    """One burn at the apsis `at`, which moves the opposite one from `old` to `new`."""
    return abs(apsis_speed(mu, at, new) - apsis_speed(mu, at, old))


def combined_burn(before: float, after: float, turn: float) -> float:
    """A change of speed and a plane change of `turn` radians at once: the law of cosines."""
    sine = exact.sin(turn / 2)
    return math.sqrt((after - before) * (after - before) + 4 * before * after * sine * sine)


def two_burn_cost(
    mu: float, start: tuple[float, float], end: tuple[float, float], turn: float = 0.0
) -> float:
    """The cheapest half ellipse from apsis to apsis, with the whole turn in one of its burns."""
    return min(
        combined_burn(apsis_speed(mu, leave, behind), apsis_speed(mu, leave, arrive), first)
        + combined_burn(
            apsis_speed(mu, arrive, leave), apsis_speed(mu, arrive, beyond), turn - first
        )
        for leave, behind in (start, start[::-1])
        for arrive, beyond in (end, end[::-1])
        for first in (0.0, turn)
    )


def crossing_speed(mu: float, periapsis: float, apoapsis: float, r: float) -> float:
    """The speed of an ellipse relative to a coplanar circle of radius r, where they cross."""
    circular = math.sqrt(mu / r)
    transverse = apsis_speed(mu, periapsis, apoapsis) * periapsis / r
    square = mu * (2 / r - 2 / (periapsis + apoapsis))
    return math.sqrt(max(square - 2 * transverse * circular + circular * circular, 0.0))
