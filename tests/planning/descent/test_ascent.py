import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit.vectors import dot
from game.planning.descent.ascent import hop_speed, launch_pole


@given(st.floats(-1.2, 1.2), st.floats(0, math.pi))
def test_a_launch_reaches_any_inclination_that_its_latitude_allows(latitude, inclination):
    site = (math.cos(latitude), 0.0, math.sin(latitude))
    pole = launch_pole(site, inclination)
    nearest = min(max(inclination, abs(latitude)), math.pi - abs(latitude))
    assert dot(pole, site) == pytest.approx(0, abs=1e-9)
    assert pole[2] == pytest.approx(math.cos(nearest), abs=1e-9)


@given(st.floats(0.01, 3.0))
def test_a_hop_comes_down_at_its_arc(arc):
    # The free-flight range equation of Bate, Mueller and White, with Q = v² R / mu.
    q, cosine = hop_speed(1.0, 1.0, arc) ** 2, math.cos((math.pi - arc) / 4)
    half = (1 - q * cosine**2) / math.sqrt(1 + q * (q - 2) * cosine**2)
    assert 2 * math.acos(half) == pytest.approx(arc, rel=1e-6)
