import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import Elements
from game.render.draw.conics import ConicOutline
from game.render.draw.projection import Projection

SIZE = (1920, 1080)
MIDDLE = np.array(SIZE) / 2


def miss(points, target):
    """The distance from a pixel to a polyline."""
    start, along = points[:-1] - target, np.diff(points, axis=0)
    share = -(start * along).sum(axis=1) / np.maximum((along * along).sum(axis=1), 1e-300)
    return np.hypot(*(start + along * np.clip(share, 0, 1)[:, None]).T).min()


def traced_about(elements, zoom, tilt=0.0):
    """The whole conic, with the body on it at the middle of the screen."""
    body = np.array(elements.state(1.0).position)
    conic = ConicOutline.of(elements)
    end = conic.anomaly_at(math.inf if conic.closed else 50 * np.linalg.norm(body))
    return conic.trace(Projection(SIZE, zoom, 0.4, tilt), -body, -end, end)[0]


@pytest.mark.parametrize("anomaly", np.linspace(0.01, 6.2, 9))
def test_earths_orbit_line_meets_earth_at_a_kilometre_a_pixel(anomaly):
    earth = Elements(149_598_023, 0.0167, 0, 0, 1.8, anomaly)
    assert miss(traced_about(earth, zoom=1.0), MIDDLE) < 0.25


@given(
    st.sampled_from([0, 0.3, 0.967, 1 - 1e-9, 1, 1 + 1e-9, 1.5, 20]),
    st.floats(-1.5, 1.5),
    st.floats(0, math.pi),
    st.floats(0, 1.45),
    st.floats(1, 13),
)
def test_every_conic_meets_its_body_at_any_zoom_with_few_points(e, anomaly, lean, tilt, decades):
    elements = Elements(1 if e == 1 else 1 / (1 - e), e, lean, 2.0, 0.7, anomaly)
    points = traced_about(elements, 10**decades, tilt)
    assert miss(points, MIDDLE) < 0.25
    assert len(points) < 500


def test_the_whole_of_an_ellipse_is_within_a_pixel():
    points, _ = ConicOutline.of(Elements(500, 0.8)).trace(
        Projection(SIZE, 1), (0, 0, 0), 0, math.tau
    )
    for angle in np.linspace(0, math.tau, 300):
        true = MIDDLE + np.array([500 * math.cos(angle) - 400, 300 * math.sin(angle)])
        assert miss(points, true) < 0.25


@given(st.sampled_from([0.1, 0.9, 1, 3]), st.floats(0.05, 1.8))
def test_a_place_on_a_conic_is_found_by_position_and_by_distance(e, anomaly):
    elements = Elements(1 if e == 1 else 1 / (1 - e), e, 0.3, 1.0, 2.0, anomaly)
    conic, position = ConicOutline.of(elements), elements.state(1.0).position
    assert conic.position(conic.anomaly(position)) == pytest.approx(position, abs=1e-9)
    found = conic.anomaly_at(np.linalg.norm(position))
    assert conic.position(found) == pytest.approx(position, abs=1e-9)


@given(st.sampled_from([0, 1e-7, 0.1, 0.9, 1 + 1e-8, 3]), st.floats(0.05, 1.8), st.floats(0, 3))
def test_the_conic_through_a_state_is_that_of_its_elements(e, anomaly, lean):
    elements = Elements(1 / (1 - e), e, lean, 1.0, 2.0, anomaly)
    state, known = elements.state(2.0), ConicOutline.of(elements)
    found = ConicOutline.through(state, 2.0)
    for further in (0, 0.5):
        on_it = found.position(found.anomaly(state.position) + further * found.closed)
        expected = known.position(known.anomaly(state.position) + further * known.closed)
        assert on_it == pytest.approx(expected, abs=1e-6)
