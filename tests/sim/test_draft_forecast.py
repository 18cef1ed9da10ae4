"""In a burn the window draws a quicker forecast than the one that is flown."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.level import load_level
from game.runs.medals import replay_of
from game.runs.playback import Playback
from game.sim.physics import ephemeris
from game.sim.readout import read

# The last three return to a planet much later, where even a far moon's place matters.
MISSIONS = ["moonshot", "apollo", "grand-tour", "air-brake", "halo", "evening-star", "royal-visit"]


@pytest.mark.parametrize("name", MISSIONS)
def test_a_draft_has_the_exact_markers_to_a_fraction_of_a_pixel(name):
    replay = replay_of(load_level(name), "proof")
    playback, compared = Playback(replay), 0
    for tick in range(0, playback.length, 15):
        playback.seek(tick)
        exact = read(playback.world)
        # There the exact forecast can run out of work, and the draft then sees further.
        cut_short = name == "royal-visit" and any(leg.unfinished for leg in exact.forecast.legs)
        if any(exact.thrust) and not cut_short:
            draft = read(playback.world, draft=True).forecast.markers
            for ours, theirs in zip(draft, exact.forecast.markers, strict=True):
                assert (ours.kind, ours.body) == (theirs.kind, theirs.body)
                distance = np.linalg.norm(theirs.position)
                assert np.linalg.norm(ours.position) == pytest.approx(distance, rel=1e-3)
                compared += 1
    assert compared > 5


@given(st.floats(0, 0.06), st.floats(-math.pi, math.pi))
def test_a_far_moon_is_drafted_within_e_squared_of_its_place(e, eccentric_anomaly):
    rail = np.zeros(ephemeris.COLUMNS)
    rail[[ephemeris.RAIL, ephemeris.ECCENTRICITY]] = ephemeris.ELLIPSE, e
    rail[[ephemeris.MOTION, ephemeris.SHARE, ephemeris.MAJOR]] = 1
    rail[ephemeris.MINOR + 1] = minor = math.sqrt(1 - e * e)
    cos, sin = math.cos(eccentric_anomaly), math.sin(eccentric_anomaly)
    rough = ephemeris.rough_offset(rail, eccentric_anomaly - e * sin)  # Kepler's equation
    assert math.dist(rough, (cos - e, minor * sin, 0)) <= e**2 + 1e-12
