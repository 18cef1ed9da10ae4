import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game.jit import kernel
from game.orbit import Elements, hohmann, lambert, propagate
from game.orbit.lambert_solver import SOLVED, solve_lambert
from tests.support import shared


def miss(got, expected):
    return math.dist(got, expected) / math.hypot(*expected)


def test_it_gives_the_textbook_answers():
    cases = json.loads(shared("reference/textbook.json").read_text(encoding="utf-8"))["cases"]
    cases = [case for case in cases if case["kind"] == "lambert"]
    assert cases
    for case in cases:
        v1, v2 = lambert(case["mu"], case["r1"], case["r2"], case["time"], case["prograde"])
        assert miss(v1, case["expect"]["v1"]) <= case["rtol"]
        assert miss(v2, case["expect"]["v2"]) <= case["rtol"]


@pytest.mark.parametrize("prograde", [True, False])
@pytest.mark.parametrize("y", [0.0, 1e-15, -1e-15, 1e-12, -1e-12])
def test_half_a_turn_in_the_xy_plane_is_a_hohmann_transfer(prograde, y):
    v1, v2 = lambert(1, (1, 0, 0), (-3, y, 0), hohmann(1, 1, 3)[2], prograde)
    sign = 1 if prograde else -1
    assert v1 == pytest.approx((0, sign * math.sqrt(3 / 2), 0), abs=1e-12)
    assert v2 == pytest.approx((0, -sign * math.sqrt(1 / 6), 0), abs=1e-12)


def test_a_parabola_is_found():
    v1, v2 = lambert(1, (2, 0, 0), (0, 4, 0), 16 / 3)
    assert v1 == pytest.approx((0, 1, 0), abs=1e-14)
    assert v2 == pytest.approx((-0.5, 0.5, 0), abs=1e-14)


def test_points_on_one_ray_are_joined_by_a_radial_fall():
    v1, v2 = lambert(1, (2, 0, 0), (1, 0, 0), math.pi / 2 + 1)
    assert v1 == pytest.approx((0, 0, 0), abs=1e-14)
    assert v2 == pytest.approx((-1, 0, 0), abs=1e-14)


@pytest.mark.parametrize("angle", [1e-9, 1e-4, math.pi - 1e-9, math.pi + 1e-9, math.tau - 1e-5])
def test_an_arc_of_a_circle_is_found_near_no_half_and_a_whole_turn(angle):
    v1, _ = lambert(1, (1, 0, 0), (math.cos(angle), math.sin(angle), 0), angle)
    assert v1 == pytest.approx((0, 1, 0), abs=1e-9)


def test_over_the_pole_prograde_is_the_short_way():
    assert lambert(1, (1, 0, 0), (0, 0, 1), math.pi / 2)[0] == pytest.approx((0, 0, 1))
    assert lambert(1, (1, 0, 0), (0, 0, 1), 1.5 * math.pi, False)[0] == pytest.approx((0, 0, -1))


@given(
    st.sampled_from([0, 0.3, 0.9, 1 - 1e-7, 1, 1 + 1e-7, 1.5, 30]),
    st.sampled_from([0, 0.4, 1.5, 1.7, math.pi]),
    st.floats(-1.4, 1.4),
    st.floats(0.001, 0.99),
)
def test_it_recovers_the_orbit_that_made_the_two_points(e, inclination, anomaly, share):
    orbit = Elements(1 if e == 1 else 1 / (1 - e), e, inclination, 0.7, 2.0, anomaly)
    start, time = orbit.state(1), share * min(orbit.period(1), 300)
    end = propagate(start, 1, time)
    v1, v2 = lambert(1, start.position, end.position, time, inclination < math.pi / 2)
    assert miss(v1, start.velocity) < 1e-9
    assert miss(v2, end.velocity) < 1e-9


@pytest.mark.parametrize("time", [0.2, 3, 40])
@pytest.mark.parametrize("prograde", [True, False])
def test_an_independent_integrator_arrives(time, prograde):
    r1, r2 = (1, 0.2, -0.3), (-1.1, 0.9, 0.8)
    v1, v2 = lambert(1, r1, r2, time, prograde)
    end = solve_ivp(
        lambda _, y: [*y[3:], *(-y[:3] / np.linalg.norm(y[:3]) ** 3)],
        (0, time), [*r1, *v1], "DOP853", rtol=1e-13, atol=1e-14,
    ).y[:, -1]  # fmt: skip
    assert miss(end, (*r2, *v2)) < 1e-8
    assert (np.cross(r1, v1)[2] > 0) == prograde


def test_extreme_cases_converge_to_the_same_bits_compiled_or_not():
    compiled = kernel(solve_lambert)
    chance = np.random.default_rng(5)
    for _ in range(2000):
        angle = chance.choice([0, math.pi]) + chance.choice([-1, 1]) * 10 ** chance.uniform(
            -13, 0.3
        )
        radius = (1 + 10 ** chance.uniform(-13, 5)) ** chance.choice([-1, 1])
        r2 = (float(radius * math.cos(angle)), float(radius * math.sin(angle)), 0.0)
        problem = (1.0, (1.0, 0.0, 0.0), r2, 10 ** chance.uniform(-12, 12), True)
        answer = solve_lambert(*problem)
        assert answer[0] == SOLVED
        assert compiled(*problem) == answer


@pytest.mark.parametrize(
    "problem",
    [
        (0, (1, 0, 0), (0, 1, 0), 1),
        (1, (0, 0, 0), (0, 1, 0), 1),
        (1, (1, 0, 0), (0, math.nan, 0), 1),
        (1, (1, 0, 0), (0, 1, 0), 0),
        (1, (1, 0, 0), (0, 1, 0), -1),
        (1, (1, 0, 0), (1, 0, 0), 1),
        (1, (1, 2, 3), (-0.7, -1.4, -2.1), 1),
    ],
)
def test_a_problem_with_no_single_answer_is_refused(problem):
    with pytest.raises(ValueError, match=r"mu|r1|r2|time"):
        lambert(*problem)


@pytest.mark.parametrize("time", [1e-200, 1e200])
def test_a_time_beyond_float64_raises_rather_than_guesses(time):
    with pytest.raises(ArithmeticError):
        lambert(1, (1, 0, 0), (0, 1, 0), time)


def test_one_of_the_two_arcs_with_a_lap_is_the_published_one():
    r2 = (-7853.055594324883, 3697.7569763022957, 1797.5207523691745)
    arcs = [lambert(398600.4418, (7000, 0, 0), r2, 10_000, laps=1, high=h) for h in (False, True)]
    assert min(miss(v1, (0, 7.2, 3.5)) for v1, _ in arcs) < 1e-10


@pytest.mark.parametrize("laps", [1, 2, 3])
@pytest.mark.parametrize("prograde", [True, False])
def test_arcs_of_several_laps_agree_with_an_integrator(laps, prograde):
    r1, r2, time = (1.0, 0.1, -0.2), (-0.7, 1.3, 0.5), 10.0 * laps + 8

    def motion(_, state):
        r, v = state[:3], state[3:6]
        return [*v, *(-r / np.linalg.norm(r) ** 3), np.linalg.norm(np.cross(r, v)) / (r @ r)]

    axes = []
    for high in (False, True):
        v1, v2 = lambert(1, r1, r2, time, prograde, laps, high)
        flown = solve_ivp(motion, (0, time), [*r1, *v1, 0], "DOP853", rtol=1e-12, atol=1e-13)
        assert flown.y[:6, -1] == pytest.approx([*r2, *v2], abs=1e-7)
        assert (flown.y[6, -1] // math.tau, np.cross(r1, v1)[2] > 0) == (laps, prograde)
        axes.append(1 / (2 / math.hypot(*r1) - math.hypot(*v1) ** 2))
    assert axes[0] < axes[1]


@given(st.floats(0, 0.95), st.floats(0, 1.5), st.floats(0.02, 0.98), st.integers(1, 40))
def test_any_ellipse_is_one_of_the_two_arcs_through_its_own_points(e, tilt, share, laps):
    start, time = Elements(1, e, tilt, 1, 2, 0.5).state(1), math.tau * (laps + share)
    end = propagate(start, 1, time).position
    arcs = [lambert(1, start.position, end, time, laps=laps, high=high) for high in (False, True)]
    assert min(miss(v1, start.velocity) for v1, _ in arcs) < 1e-6


@pytest.mark.parametrize(("time", "laps"), [(6.0, 1), (9.9, 2), (50.0, -1), (50.0, 1.5)])
def test_laps_that_cannot_be_flown_are_refused(time, laps):
    with pytest.raises(ValueError, match="lap"):
        lambert(1, (1, 0, 0), (0, 1, 0), time, laps=laps)
