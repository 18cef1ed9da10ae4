import math

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.render.draw.canvas import Canvas, Pen
from game.render.draw.framebuffer import blank

WHITE = (255, 255, 255)
SIZE = (200, 120)


def ink(draw):
    """The coverage of each pixel, [x, y], after drawing in white on black."""
    canvas = Canvas(blank(SIZE))
    draw(canvas)
    return pygame.surfarray.array_red(canvas.surface) / 255


@given(st.floats(0, math.tau), st.floats(1, 6))
def test_a_line_lays_down_its_length_times_its_width_at_any_angle(angle, width):
    reach = 50 * np.array([math.cos(angle), math.sin(angle)])
    line = np.array([100.3, 60.2]) + np.array([-reach, reach])
    total = ink(lambda canvas: canvas.stroke(line, Pen(WHITE, width))).sum()
    assert total == pytest.approx(100 * width, rel=0.03)


@given(st.floats(20, 55), st.floats(1, 1.4))
def test_a_thin_curve_lays_down_its_length_times_its_width(radius, width):
    angles = np.linspace(0, math.tau, 80)
    ring = (100.3, 60.2) + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    painted = ink(lambda canvas: canvas.curve(ring, Pen(WHITE, width), np.ones(80)))
    assert painted.sum() == pytest.approx(math.tau * radius * width, rel=0.03)
    x, y = np.nonzero(painted)
    assert np.abs(np.hypot(x + 0.5 - 100.3, y + 0.5 - 60.2) - radius).max() < 1.5


def test_the_joints_of_a_translucent_curve_are_neither_doubled_nor_missed():
    painted = ink(lambda canvas: canvas.circle((100, 60), 40, Pen(WHITE, 7, opacity=0.5)))
    x, y = np.indices(SIZE) + 0.5
    core = painted[abs(np.hypot(x - 100, y - 60) - 40) < 2.5]
    assert core.min() == core.max() == pytest.approx(0.5, abs=0.005)


def test_dashes_come_at_their_period_across_segments():
    line = [(x, 60.5) for x in range(0, 201, 7)]
    row = ink(lambda canvas: canvas.stroke(line, Pen(WHITE, 1, dash=20)))[:, 60]
    assert np.allclose(row[:160], row[20:180], atol=0.01)
    assert (row.min(), row.max()) == (0, 1)


def test_a_line_fades_evenly_between_its_ends():
    row = ink(lambda canvas: canvas.stroke([(0, 60.5), (200, 60.5)], Pen(WHITE, 1), (1, 0)))[:, 60]
    assert np.allclose(row, 1 - (np.arange(200) + 0.5) / 200, atol=0.01)


def test_a_line_from_far_away_lands_on_the_right_pixels():
    painted = ink(lambda canvas: canvas.stroke([(-1e12, -1e12), (1e12, 1e12)], Pen(WHITE, 1)))
    assert np.array_equal(painted.argmax(axis=0), np.arange(120))


def test_a_line_is_broken_at_nan():
    line = [(0, 60.5), (50, 60.5), (math.nan, math.nan), (150, 60.5), (200, 60.5)]
    row = ink(lambda canvas: canvas.stroke(line, Pen(WHITE, 1)))[:, 60]
    assert row.tolist() == [1] * 50 + [0] * 100 + [1] * 50


@pytest.mark.parametrize("winding", [1, -1])
def test_a_polygon_covers_its_area(winding):
    triangle = [(20.2, 10.7), (170.2, 10.7), (60, 100.7)][::winding]
    total = ink(lambda canvas: canvas.polygon(triangle, WHITE)).sum()
    assert total == pytest.approx(150 * 90 / 2, rel=0.005)


def test_a_tilted_shell_covers_the_area_of_its_ellipses():
    axes = np.array([[0.8, 0.3], [-0.6, 0.4]])  # determinant 0.5
    total = ink(lambda canvas: canvas.shell((100, 60), axes, 40, 90, WHITE, 1)).sum()
    assert total == pytest.approx(0.5 * math.pi * (90**2 - 40**2), rel=0.005)


anything = st.floats() | st.floats(-300, 300)


@given(st.lists(st.tuples(anything, anything), min_size=3, max_size=5), anything)
def test_no_coordinates_paint_outside_the_surface(points, radius):
    memory = np.zeros((3, SIZE[1], SIZE[0], 4), np.uint8)
    canvas = Canvas(pygame.image.frombuffer(memory[1], SIZE, "BGRA"))
    canvas.stroke(points, Pen(WHITE, 3, dash=9, halo=0.3))
    canvas.polygon(points, WHITE)
    canvas.glow(points[0], radius, WHITE)
    canvas.shell(points[0], np.eye(2), radius / 2, radius, WHITE, 1)
    assert not memory[0].any() and not memory[2].any()
