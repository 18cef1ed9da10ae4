"""Levels that once were passed, misjudged or crashed on."""

from pathlib import Path

import pytest

from game.level import check_level
from game.runs.playback import Playback
from game.runs.replay import read_replay
from tests.level.documents import MOON, document, problems
from tests.support import run_json

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize(
    ("name", "severity", "path", "words"),
    [
        ("epoch", "warning", "extras.bodies[0].orbit", 'Add "epoch": 2700'),
        ("medals", "warning", "medals.delta_v.bronze", "No flight can earn this"),
        ("ion-short", "warning", "time_limit", "only 1728 m/s"),
        ("tolerance-1e17", "error", "objectives[0].tolerance", "Narrow it"),
        ("route-huge", "error", "route[0]", "Check its units"),
        ("huge-G", "error", "system.bodies[0].mass", "limits"),
        ("tiny-G", "error", "system.bodies[0].mass", "limits"),
    ],
)
def test_check_names_the_place_and_the_cure(name, severity, path, words):
    found = {problem.path: problem for problem in check_level(CASES / f"{name}.json").problems}
    assert found[path].severity == severity
    assert words in found[path].message


def test_two_planets_in_one_place_are_warned_of():
    (problem,) = problems(document(extras={"bodies": [MOON | {"name": "Twin"}]}))
    assert '"Twin" starts inside "Moon"' in problem.message


def test_an_orbit_with_its_periapsis_underground_is_not_met_and_its_old_win_still_plays():
    level, plan = CASES / "band-underground.json", CASES / "band-underground.plan.json"
    flown = run_json("fly", level, "--plan", plan)
    assert (flown["outcome"], flown["periapsis"] < 6371e3) == ("flying", True)
    playback = Playback(read_replay(CASES / "band-underground.replay"))
    playback.seek(playback.length)
    assert playback.world.ticks >= playback.replay.result.ticks == 47
