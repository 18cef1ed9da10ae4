"""Space and the warp keys, in the real loop."""

import json
import math

import pytest

from game.app.runs.recording import recording_of
from game.runs.verify import verify
from tests.app.conftest import HOP


@pytest.fixture
def climb(tmp_path):
    """A level that starts just past Pe, with a chosen time scale and top warp."""

    def write(time_scale, max_warp):
        orbit = {"around": "Rock", "periapsis": 1, "apoapsis": 3, "mean_anomaly": 10}
        ship = HOP["ship"] | {"orbit": orbit, "acceleration": 0.2 / time_scale}
        path = tmp_path / "climb.json"
        path.write_text(
            json.dumps(HOP | {"ship": ship, "time_scale": time_scale, "max_warp": max_warp})
        )
        return path

    return write


TO_APOAPSIS = math.radians(170) * math.sqrt(2**3)


@pytest.mark.parametrize(("time_scale", "top"), [(1, 2), (0.01, 20), (0.002, 1), (1e-4, 10**6)])
def test_space_takes_under_two_seconds_and_the_timer_pays_for_top_warp(
    start, climb, time_scale, top
):
    player = start(climb(time_scale, top))
    flight = player.scene
    player.tap("SPACE")
    frames = 0
    while flight.cockpit.warp.skipping:
        player.wait(1)
        frames += 1
    assert frames < 90
    assert 0.9 <= (TO_APOAPSIS - flight.world.time) / time_scale <= 3  # seconds to react, at 1x
    assert 0 <= flight.world.ticks - flight.world.base_ticks / top < 45
    assert flight.world.settings.warp == 1


def test_a_run_with_skips_verifies_as_one_that_keys_could_fly(start, climb):
    player = start(climb(0.01, 20))
    flight = player.scene
    player.tap("SPACE")
    player.wait(80)
    player.hold("S")
    player.wait_for("Out of fuel")
    verdict = verify(recording_of(flight).finished[1])
    assert verdict.playable


def test_a_burn_ends_a_skip_at_once(start, climb):
    player = start(climb(0.01, 20))
    player.tap("SPACE")
    player.wait(5)
    player.hold("W")
    player.wait(1)
    before = player.scene.world.ticks
    player.wait(10)
    assert player.scene.world.ticks == before + 10


def test_top_warp_can_be_chosen_before_the_timer_starts(start, climb):
    player = start(climb(0.01, 20))
    player.tap("0")
    player.wait(5)
    assert player.scene.world.ticks == 0
    assert "20×" in player.look()
    player.tap("RETURN")
    player.wait(1)
    assert player.scene.world.base_ticks == 20


def test_a_press_too_many_does_not_skip_the_window(start):
    player = start("moonshot")
    for _ in range(2):
        player.tap("SPACE")
        player.wait(40)
    assert player.scene.cockpit.cue.countdown < 60
