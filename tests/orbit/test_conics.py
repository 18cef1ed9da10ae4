import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game import orbit
from game.orbit import Elements, State, elements_of, propagate
from game.orbit.elements import true_from_mean
from game.orbit.frames import orbit_axes
from game.orbit.kepler import since_periapsis

EARTH = 398600.4418
angles = st.floats(0, 6.28)


@st.composite
def conics(draw):
    e = draw(st.sampled_from([0, 1e-9, 1 - 1e-12, 1, 1 + 1e-12]) | st.floats(0, 5))
    periapsis = draw(st.floats(0.5, 2))
    tilt = draw(st.sampled_from([0, math.pi]) | st.floats(0, math.pi))
    anomaly = draw(st.floats(-0.9, 0.9)) * math.acos(-1 / max(e, 1))
    axis = periapsis if e == 1 else periapsis / (1 - e)
    return Elements(axis, e, tilt, draw(angles), draw(angles), anomaly)


@given(conics())
def test_a_state_survives_the_trip_through_elements(conic):
    state = conic.state(1)
    np.testing.assert_allclose(elements_of(state, 1).state(1), state, atol=1e-10)


@given(conics(), st.floats(-20, 20))
def test_propagation_agrees_with_an_independent_integrator(conic, time):
    def motion(_, y):
        return [*y[3:], *(-y[:3] / np.linalg.norm(y[:3]) ** 3)]

    start = np.ravel(conic.state(1))
    expected = solve_ivp(motion, (0, time), start, "DOP853", rtol=1e-12, atol=1e-13).y[:, -1]
    np.testing.assert_allclose(np.ravel(conic.at_time(1, time)), expected, atol=1e-8)


@given(st.floats(0.01, 0.99), st.floats(-3, 3))
def test_mean_anomaly_obeys_keplers_equation(e, eccentric):
    mean = eccentric - e * math.sin(eccentric)
    true = 2 * math.atan(math.sqrt((1 + e) / (1 - e)) * math.tan(eccentric / 2))
    assert true_from_mean(mean, e) == pytest.approx(true, abs=1e-10)
    state = Elements(1, e, true_anomaly=true).state(1)
    assert since_periapsis(*state, 1.0) == pytest.approx(mean, abs=1e-10)


def test_a_flat_retrograde_orbit_has_elements():
    elements = elements_of(State((10000, 0, 0), (0, -8, 0)), EARTH)
    assert elements.eccentricity == pytest.approx(0.605618, abs=1e-6)
    assert elements.apoapsis == pytest.approx(40712.24, abs=0.01)
    assert elements.inclination == math.pi


def test_a_parabola_is_an_ordinary_orbit():
    state = State((2, 0, 0), (0, 1, 0))
    elements = elements_of(state, 1)
    assert (elements.periapsis, elements.apoapsis, elements.period(1)) == (2, math.inf, math.inf)
    assert propagate(state, 1, 16 / 3).position == pytest.approx((0, 4, 0), abs=1e-14)


@pytest.mark.parametrize("speed", [0, 0.5, -0.5, 1, 3, -3])
@pytest.mark.parametrize("line", [(1, 0, 0), (0, 0, 1), (0.6, 0, -0.8)])
def test_a_radial_fall_keeps_its_energy_and_its_axes(line, speed):
    state = State(tuple(2.0 * x for x in line), tuple(float(speed * x) for x in line))
    elements = elements_of(state, 1)
    assert elements.periapsis < 1e-12
    if abs(speed) < 1:
        assert elements.apoapsis == pytest.approx(2 / (1 - speed**2))
    else:
        assert elements.apoapsis > 1e12
    axes = np.array(orbit_axes(*state))
    np.testing.assert_allclose(axes @ axes.T, np.eye(3), atol=1e-15)


def test_a_transfer_down_mirrors_the_transfer_up():
    up, down = orbit.hohmann(EARTH, 6678, 42164), orbit.hohmann(EARTH, 42164, 6678)
    assert up.dv1 + up.dv2 == pytest.approx(3.893, abs=5e-4)
    assert down == (up.dv2, up.dv1, up.coast)


def test_rk4_converges_at_fourth_order():
    def error(steps):
        p, v = (1, 0, 0), (0, 0, 0)
        for _ in range(steps):
            p, v = orbit.rk4(p, v, 1 / steps, lambda p, v: -p - 2 * v)
        return abs(p[0] - 2 / math.e)  # Critically damped: (1 + t) exp(-t).

    assert error(20) / error(40) == pytest.approx(16, rel=0.1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: propagate(State((1, 0, 0), (0, 1, 0)), 0, 1),
        lambda: propagate(State((0, 0, 0), (0, 1, 0)), 1, 1),
        lambda: propagate(State((1, 0, 0), (0, 1, 0)), 1, math.nan),
        lambda: elements_of(State((1, 0), (0, 1, 0)), 1),
        lambda: Elements(1, 2),
        lambda: Elements(-1, 2, true_anomaly=3),
        lambda: Elements(math.nan),
        lambda: Elements(1).state(-1),
        lambda: orbit.vis_viva(1, 3, 1),
        lambda: orbit.hohmann(1, 0, 1),
        lambda: orbit.escape_velocity(1, math.nan),
        lambda: orbit.sphere_of_influence(1, -1, 1),
    ],
)
def test_bad_arguments_raise(call):
    with pytest.raises(ValueError, match=r"\w"):
        call()
