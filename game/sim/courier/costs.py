"""What a job should cost: instant burns at the apsides, on patched conics in one plane."""

import math
from typing import NamedTuple

from game.orbit import circular_velocity
from game.orbit.transfers import apsis_speed

_HOVER = 1.3  # A landing costs this much more than instant burns.


class Apsides(NamedTuple):
    """Apsides around the planet. At a moon they are its own, and `parking` is the ship's speed."""

    low: float
    high: float
    parking: float = 0.0


def transfer_cost(mu: float, here: Apsides, there: Apsides) -> float:
    """The two burns at the ends of the cheapest half ellipse."""
    return min(
        burn_cost(mu, here, leave, behind, arrive) + burn_cost(mu, there, arrive, beyond, leave)
        for leave, behind in (here[:2], here[1::-1])
        for arrive, beyond in (there[:2], there[1::-1])
    )


def burn_cost(mu: float, stop: Apsides, at: float, opposite: float, far_end: float) -> float:
    """Between a stop's orbit and a transfer, which touch `at` one of its apsides."""
    change = abs(apsis_speed(mu, at, far_end) - apsis_speed(mu, at, opposite))
    if not stop.parking:
        return change
    return math.sqrt(change * change + 2 * stop.parking * stop.parking) - stop.parking


def landing_cost(mu: float, radius: float, parking_radius: float) -> float:
    """From a circular orbit to the ground."""
    drop = circular_velocity(mu, parking_radius) - apsis_speed(mu, parking_radius, radius)
    return _HOVER * (drop + apsis_speed(mu, radius, parking_radius))
