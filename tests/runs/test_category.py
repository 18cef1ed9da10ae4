import json
import shutil
from pathlib import Path

import pytest

from game.boards.finding import replay_finding
from game.runs.category import Aids
from game.runs.clock import clock_notes
from game.runs.history import History, Run
from game.runs.records import Records, key_of
from game.runs.replay import Summary, read_replay, write_replay
from game.runs.verify import verify
from game.sim.command import FULL, Command
from tests.runs.flights import HOHMANN, by_keys, hohmann, noted, played
from tests.support import run_json

CASES = Path(__file__).with_name("cases")


@pytest.fixture(scope="module")
def win():
    return played(by_keys())


@pytest.mark.parametrize(
    ("notes", "category"),
    [
        ({"aids": Aids()}, "pure"),
        ({"aids": Aids(pauses=1)}, "open"),
        ({"aids": Aids(planner=True)}, "open"),
        ({"aids": Aids(assists=True)}, "open"),
        ({"aids": Aids(hint=1)}, "open"),
        ({"aids": None}, "open"),
        ({"aids": Aids(hint=2)}, "guided"),
        ({"aids": Aids(hint=3, pauses=9)}, "guided"),
        ({"aids": Aids(), "practice": True}, "tool"),
        ({"aids": Aids(hint=3), "pilot": "machine"}, "tool"),
    ],
)
def test_the_category_follows_from_what_the_replay_records(win, tmp_path, notes, category):
    write_replay(path := tmp_path / "a.replay", noted(win, runner="Åsa", **notes))
    report = run_json("verify", path)
    assert (report["category"], report["playable"], report["runner"]) == (category, True, "Åsa")
    assert report["longest_coast"] == win.result.ticks - 31 - 26


@pytest.mark.parametrize(
    ("name", "playable", "category"),
    [
        ("frame-stepped-31-pauses", True, "open"),
        ("geostationary-keys-only", True, "open"),
        ("moonshot-time", False, "tool"),
        ("warp-over-cap", False, "tool"),
    ],
)
def test_a_run_of_format_1_is_open_unless_no_controls_could_fly_it(name, playable, category):
    verdict = verify(read_replay(CASES / f"{name}.replay"))
    assert (verdict.ok, verdict.playable, verdict.category) == (True, playable, category)


PUSH = Command(prograde=10_000)


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ([Command(warp=4), Command(warp=6)], "jumps from 4 to 6"),
        ([Command(warp=51)], "outside the level's 1 to 50"),
        ([Command(warp=0)], "outside"),
        ([PUSH._replace(warp=40), Command(warp=50)], "under thrust"),
        ([Command(prograde=FULL, radial=FULL)], "past full"),
        ([Command(prograde=123_000)], "two significant figures"),
        ([PUSH._replace(heading=0), PUSH._replace(surface=True), PUSH._replace(heading=900)], None),
        ([Command(heading=10)], "or with none"),
        ([Command(radial=100, heading=10)], "sideways"),
        ([PUSH._replace(heading=3600)], "off the compass"),
        ([PUSH._replace(heading=0), PUSH._replace(heading=1800)], "turns 180° in 1 tick"),
        ([PUSH._replace(heading=0), Command(), PUSH._replace(heading=70)], "turns 7° in 2 ticks"),
        ([Command(warp=50), Command(warp=4), Command(warp=5)], None),
        ([PUSH._replace(heading=3590), PUSH._replace(heading=24)], None),
    ],
)
def test_commands_that_no_controls_could_give_are_named(commands, words):
    verdict = verify(noted(played([(command, 1) for command in commands]), aids=Aids()))
    assert verdict.category == ("tool" if words else "pure")
    assert (words or "") in (verdict.unplayable or "")


def test_a_claim_of_cues_covers_only_what_the_guide_can_steer_and_is_noted():
    fine, cues = Command(prograde=123_456), Aids(hint=3)
    steered = noted(played([(fine, 6)]), aids=cues)
    (note,) = replay_finding(steered, verify(steered)).notes
    assert "For 0.10 s its throttles are finer than any key gives" in note
    assert verify(noted(played([(fine._replace(heading=0), 6)]), aids=cues)).category == "tool"


@pytest.mark.parametrize(("warp", "playable"), [(4, True), (5, False)])
def test_a_level_may_allow_warp_under_thrust(warp, playable):
    flight = played([(PUSH._replace(warp=warp), 3)], hohmann(burn_warp=4))
    assert verify(flight).playable == playable


def test_a_throttle_may_be_held_under_warp_once_the_tank_is_empty():
    level = hohmann(objectives=[], ship=HOHMANN["ship"] | {"delta_v": 0.0499})
    burn = Command(prograde=FULL)
    assert verify(played([(burn, 10), (burn._replace(warp=2), 5)], level)).playable
    assert not verify(played([(burn, 9), (burn._replace(warp=2), 5)], level)).playable


def test_each_category_keeps_its_own_records_and_attempts(win):
    level, records = hohmann(), Records(pytest.fail)
    records.add(noted(win, aids=Aids(hint=3)))
    records.add(slower := noted(played(by_keys(wait=9)), aids=Aids()))
    records.book(level).reset([31], "pure")
    records.refresh()
    history = Records(pytest.fail).book(level).history
    assert list(history.by_category) == ["pure", "guided"]
    assert (history.of("pure").fastest.result, history.of("pure").attempts) == (slower.result, 2)
    assert history.fastest.result == history.of("guided").fastest.result == win.result
    assert history.of("open").fastest is None


def test_the_attempts_in_a_record_file_of_format_1_are_kept_as_open(win, saves):
    old = {"kind": "record", "format": 1, "resets": 7, "reset_segments": [30], "runs": []}
    (saves / "records").mkdir(parents=True)
    (saves / "records" / f"{key_of(hohmann())}.json").write_text(json.dumps(old))
    Records(pytest.fail).add(win)
    history = Records(pytest.fail).book(hohmann()).history.of("open")
    assert (history.attempts, history.best_segments[0]) == (8, 30)


@pytest.mark.parametrize(("name", "listed"), [("fake-result", 0), ("warp-over-cap", 1)])
def test_a_replay_copied_in_sets_no_record_unless_it_verifies_as_playable(saves, name, listed):
    level, complaints = read_replay(CASES / f"{name}.replay").load_level(), []
    (folder := saves / "replays" / f"geostationary-{key_of(level)}").mkdir(parents=True)
    shutil.copy(CASES / f"{name}.replay", folder)
    history = Records(complaints.append).book(level).history
    assert (len(history.runs), history.fastest, len(complaints)) == (listed, None, 1 - listed)


@pytest.mark.parametrize(
    ("splits", "best"),
    [
        ([(916, 916), (174, 1275)], 916),
        ([(915, 916), (174, 1275), (800, 1400)], 916),
        ([(1300, 1300), (174, 1275)], 1275),
        ([(174, 1275), (170, 1280), (200, 1290)], 170 + 1090),
    ],
)
def test_the_sum_of_best_adds_only_segments_of_one_route(win, splits, best):
    notes = {name: getattr(win, name) for name in Summary.model_fields}
    results = (win.result.model_copy(update={"splits": s, "ticks": s[-1]}) for s in splits)
    runs = tuple(Run(file="", **notes | {"result": result}) for result in results)
    assert History(runs).sum_of_best == best


def test_an_impossible_date_or_clock_gets_a_note():
    future, fast = clock_notes(read_replay(CASES / "impossible-clock.replay"))
    assert ("2099-01-01" in future, "0.50 s by the clock" in fast) == (True, True)
    assert (
        clock_notes(noted(read_replay(CASES / "frame-stepped-31-pauses.replay"), date=None)) == []
    )


@pytest.mark.parametrize(("wall", "notes"), [(0.2, 1), (1.0, 0), (60.0, 1)])
def test_a_skipped_coast_gets_no_note_but_slow_motion_does(win, wall, notes):
    assert len(clock_notes(noted(win, aids=Aids(), wall_seconds=wall))) == notes
