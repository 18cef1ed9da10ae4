import json
import math

import jsonschema
import pytest

from game.files import jsonc
from game.level import Burn, load_level
from game.level.ideal import ideal_delta_v
from game.pilot.plan import fly_plan
from scripts.mutate_levels import mutated, originals
from tests.level.documents import document, problems
from tests.support import run, run_json


def test_check_prints_a_table_of_a_good_file():
    result = run("check", "earth-moon")
    assert result.exit_code == 0
    assert "Moon Earth 1737.4 km 27.285 d 66183 km" in " ".join(result.stdout.split())


def test_check_gives_positions_at_a_time_and_null_for_infinity():
    before, after = (run_json("check", "earth-moon", "--at", at) for at in ("0", "13.6423 d"))
    earth, moon = after["bodies"]
    assert (after["ok"], earth["period"], earth["soi"]) == (True, None, None)
    assert math.dist(moon["position"], before["bodies"][1]["position"]) == pytest.approx(768_800e3)


def test_check_fails_for_errors_but_not_for_warnings(tmp_path):
    odd, bad = tmp_path / "odd.json", tmp_path / "bad.json"
    odd.write_text(json.dumps(document(ship__orbit__inclination=1.5708)))
    bad.write_text(json.dumps(document(title=None)))
    assert [run("check", *files).exit_code for files in ([odd], [bad], [bad, odd])] == [0, 1, 1]
    assert "odd.json: ok, 1 warning" in run("check", bad, odd).stdout
    report = run_json("check", bad)
    assert (report["ok"], report["problems"][0]["path"], report["bodies"]) == (False, "title", [])


def test_check_names_a_missing_file_and_suggests_a_bundled_name():
    assert "no such file" in run_json("check", "absent.json")["problems"][0]["message"]
    assert 'Did you mean "kepler-16"?' in run("check", "kepler16").stdout


@pytest.mark.parametrize(
    "arguments", [[], ["sol", "sol", "--json"], ["sol", "--at", "soon"], ["sol", "--at", "1e40"]]
)
def test_wrong_usage_of_check_exits_with_two(arguments):
    assert run("check", *arguments).exit_code == 2


def test_a_new_level_is_clean_and_is_won_by_one_burn_at_its_window(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "first-trip").exit_code == 0
    level = load_level("first-trip.json")
    world = level.world()
    fly_plan(world, [Burn(500, ideal_delta_v(level))], until=1e5, warp=100)
    assert (level.title, level.warnings, world.mission.outcome) == ("First trip", (), "won")


def test_new_overwrites_nothing_and_says_when_it_cannot_write(tmp_path):
    mine = tmp_path / "mine.json"
    mine.write_text("work")
    assert (run("new", mine).exit_code, mine.read_text()) == (1, "work")
    assert "Cannot write" in run("new", mine / "inside").stderr


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_the_schema_describes_every_key(validator):
    for model in validator.schema["$defs"].values():
        assert all(key["description"] for key in model["properties"].values())


def test_the_schema_takes_whatever_the_loader_takes(validator):
    documents = originals()
    for source in documents[:12]:
        validator.validate(source)
    validator.validate({"format": 1, "burns": [{"at": 0, "prograde": "2 km/s"}]})
    for seed in range(60):
        source = mutated([documents[0], document()], seed)
        loads = all(problem.severity == "warning" for problem in problems(source))
        if loads and "null" not in jsonc.dumps(source):
            validator.validate(source)


@pytest.mark.parametrize(
    "changes",
    [
        {"titel": "x"},
        {"format": 2},
        {"ship": None},
        {"warp": 0},
        {"moon__radius": -1},
        {"moon__orbit__axis": 1},
        {"moon__appearance": {"kind": "cheese"}},
        {"objectives": [{"type": "reach"}]},
    ],
)
def test_the_schema_refuses_the_keys_and_values_that_the_loader_does(validator, changes):
    assert problems(document(**changes))[0].severity == "error"
    assert not validator.is_valid(document(**changes))
