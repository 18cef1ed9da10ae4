import json
from pathlib import Path

import pytest

from game.level import catalogue
from game.runs.marathons.course import campaign
from tests.runs.flights import by_keys, crash, marathon_of, played
from tests.support import run, run_json


@pytest.fixture(scope="module")
def text():
    return marathon_of([[by_keys()], [crash(), by_keys(wait=5)]])


def test_a_marathon_verifies_whole_with_a_table_of_its_levels(text, tmp_path):
    (path := tmp_path / "a.marathon").write_bytes(text)
    win, lost = played(by_keys()).result.ticks, played(crash()).result.ticks
    report = run_json("verify", path)
    assert (report["ok"], report["ticks"]) == (True, 2 * win + 5 + lost)
    rows = [(row["attempts"], row["ticks"]) for row in report["marathon"]]
    assert rows == [(1, win), (2, lost + win + 5)]
    assert report["category"] == "tool"  # The crash's warp jumps.
    assert "Tries" in run("verify", path).stdout


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda attempts: attempts.pop(1), "Attempt 2 does not follow"),
        (lambda attempts: attempts.pop(0), "Attempt 1 does not follow"),
        (lambda attempts: attempts.pop(), "does not follow"),
        (lambda attempts: attempts.reverse(), "does not follow"),
        (
            lambda attempts: attempts[2]["result"].update(ticks=9),
            "Attempt 3, at Up one: The result",
        ),
    ],
)
def test_a_marathon_with_an_attempt_left_out_or_edited_is_rejected(text, tmp_path, change, words):
    change((data := json.loads(text))["attempts"])
    (path := tmp_path / "a.marathon").write_text(json.dumps(data))
    assert words in run_json("verify", path)["reason"]


def test_one_replay_proves_no_marathon():
    forged = run_json("verify", Path(__file__).with_name("cases") / "marathon-forged.replay")
    assert (forged["fault"], "won in 1 tick" in forged["reason"]) == ("marathon", True)
    honest = run_json("verify", Path(__file__).parents[1] / "releases/0685e61/marathon.replay")
    assert (honest["ok"], honest["marathon"]) == (True, None)


def test_the_campaigns_marathon_has_every_open_mission_in_order():
    packs = [pack for pack in catalogue.packs() if not pack.requires]
    assert len(campaign().files) == sum(len(pack.entries) for pack in packs) >= 31
    assert campaign().files[0].stem == "first-light"
