"""`windows`, and the markers and countdowns that `fly` reports."""

import json
import math

import pygame
import pytest

from tests.pilot.test_guide import CASES
from tests.pilot.test_solver import around_rock, toy
from tests.support import run, run_json


def flown(level, tmp_path):
    """What `windows` prints, and `fly` just after its burn."""
    window = run_json("windows", level)
    (plan := tmp_path / "plan.json").write_text(json.dumps({"burns": window["burns"]}))
    return window, run_json("fly", level, "--plan", plan)


@pytest.mark.parametrize(
    ("name", "best_known"),
    [
        ("window-misses", 2149),
        ("window-no-burn", 1739),
        ("marker-fast-station", 2414),
        ("marker-hyperbolic", math.inf),
    ],
)
def test_the_burn_meets_a_station_and_the_marker_is_at_that_meeting(name, best_known, tmp_path):
    window, after = flown(CASES / f"{name}.json", tmp_path)
    assert after["closest"]["distance"] < 100e3
    assert after["closest"]["time"] == pytest.approx(window["arrival"], abs=60)
    assert window["delta_v"] < 1.03 * best_known


def test_a_tilted_parking_orbit_waits_for_the_moon_to_reach_its_plane(tmp_path):
    window, after = flown(CASES / "window-tilted.json", tmp_path)
    assert window["delta_v"] == pytest.approx(3906, rel=0.015)
    assert after["closest"]["distance"] == pytest.approx(1737e3 + 300e3, rel=0.02)


def test_a_station_on_the_same_orbit_is_met_after_several_laps(tmp_path):
    """Three laps that each gain 30 degrees take two burns of 0.0304."""
    dock = {"name": "Dock", "radius": 0, "orbit": around_rock(1, true_anomaly=90)}
    goal = {"type": "rendezvous", "body": "Dock", "within": 0.01, "speed": 0.001}
    (level := tmp_path / "phasing.json").write_text(json.dumps(toy(goal, bodies=[dock], fuel=0.07)))
    window, after = flown(level, tmp_path)
    assert window["delta_v"] < 0.0615
    assert after["closest"]["time"] == pytest.approx(window["arrival"], abs=0.01)
    assert after["closest"]["distance"] < 0.01


@pytest.mark.parametrize("name", ["royal-visit", "changing-suns"])
def test_the_cheapest_cell_gives_a_burn_among_heavy_bodies(name, tmp_path):
    window, after = flown(name, tmp_path)
    assert after["closest"]["time"] == pytest.approx(window["arrival"], rel=0.02)


def test_the_plot_is_written_for_any_body_and_a_wrong_name_gets_a_suggestion(tmp_path):
    picture = tmp_path / "plot.png"
    result = run("windows", "earth-moon", "--target", "moon", "-o", picture)
    assert "Arrives at Moon" in result.stdout
    assert pygame.image.load(picture).size == (1600, 900)
    assert 'Did you mean "Moon"' in run("windows", "earth-moon", "--target", "Mon").stderr
    assert "--target" in run("windows", "two-burns").stderr


def test_an_apoapsis_beyond_the_sphere_has_no_countdown():
    report = run_json("fly", CASES / "hud-beyond-sphere.json")
    assert (report["to_apoapsis"], report["to_periapsis"], report["closest"]) == (None, None, None)


def test_the_countdowns_of_an_ellipse_are_keplers(tmp_path):
    start = {"around": "Rock", "periapsis": 1, "apoapsis": 3}
    (level := tmp_path / "ellipse.json").write_text(json.dumps(toy(start=start)))
    report, lap = run_json("fly", level, "--until", "1"), math.tau * 2**1.5
    assert (report["to_apoapsis"], report["to_periapsis"]) == pytest.approx((lap / 2 - 1, lap - 1))
