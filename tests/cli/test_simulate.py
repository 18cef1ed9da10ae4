import json
import math
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from game.gif import GifWriter
from tests.support import ROOT, run, run_json

SUN = {"name": "Sun", "mass": 1, "position": [0, 0], "velocity": [0, 0], "color": "#ff0000"}
PLANET = {"name": "Planet", "mass": 0, "position": [1, 0], "velocity": [0, 1], "color": "#00ff00"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def file_of(folder):
    def write(*bodies, **keys):
        (folder / "mine.json").write_text(json.dumps({"G": 1, "bodies": bodies, **keys}))
        return "mine.json"

    return write


def test_it_writes_the_frames_asked_for_where_the_name_says(folder):
    result = run_json("simulate", "jupiterMoons", 25, "1 min", 300, 10)
    assert (result["steps"], result["frames"]) == (25, 3)
    assert folder / result["gif"] == folder / "output" / "jupiterMoons.gif"
    with Image.open(result["gif"]) as gif:
        assert (gif.size, gif.n_frames) == ((300, 300), 3)
    assert result["bodies"][1]["name"] == "Io"
    assert result["bodies"][1]["position"][1] == pytest.approx(-17320 * 1500, rel=1e-3)


def test_with_no_display_standard_output_is_the_json_alone():
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("PYGAME", "SDL", "DISPLAY"))}
    words = [sys.executable, ROOT / "main.py", "simulate", "moth", "0", "1", "300", "1"]
    output = subprocess.run([*words, "--json"], env=plain, capture_output=True, check=True).stdout
    assert json.loads(output)["frames"] == 1


def test_the_picture_shows_the_body_and_the_trail_behind_it(file_of):
    result = run_json("simulate", file_of(SUN, PLANET, width=2.5), 1000, math.pi / 1000, 200, 500)
    assert result["bodies"][1]["position"] == pytest.approx([-1, 0, 0], abs=1e-12)
    with Image.open(result["gif"]) as gif:
        gif.seek(2)
        picture = np.asarray(gif.convert("RGB")).astype(int)
    green = picture[..., 1] - picture[..., 0]
    assert green[100, 20] > 200  # the planet
    assert green[18:23, 100].max() > 50  # its trail, over the top
    assert green[150:, :].max() < 10  # where it has not been
    assert green[100, 100] < -150  # the sun


def test_how_it_is_drawn_changes_no_bit_of_the_motion():
    first = run_json("simulate", "butterfly", 50_000, 0.0001, 16, 50_000)
    second = run_json("simulate", "butterfly", 50_000, 0.0001, 100, 7001)
    assert first["bodies"] == second["bodies"]
    assert first["energy_error"] < 1e-9
    assert first["warnings"] == []


def test_a_fixed_step_that_misses_a_close_pass_is_warned_of():
    result = run("simulate", "butterfly", 3000, 0.001, 64, 3000, "--leapfrog")
    assert result.exit_code == 0
    assert "energy error is large" in result.stderr


def rails(name, mass, distance, phase=0):
    orbit = {"around": "Sun", "semi_major_axis": distance, "true_anomaly": phase}
    return {"name": name, "mass": mass, "radius": 0.001, "orbit": orbit}


def test_a_star_system_shows_whether_it_is_stable(file_of):
    sun = {"name": "Sun", "mass": 1, "radius": 0.01}
    calm = run("simulate", file_of(sun, rails("A", 1e-6, 1), rails("B", 1e-6, 2)), 99, 1, 64, 99)
    assert "Every orbit has kept" in calm.stdout
    crowded = file_of(sun, rails("A", 0.05, 1), rails("B", 1e-6, 1.25, 30))
    (warning,) = run_json("simulate", crowded, 99, 1, 64, 99)["warnings"]
    assert "B" in warning


def test_a_star_system_starts_as_its_rails_do(file_of):
    system = file_of({"name": "Sun", "mass": 3, "radius": 0.01}, rails("A", 1, 1))
    sun, planet = run_json("simulate", system, 100, math.pi / 200, 64, 100)["bodies"]
    apart = np.subtract(planet["position"], sun["position"])
    assert apart == pytest.approx([-1, 0, 0], abs=1e-12)


def test_a_bundled_system_runs_by_name():
    result = run_json("simulate", "sol", 10, "1 h", 64, 5)
    assert "Earth" in [body["name"] for body in result["bodies"]]
    assert result["energy_error"] < 1e-12


@pytest.mark.parametrize("bodies", [[SUN], [{**SUN, "mass": 0}, PLANET], [{**SUN, "dust": True}]])
def test_a_scenario_with_no_energy_reports_no_error(file_of, bodies):
    assert run_json("simulate", file_of(*bodies), 3, 1, 64, 1)["energy_error"] == 0


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((-5, 1, 64, 1), "STEPS"),
        (("many", 1, 64, 1), "STEPS"),
        ((5, 0, 64, 1), "DT"),
        ((5, -1, 64, 1), "DT"),
        ((5, "nan", 64, 1), "DT"),
        ((5, "1 d", 64, 1), "DT"),
        ((5, 1, 100_000, 1), "WIDTH"),
        ((5, 1, 64, 0), "EVERY"),
        ((10**9, 1, 64, 1), "EVERY"),
        ((5, 1, 64, 1, "-o", "notes.txt"), "--output"),
    ],
)
def test_a_bad_argument_is_named(folder, arguments, named):
    result = run("simulate", "moth", *arguments)
    assert result.exit_code == 2
    assert named in result.stderr.splitlines()[-1]
    assert not list(folder.iterdir())


def test_a_misspelt_scenario_gets_a_suggestion():
    result = run("simulate", "figure8", 5, 1, 64, 1)
    assert result.exit_code == 1
    assert 'Did you mean "figureEight"' in result.stderr


@pytest.mark.parametrize(("velocity", "dt"), [([0, 0], 1), ([0, 1], 1e12)])
def test_a_collision_or_an_endless_step_names_the_bodies(folder, file_of, velocity, dt):
    result = run("simulate", file_of(SUN, {**PLANET, "velocity": velocity}), 5, dt, 64, 1)
    assert result.exit_code == 1
    assert "Sun and Planet" in result.stderr
    assert not list(folder.glob("output/*"))


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_file(folder, monkeypatch, interruption):
    add = GifWriter.add
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def add_then_interrupt(gif, picture):
        add(gif, picture)
        signal.getsignal(interruption)(interruption, None)

    monkeypatch.setattr(GifWriter, "add", add_then_interrupt)
    assert run("simulate", "moth", 5, 0.01, 64, 1).exit_code == 1
    assert not list((folder / "output").iterdir())
