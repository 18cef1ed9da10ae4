import json
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import level_from_document
from game.modes.courier import CLASSIC, courier_document, courier_level, route_of
from game.modes.scores import high_scores
from game.modes.series import NUMBERS
from game.runs.playback import Playback
from game.runs.recorder import Recorder
from game.runs.records import Records
from game.runs.replay import read_replay, write_replay
from game.runs.verify import verify
from game.sim.command import Command
from game.sim.stepping import step
from scripts import scripted_pilot
from tests.support import run, run_json

SAMPLE = Path(__file__).parent / "samples" / "courier-7.replay"


def flown(level, seconds):
    """Follow the prompts for a while, and then let the clock run out."""
    recorders = []

    def noting(world, command):
        recorders[:] = recorders or [Recorder(level, world)]
        recorders[0].fly(command, 1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scripted_pilot, "step", noting)
        scripted_pilot.fly_by_prompts(level, seed=1, patience=seconds)
    recorders[0].pilot = "machine"
    recorders[0].fly(Command(), 10_000)
    return recorders[0].replay()


def claiming(replay, score, **notes):
    result = replay.result.model_copy(update={"score": score})
    return replay.model_copy(update={"result": result, **notes}).sealed()


def test_the_prompts_lead_to_a_station_the_moon_and_back_and_the_run_verifies(tmp_path):
    replay = flown(courier_level(2), seconds=80)
    write_replay(tmp_path / "run.replay", replay)
    report = run_json("verify", tmp_path / "run.replay")
    assert (report["ok"], report["courier_route"], report["outcome"]) == (True, 2, "out_of_time")
    assert report["score"] == replay.result.score > 2_500
    assert len(replay.result.splits) >= 9
    assert {"enter", "leave"} <= {event["type"] for event in report["events"]}


def test_a_stored_run_still_verifies_on_its_route():
    replay, said = read_replay(SAMPLE), run("verify", SAMPLE).stdout
    assert "verified" in said and "Courier's own route 7" in said
    assert f"Score {replay.result.score:,}, from 3 deliveries." in said


def test_a_run_is_watched_to_the_same_score_after_seeking_back():
    replay = read_replay(SAMPLE)
    playback = Playback(replay)
    for tick in (900, 100, playback.length):
        playback.seek(tick)
    assert (playback.departed, playback.world.mission.score_attack.score) == (
        False,
        replay.result.score,
    )


def test_a_replay_that_claims_more_deliveries_than_there_are_can_still_be_watched():
    replay = read_replay(SAMPLE)
    points = tuple(point._replace(met=10_000) for point in replay.checkpoints[:2])
    playback = Playback(replay.model_copy(update={"checkpoints": points + replay.checkpoints[2:]}))
    playback.seek(playback.length)
    assert playback.departed and not playback.stalled


def test_a_raised_score_is_rejected_even_with_fresh_digests():
    verdict = verify(claiming(read_replay(SAMPLE), 99_999))
    assert verdict.fault == "result" and '"score" of 99999' in verdict.reason


def test_a_route_with_richer_fares_is_not_couriers_own_and_enters_no_table():
    document = json.loads(json.dumps(courier_document(7)).replace('"points": 100', '"points": 900'))
    replay = flown(level_from_document(document, "courier-7"), seconds=8)
    assert (verify(replay).ok, route_of(replay)) == (True, None)
    records = Records(pytest.fail)
    assert records.add(claiming(replay, replay.result.score, pilot="player")).result.score > 900
    assert high_scores(records, CLASSIC) == []


def test_the_table_holds_the_players_ten_best_and_outlasts_the_game():
    records, replay = Records(pytest.fail), read_replay(SAMPLE)
    for score in (5, 12, 1, 9, 3, 11, 7, 2, 10, 4, 8, 6):
        records.add(claiming(replay, score, pilot="player"))
    records.add(claiming(replay, 100))
    records.add(claiming(replay, 200, pilot="player", practice=True))
    records.add(replay.model_copy(update={"pilot": "player"}).sealed(), guest=True)
    assert [entry.score for entry in high_scores(Records(pytest.fail), CLASSIC)] == [
        *range(12, 2, -1)
    ]


def test_the_first_fare_is_the_textbook_hohmann_transfer():
    document = courier_document(7)
    mu, job = document["system"]["bodies"][0]["mu"], document["objectives"][0]
    r1, r2 = document["ship"]["orbit"]["semi_major_axis"], job["radius"]
    first = math.sqrt(mu / r1) * (math.sqrt(2 * r2 / (r1 + r2)) - 1)
    second = math.sqrt(mu / r2) * (1 - math.sqrt(2 * r1 / (r1 + r2)))
    assert job["fare"]["ideal"] == round(abs(first + second))


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.integers(NUMBERS[0], NUMBERS[-1]))
def test_every_route_loads_cleanly_gets_harder_and_pays_nothing_for_waiting(route):
    level, jobs = courier_level(route), courier_document(route)["objectives"]
    assert level.warnings == () and CLASSIC.hash(route) != CLASSIC.hash(route + 1)
    assert all(100 < job["fare"]["ideal"] < 0.7 * 5000 for job in jobs)
    widths = [float(job["tolerance"][:-1]) for job in jobs if job.get("radius", 0) > 6e6]
    assert widths == sorted(widths, reverse=True) and widths[0] > 2.5 * widths[-1]
    world = level.world()
    step(world, Command(warp=level.max_warp), 10_000)
    assert (world.mission.outcome, world.mission.score_attack.score) == ("out_of_time", 0)
