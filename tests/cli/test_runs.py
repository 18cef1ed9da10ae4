import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from game.runs.replay import read_replay, write_replay
from tests.runs.flights import HOHMANN, edited, hohmann, played, transfer
from tests.support import run, run_json


@pytest.fixture
def level(tmp_path):
    (path := tmp_path / "up-one.json").write_text(json.dumps(HOHMANN))
    return path


@pytest.fixture
def replay(tmp_path):
    write_replay(path := tmp_path / "run.replay", played())
    return path


@pytest.mark.parametrize(("until", "outcome"), [(9, "won"), (3, "flying"), (0, "flying")])
def test_a_recorded_plan_verifies_with_all_that_fly_reported(level, tmp_path, until, outcome):
    burns = [{"at": 0, "prograde": 0.1547}, {"at": 5.771, "prograde": 0.1298}]
    (plan := tmp_path / "plan.json").write_text(json.dumps({"format": 1, "burns": burns}))
    file = tmp_path / "flown.replay"
    flown = run_json("fly", level, "--plan", plan, "--until", until, "--warp", 7, "--record", file)
    verified = run_json("verify", file)
    assert (flown["outcome"], verified["ok"], verified["pilot"]) == (outcome, True, "machine")
    assert flown.items() <= verified.items()


def test_a_flight_too_long_to_verify_is_not_recorded(level, tmp_path):
    result = run("fly", level, "--until", 6000, "--record", file := tmp_path / "long.replay")
    assert (result.exit_code, file.exists()) == (1, False)
    assert "higher warp" in result.stderr


def test_a_gif_is_the_chosen_part_of_the_run_at_the_chosen_speed(replay, tmp_path):
    clip = ("--start", 1, "--end", 5, "--speed", 20, "--size", "320x180")
    run("watch", replay, "--gif", gif := tmp_path / "run.gif", *clip)
    with Image.open(gif) as film:
        assert (film.size, film.n_frames) == ((320, 180), 4 * 25 // 20 + 1)
        first = film.convert("RGB").tobytes()
        film.seek(5)
        assert film.convert("RGB").tobytes() != first


def test_a_gif_of_an_edited_replay_comes_with_a_warning(replay, tmp_path):
    replay.write_text(edited(read_replay(replay), lambda data: data["commands"][0].pop()))
    clip = ("--start", 2, "--end", 2, "--size", "64x64")
    assert "does not verify" in run("watch", replay, "--gif", tmp_path / "a.gif", *clip).stderr


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (("--start", 99), 2),
        (("--start", "nan"), 2),
        (("--end", "nan"), 2),
        (("--speed", "nan"), 2),
        (("--speed", 0.01), 1),
    ],
)
def test_a_clip_that_cannot_be_made_writes_nothing(replay, tmp_path, words, status):
    result = run("watch", replay, "--gif", gif := tmp_path / "run.gif", *words)
    assert (result.exit_code, gif.exists()) == (status, False)


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")
def test_a_video_has_sixty_frames_a_second_and_the_engine_is_heard(replay, tmp_path):
    clip = ("--end", 1.5, "--size", "160x90")
    run("watch", replay, "--video", video := tmp_path / "-a b:c.mp4", *clip)
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", video]
    picture, sound = json.loads(subprocess.check_output(probe))["streams"]
    assert (picture["r_frame_rate"], picture["nb_frames"]) == ("60/1", "91")
    assert float(sound["duration"]) == pytest.approx(1.5, abs=0.05)
    decode = ["ffmpeg", "-v", "error", "-i", video, "-f", "f32le", "-"]
    wave = np.frombuffer(subprocess.check_output(decode), np.float32)
    assert wave[8000:20000].std() > 3 * wave[-12000:].std()  # The first burn lasts 0.52 s.


def test_without_ffmpeg_a_message_says_what_to_install(replay, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    result = run("watch", replay, "--video", video := tmp_path / "run.mp4")
    assert (result.exit_code, "twoburn[video]" in result.stderr, video.exists()) == (1, True, False)


def test_compare_gives_what_one_run_lost_to_another(replay, tmp_path):
    write_replay(slow := tmp_path / "slow.replay", played(transfer(wait=60, second_burn=27)))
    first, second = run_json("compare", slow, replay, "-o", tmp_path / "both.png")["sections"]
    assert (first["coasting"], second["burning"]) == (60, 1)
    assert second["delta_v"] == pytest.approx(0.005)
    assert Image.open(tmp_path / "both.png").format == "PNG"
    assert "1.02 s lost" in run("compare", slow, replay).stdout


def test_compare_refuses_runs_of_two_levels_and_runs_that_do_not_verify(replay, tmp_path):
    write_replay(other := tmp_path / "other.replay", played(level=hohmann(max_warp=49)))
    assert "different levels" in run("compare", replay, other).stderr
    other.write_text(edited(read_replay(replay), lambda data: data["result"].update(ticks=5)))
    assert "other.replay: The result was edited" in run("compare", replay, other).stderr
