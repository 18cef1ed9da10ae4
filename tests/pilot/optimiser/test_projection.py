import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.pilot.optimiser.projection import Linearised, project

points = st.tuples(*[st.floats(-9, 9)] * 3).map(np.array)


def ball(centre, radius):
    return Linearised(np.array([[*-centre, -radius]]), np.eye(4, 3)[None])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(points, points, st.floats(0.1, 5))
def test_the_nearest_point_of_a_ball_lies_on_the_line_to_its_centre(wish, centre, radius):
    away = np.linalg.norm(wish - centre)
    expected = wish if away <= radius else centre + (wish - centre) * radius / away
    assert np.allclose(project(wish, ball(centre, radius), 1e-9)[0], expected, atol=1e-6)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(points)
def test_the_nearest_point_of_a_cube_is_the_wish_clipped(wish):
    cube = Linearised(np.zeros((6, 4)), np.zeros((6, 4, 3)))
    cube.values[:, 3], cube.slopes[:, 3] = -1, np.vstack((np.eye(3), -np.eye(3)))
    point, multipliers = project(wish, cube, 1e-9)
    assert np.allclose(point, wish.clip(-1, 1))
    assert np.allclose(multipliers[:3, 3] - multipliers[3:, 3], wish - point, atol=1e-8)


def test_two_balls_that_do_not_meet_have_no_nearest_point():
    both = zip(ball(np.zeros(3), 1), ball(np.array([3.0, 0, 0]), 1), strict=True)
    assert project(np.ones(3), Linearised(*map(np.vstack, both)), 1e-6) is None
