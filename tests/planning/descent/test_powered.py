import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

from game.planning.descent.powered import Landing, Profile, plan_descent
from game.planning.descent.surface import Engine
from tests.planning.descent.worlds import MOON, path_over

vectors = st.tuples(*[st.floats(-100, 100)] * 3)


@given(vectors, vectors, vectors, st.floats(1, 500))
def test_a_profile_covers_its_way_and_ends_at_its_velocity(velocity, way, final, time):
    profile = Profile.between(velocity, way, final, time)
    for axis in range(3):
        speed = Polynomial([profile.start[axis], profile.jerk[axis]]).integ(k=velocity[axis])
        assert speed(time) == pytest.approx(final[axis], abs=1e-6)
        assert speed.integ()(time) == pytest.approx(way[axis], abs=1e-6)


@given(vectors, vectors, st.floats(1, 500))
def test_the_deepest_point_of_a_profile_is_not_missed(velocity, way, time):
    profile = Profile.between(velocity, way, (0.0, -1.0, 0.0), time)
    sampled = min(profile.climb(velocity[1], t) for t in np.linspace(0, time, 400))
    assert profile.deepest(velocity[1], time) == pytest.approx(sampled, rel=1e-3, abs=0.3)


def planned_drop(acceleration):
    path, surface = path_over(MOON | {"rotation": None}, height=2000)
    path.reach(49.0)
    landing = Landing(surface, Engine(acceleration, 1 / 60))
    return plan_descent(landing, lambda time: path.state(time)[1], 0.0, 49.0)


def test_a_drop_is_planned_for_little_more_than_a_suicide_burn():
    # Falling and then braking at a costs sqrt(2 g h a / (a − g)).
    ideal = (2 * 1.623 * 2000 * 5 / (5 - 1.623)) ** 0.5
    assert planned_drop(5.0).delta_v == pytest.approx(ideal, rel=0.06)


def test_no_descent_is_planned_for_an_engine_weaker_than_gravity():
    assert planned_drop(1.5) is None
