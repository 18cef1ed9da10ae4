import copy
import json
import re

import pytest

from game.level import load_level
from tests.support import run, run_json, shared


@pytest.fixture
def plan(tmp_path):
    def write(*burns):
        path = tmp_path / "plan.json"
        path.write_text(json.dumps({"format": 1, "burns": burns}))
        return path

    return write


def test_the_contracts_geostationary_plan_wins_the_same_at_any_warp():
    level, burns = shared("examples/geostationary.json"), shared("examples/geostationary.plan.json")
    reports = [run_json("fly", level, "--plan", burns, "--warp", w) for w in (1, 77, 1_000_000)]
    assert [report.pop("ticks") for report in reports] == [19074, 442, 197]
    assert reports[0] == reports[1] == reports[2]
    assert reports[0]["outcome"] == "won"
    assert reports[0]["delta_v"] == pytest.approx(3893)
    assert [round(reports[0][key] / 1e3) for key in ("periapsis", "apoapsis")] == [42101, 42164]


def test_a_burn_starts_on_its_base_tick_and_spends_just_its_delta_v(plan):
    burns = plan({"at": 10.2, "prograde": 3, "radial": -4, "normal": 12})
    assert run_json("fly", "two-burns", "--plan", burns, "--until", 11)["delta_v"] == 0
    assert run_json("fly", "two-burns", "--plan", burns, "--until", 13)["delta_v"] == pytest.approx(
        6
    )
    report = run_json("fly", "two-burns", "--plan", burns)
    assert (report["time"], report["delta_v"]) == (17, pytest.approx(13, abs=1e-4))


def test_an_open_orbit_has_a_null_apoapsis(plan):
    report = run_json("fly", "geostationary", "--plan", plan({"at": 0, "prograde": 1e9}))
    assert (report["outcome"], report["apoapsis"]) == ("out_of_fuel", None)


@pytest.mark.parametrize("until", ["soon", "-5", "3 km", "nan"])
def test_a_bad_time_is_wrong_usage(until):
    result = run("fly", "two-burns", "--until", until)
    assert result.exit_code == 2
    assert "--until" in result.stderr


def test_a_broken_level_is_explained(tmp_path):
    (tmp_path / "broken.json").write_text('{"format": 1,\n "title": }')
    result = run("fly", tmp_path / "broken.json")
    assert result.exit_code == 1
    assert "broken.json:2:" in result.stderr


def test_the_parts_of_a_group_are_reported_under_its_number(tmp_path):
    level = copy.deepcopy(load_level("two-burns").document)
    met_at_once = {"type": "reach", "body": level["ship"]["orbit"]["around"], "within": "90000 km"}
    level["objectives"] = [{"type": "all", "of": [met_at_once] * 2}, met_at_once]
    (path := tmp_path / "group.json").write_text(json.dumps(level))
    said = re.findall(r"(?:part of )?objective \d", run("fly", path).stdout)
    assert said == ["part of objective 1", "part of objective 1", "objective 2"]
