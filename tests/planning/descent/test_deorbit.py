import math

import pytest

from game.orbit.vectors import State
from game.planning.conic import Conic
from game.planning.descent.deorbit import Fall, deorbit_burn, overflights
from tests.planning.descent.worlds import MARS, path_over

RADIUS = 3800e3


def circle(surface, tilt=0.0):
    speed = math.sqrt(surface.mu / RADIUS)
    velocity = (0.0, speed * math.cos(tilt), speed * math.sin(tilt))
    return Conic(surface.mu, 0.0, State((RADIUS, 0.0, 0.0), velocity))


def test_a_site_comes_round_once_in_each_synodic_period():
    _, surface = path_over(MARS)
    motion, spin = math.sqrt(surface.mu / RADIUS**3), math.tau / 88643
    found = list(overflights(surface, circle(surface), 2.5, Fall(1.0, 900.0), 0.0, 12_000.0))
    first = (2.5 + spin * 900 - 1.0) / (motion - spin)
    assert [one.time for one in found] == pytest.approx([first, first + math.tau / (motion - spin)])
    assert all(one.cross_range < 1e-9 for one in found)


def test_a_site_a_quarter_turn_from_the_node_is_off_by_the_inclination():
    _, surface = path_over(MARS | {"rotation": None})
    passes = overflights(surface, circle(surface, 0.4), math.pi / 2, Fall(1.0, 900.0), 0.0, 8000.0)
    assert next(passes).cross_range == pytest.approx(0.4)


def test_a_deorbit_burn_is_the_first_of_a_hohmann_transfer():
    _, surface = path_over(MARS)
    expected = math.sqrt(surface.mu / RADIUS) * (1 - math.sqrt(2 * 3400e3 / (RADIUS + 3400e3)))
    assert deorbit_burn(circle(surface), 100.0, 3400e3).size == pytest.approx(expected)
