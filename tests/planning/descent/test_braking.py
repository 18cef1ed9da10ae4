import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game.orbit.vectors import State
from game.planning.descent.braking import braking_stop, last_moment_to_brake
from game.planning.descent.surface import Surface
from tests.planning.descent.worlds import MARS, MOON, path_over


def braked(surface, state, acceleration):
    """The height and the time at which SciPy's gravity turn stops, in the inertial frame."""
    spin = np.array([0, 0, surface.spin])

    def wind(y):
        return y[3:] - np.cross(spin, y[:3])

    def slope(_, y):
        r, speed = np.linalg.norm(y[:3]), np.linalg.norm(wind(y))
        slowing = acceleration / speed
        if air := surface.air:
            density = air.density * math.exp((surface.radius - r) / air.scale_height)
            slowing += 0.5 * density * surface.hull.drag * speed
        return [*y[3:], *(-surface.mu * y[:3] / r**3 - slowing * wind(y))]

    def stopped(_, y):
        return np.linalg.norm(wind(y)) - 0.5

    stopped.terminal = True
    start = [*state.position, *state.velocity]
    flight = solve_ivp(slope, (0, 5000), start, events=stopped, rtol=1e-8, max_step=5)
    return np.linalg.norm(flight.y[:3, -1]) - surface.radius, flight.t[-1]


def test_a_straight_drop_stops_as_the_closed_form_says():
    _, surface = path_over(MOON | {"rotation": None})
    stop = braking_stop(surface, State((surface.radius + 500, 0, 0), (-40, 0, 0)), 4.0)
    assert stop.height == pytest.approx(500 - 40**2 / (2 * (4 - 1.6236)), abs=0.5)
    assert stop.delta_v == pytest.approx(4 * 40 / (4 - 1.6236), rel=0.002)


@pytest.mark.parametrize(
    ("body", "height", "velocity"),
    [(MOON, 30e3, (-20, 1650, 0)), (MOON, 3e3, (-60, -90, 40)), (MARS, 9e3, (-150, 600, 0))],
)
def test_a_gravity_turn_agrees_with_scipy(body, height, velocity):
    _, surface = path_over(body, drag=0.004)
    state = State((surface.radius + height, 0, 0), velocity)
    lowest, time = braked(surface, state, 8.0)
    stop = braking_stop(surface, state, 8.0)
    assert height - stop.height == pytest.approx(height - lowest, rel=0.04)
    assert stop.delta_v == pytest.approx(8 * time, rel=0.02)


def test_the_last_moment_of_a_drop_is_where_the_two_parabolas_meet():
    path, _ = path_over(MOON | {"rotation": None}, height=400)
    g = 1.6238
    path.reach(impact := math.sqrt(2 * 400 / g))
    # It falls for h (1 − g / a), and brakes for the rest.
    expected = math.sqrt(2 * 400 * (1 - g / 5) / g)
    assert last_moment_to_brake(path, 0.0, impact - 0.01, 5.0) == pytest.approx(expected, abs=0.03)
    assert last_moment_to_brake(path, expected + 1, impact - 0.01, 5.0) == -math.inf
    assert last_moment_to_brake(path, 0.0, impact - 0.01, 1.5) == -math.inf


@given(st.floats(-1, 1), st.tuples(*[st.floats(-900, 900)] * 3))
def test_free_fall_over_the_ground_is_what_the_engine_flies(latitude, velocity):
    path, _ = path_over(MARS, drag=0.004)
    surface = Surface.of(path, path.state(0.0)[0])
    r = surface.radius + 20e3
    start = State((r * math.cos(latitude), 0.0, r * math.sin(latitude)), velocity)
    path = path.restarted(0.0, start)
    path.reach(0.02)
    before, middle, after = (path.state(time)[1] for time in (0.0, 0.01, 0.02))
    flown = np.subtract(surface.over_ground(after), surface.over_ground(before)) / 0.02
    over, turning = surface.over_ground(middle), surface.turning(middle.position)
    east, up, north = surface.free_fall(surface.height(middle.position), over, turning)
    # The law leaves out the swing of the compass, which turns the level velocity and no more.
    assert up == pytest.approx(flown[1], abs=1e-4)
    along = over[0] * (east - flown[0]) + over[2] * (north - flown[2])
    assert along == pytest.approx(0, abs=0.1)
    swing = over[0] * math.tan(latitude) / r
    assert east + swing * over[2] == pytest.approx(flown[0], abs=1e-4)
