import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game.orbit import elements_of
from game.orbit.vectors import State
from game.planning.descent.entry import aerocapture_periapsis, dive, entry_corridor, with_periapsis
from tests.planning.descent.worlds import MARS, path_over

ARRIVAL = State((3600e3, 0.0, 0.0), (-1200.0, 5400.0, 0.0))


def aimed(surface, periapsis):
    return State(ARRIVAL.position, with_periapsis(surface.mu, ARRIVAL, periapsis))


def mars(max_drag):
    path, surface = path_over(MARS | {"rotation": None}, drag=0.01, max_drag=max_drag)

    def dives(periapsis):
        return dive(surface, path.restarted(0.0, aimed(surface, periapsis)), 0.0, 400.0)

    return surface, dives


def by_scipy(surface, periapsis):
    """The peak drag of a dive, and the apoapsis after it: 0 if it never comes out."""

    def drag(y):
        height = np.hypot(*y[:2]) - surface.radius
        return 0.5 * 0.02 * math.exp(-height / 11.1e3) * 0.01 * (height < 125e3) * np.hypot(*y[2:])

    def slope(_, y):
        return [*y[2:], *(-surface.mu * y[:2] / np.hypot(*y[:2]) ** 3 - drag(y) * y[2:])]

    def over(_, y):
        return (np.hypot(*y[:2]) - surface.radius) * (3601e3 - np.hypot(*y[:2]))

    over.terminal = True
    position, velocity = aimed(surface, periapsis)
    start = [*position[:2], *velocity[:2]]
    states = solve_ivp(slope, (0, 9000), start, events=over, rtol=1e-9, max_step=4).y.T
    peak, (x, y, u, v) = max(drag(y) * np.hypot(*y[2:]) for y in states), states[-1]
    if math.hypot(x, y) < 3500e3:
        return peak, 0.0
    return peak, elements_of(State((x, y, 0), (u, v, 0)), surface.mu).apoapsis


@given(st.floats(1.1, 50), st.floats(-1, 0), st.floats(0.2, 1))
def test_a_level_burn_gives_the_periapsis_asked_for(r, climb, periapsis):
    state = State((r, 0.0, 0.0), (climb, 0.3, 0.1))
    velocity = with_periapsis(1.0, state, periapsis)
    assert velocity[0] == pytest.approx(climb)
    assert elements_of(State(state.position, velocity), 1.0).periapsis == pytest.approx(periapsis)


def test_the_corridor_lies_between_burning_up_and_skipping_out():
    surface, dives = mars(max_drag=60)
    low, high = entry_corridor(surface, dives, 3550e3)
    assert by_scipy(surface, low)[0] == pytest.approx(60, rel=0.005)
    assert by_scipy(surface, high - 200)[1] == 0 < by_scipy(surface, high + 200)[1]


def test_a_hull_that_is_too_frail_has_no_corridor():
    assert entry_corridor(*mars(max_drag=3), 3550e3) is None


def test_an_aerocapture_leaves_the_apoapsis_asked_for():
    surface, dives = mars(max_drag=60)
    periapsis = aerocapture_periapsis(surface, dives, 3550e3, 6000e3)
    assert by_scipy(surface, periapsis)[1] == pytest.approx(6000e3, rel=0.02)
