"""Ideal transfers between coplanar circular orbits. Burns are magnitudes, up or down."""

import math
from typing import NamedTuple

from game.orbit import arguments
from game.orbit.figures import circular_velocity, vis_viva


class Hohmann(NamedTuple):
    dv1: float
    dv2: float
    coast: float


class Bielliptic(NamedTuple):
    dv1: float
    dv2: float
    dv3: float
    coast: float


def hohmann(mu: float, r1: float, r2: float) -> Hohmann:
    """Half an ellipse that touches both circles, with a burn at each end."""
    arguments.positive(mu=mu, r1=r1, r2=r2)
    return Hohmann(
        dv1=abs(apsis_speed(mu, r1, r2) - circular_velocity(mu, r1)),
        dv2=abs(circular_velocity(mu, r2) - apsis_speed(mu, r2, r1)),
        coast=half_period(mu, r1, r2),
    )


def bielliptic(mu: float, r1: float, r2: float, rb: float) -> Bielliptic:
    """Two half ellipses that meet at radius `rb`, with a third burn there."""
    arguments.positive(mu=mu, r1=r1, r2=r2, rb=rb)
    return Bielliptic(
        dv1=abs(apsis_speed(mu, r1, rb) - circular_velocity(mu, r1)),
        dv2=abs(apsis_speed(mu, rb, r2) - apsis_speed(mu, rb, r1)),
        dv3=abs(circular_velocity(mu, r2) - apsis_speed(mu, r2, rb)),
        coast=half_period(mu, r1, rb) + half_period(mu, rb, r2),
    )


def apsis_speed(mu: float, r: float, opposite: float) -> float:
    """The speed at an apsis of radius r, when the other apsis is at `opposite`."""
    return vis_viva(mu, r, (r + opposite) / 2)


def half_period(mu: float, r1: float, r2: float) -> float:
    """The time from an apsis at r1 to one at r2."""
    a = (r1 + r2) / 2
    return math.pi * a * math.sqrt(a / mu)
