"""What release 0685e61 gave, and every later one must give. Its own code wrote the files."""

import importlib
import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from game.level import load_level
from game.modes import courier, daily
from game.runs.identity import level_hash
from game.runs.recorder import record
from game.runs.records import Records, key_of
from game.runs.replay import read_replay
from game.runs.saves import read_save
from game.runs.verify import verify

RELEASE = Path(__file__).with_name("0685e61")
HASHES = json.loads((RELEASE / "hashes.json").read_text(encoding="utf-8"))
MODES = ["mission", "marathon", "courier", "daily", "free-flight"]
IMPORTS = {
    "game.app.scene": "Scene",
    "game.level": "load_level",
    "game.orbit": "Elements Simulation State elements_of hohmann propagate rk4 sol",
    "game.render.widgets": "Ui",
    "game.runs.recorder": "record",
    "game.runs.replay": "read_replay write_replay",
    "game.runs.verify": "verify",
    "game.sim": "Body Kepler Settings Ship Thrust Transform World around orbit_system",
    "game.sim.command": "FULL Command",
}


@pytest.mark.parametrize(("name", "pinned"), (HASHES["levels"] | HASHES["systems"]).items())
def test_a_bundled_level_keeps_its_hash(name, pinned):
    assert level_hash(load_level(name).document) == pinned


@pytest.mark.parametrize(("day", "pinned"), HASHES["daily"].items())
def test_a_date_keeps_its_daily(day, pinned):
    assert level_hash(daily.daily_level(daily.prove(date.fromisoformat(day))).document) == pinned


@pytest.mark.parametrize(("route", "pinned"), HASHES["courier"].items())
def test_a_courier_route_keeps_its_hash(route, pinned):
    assert courier.CLASSIC.hash(int(route)) == pinned


@pytest.mark.parametrize(
    "path",
    sorted(RELEASE.rglob("*.replay")),
    ids=lambda path: path.stem,
)
def test_a_replay_is_flown_to_the_same_bits(path):
    replay = read_replay(path)
    assert verify(replay).reason is None
    assert record(replay.load_level(), replay.held).checkpoints == replay.checkpoints


@pytest.mark.parametrize("mode", MODES)
def test_a_record_file_lists_its_run(mode, saves):
    replay, stored = read_replay(RELEASE / f"{mode}.replay"), RELEASE / f"{mode}.record.json"
    level, (listed,) = replay.load_level(), json.loads(stored.read_bytes())["runs"]
    for source, place in (
        (stored, saves / "records" / f"{key_of(level)}.json"),
        (RELEASE / f"{mode}.replay", saves / "replays" / listed["file"]),
    ):
        place.parent.mkdir(parents=True)
        shutil.copy(source, place)
    (run,) = Records(pytest.fail).book(level).history.runs
    assert (run.result, run.marathon) == (replay.result, replay.marathon)


@pytest.mark.parametrize("mode", MODES)
def test_a_save_goes_on_to_the_end_of_its_replay(mode):
    save, replay = read_save(RELEASE / f"{mode}.save"), read_replay(RELEASE / f"{mode}.replay")
    recorder, flown = save.resumed(save.run.load_level()), save.run.result.ticks
    for command, ticks in replay.held:
        recorder.fly(command, ticks - flown)
        flown = max(flown - ticks, 0)
    resumed = recorder.replay()
    assert (resumed.result, resumed.checkpoints) == (replay.result, replay.checkpoints)


@pytest.mark.parametrize(("module", "names"), IMPORTS.items())
def test_what_the_manual_imported_can_be_imported(module, names):
    assert set(names.split()) <= set(dir(importlib.import_module(module)))
