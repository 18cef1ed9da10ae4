import json

import pytest
from click.testing import CliRunner

from game.cli.commands import prove
from game.level import Medals, load_level
from game.runs.medals import earned, limits_in_force, medals_of, replay_of
from game.runs.recorder import record
from game.runs.replay import write_replay
from tests.runs.flights import HOHMANN, by_keys, hohmann, transfer

LIMITS = {"time": {"author": 5, "gold": 6, "silver": 9}, "delta_v": {"gold": 0.3, "silver": 0.4}}


@pytest.fixture
def level(tmp_path):
    def written(**changes):
        (path := tmp_path / "up.json").write_text(json.dumps(HOHMANN | changes))
        return load_level(path)

    return written


def test_any_win_is_bronze_unless_the_level_sets_a_limit_for_it():
    assert earned(hohmann(), 9999, 9) == earned(hohmann(medals=LIMITS), 9999, 9) == ("bronze",) * 2
    assert earned(hohmann(medals={"time": {"bronze": 60}}), 61, 9) == (None, "bronze")


def test_a_guided_run_earns_at_most_silver_except_in_a_lesson():
    mission, lesson = hohmann(medals=LIMITS), hohmann(medals=LIMITS, guided=True)
    assert earned(mission, 5, 0.3, "guided") == ("silver", "silver")
    assert earned(mission, 10, 0.5, "guided") == ("bronze", "bronze")
    assert earned(mission, 5, 0.3, "open") == earned(lesson, 5, 0.3, "guided") == ("author", "gold")


def test_a_proof_sets_the_medals_while_it_fits_and_the_levels_own_come_first(level, tmp_path):
    assert medals_of(level()) == Medals()
    write_replay(tmp_path / "up.replay", proof := record(level(), transfer()))
    assert earned(level(), 632 / 60, proof.result.delta_v) == ("author", "author")
    assert earned(level(), 633 / 60, 0.286) == ("gold", "gold")
    assert earned(level(medals={"time": {"gold": 10.53}}), 632 / 60, 0.32) == ("gold", "silver")
    assert medals_of(level(max_warp=49)) == Medals()


def test_the_fast_flight_sets_the_time_unless_a_player_flew_a_faster_proof(level, tmp_path):
    write_replay(tmp_path / "up.fast.replay", fast := record(level(), by_keys()))
    write_replay(tmp_path / "up.replay", quicker := record(level(), transfer(warp=50)))
    assert quicker.result.ticks < fast.result.ticks
    assert medals_of(level()).time["author"] == round(fast.result.seconds, 2)
    write_replay(tmp_path / "up.replay", record(level(), transfer(warp=50), "player"))
    assert medals_of(level()).time["author"] == round(quicker.result.seconds, 2)


def test_the_limits_in_force_name_every_medal_and_let_any_win_be_bronze():
    assert limits_in_force(hohmann(medals=LIMITS)) == {
        "time": {"author": 5, "gold": 6, "silver": 9, "bronze": 86_400},
        "delta_v": {"author": None, "gold": 0.3, "silver": 0.4, "bronze": 0.49713},
    }


def test_prove_writes_three_replays_and_the_two_that_it_searched_for_set_the_medals(level):
    path = str(level().path)
    assert CliRunner().invoke(prove.command, [path, "--quick"]).exit_code == 0
    assert [file.name for file in level().path.parent.glob("*.replay")] == ["up.replay"]
    assert CliRunner().invoke(prove.command, [path]).exit_code == 0
    proof, fast, cheap = (replay_of(level(), name).result for name in ("proof", "fast", "cheap"))
    assert fast.ticks < proof.ticks
    assert cheap.delta_v < proof.delta_v
    assert earned(level(), fast.seconds, cheap.delta_v) == ("author", "author")
    assert "author" not in earned(level(), proof.seconds, proof.delta_v)
