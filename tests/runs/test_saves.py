import json

import pytest

from game.level.catalogue import packs
from game.runs.medals import proof_of
from game.runs.recorder import Recorder
from game.runs.replay import encode
from game.runs.saves import Save, Saves, save_of
from game.runs.stored import Refused
from game.sim.command import FULL, Command
from game.sim.physics import segments
from tests.runs.flights import hohmann, played, transfer

LEVEL = hohmann()


@pytest.fixture
def mid_burn():
    recorder = Recorder(LEVEL, LEVEL.world())
    for held in transfer(second_burn=9)[:-1]:
        recorder.fly(*held)
    return save_of(recorder, 12.0)


def test_a_flight_continued_from_disk_gives_the_replay_of_an_unbroken_one(mid_burn):
    Saves(pytest.fail).keep(mid_burn, LEVEL, "quit", None)
    recorder = Saves(pytest.fail).newest("quit").save.resumed(LEVEL)
    recorder.fly(Command(prograde=FULL), 17)
    recorder.fly(Command(), 1)
    assert encode(recorder.replay()) == encode(played())


def test_a_save_is_found_only_by_its_level_and_cause(mid_burn):
    saves = Saves(pytest.fail)
    first = saves.keep(mid_burn, LEVEL, "quick", None)
    second = saves.keep(mid_burn, LEVEL, "quick", instead_of=first)
    assert not first.path.exists()
    assert saves.newest("quick", "left", level=LEVEL).path == second.path
    assert saves.newest("quit") is saves.newest("quick", level=hohmann(max_warp=2)) is None


def test_a_damaged_save_is_set_aside_and_the_one_before_is_offered(mid_burn):
    saves = Saves((complaints := []).append)
    older, newer = (saves.keep(mid_burn, LEVEL, "quit", None) for _ in range(2))
    older, newer = sorted((older.path, newer.path))
    data = json.loads(newer.read_text())
    data["world"]["ticks"] = 1
    newer.write_text(json.dumps(data))
    assert saves.newest("quit").path == older
    assert ".damaged-" in complaints[0]


@pytest.mark.parametrize(
    ("factor", "reason"),
    [(1e300, "path of ship 1 is damaged"), (1.001, "not where its run left off")],
)
def test_a_save_whose_ship_was_moved_is_refused_whatever_its_digest(mid_burn, factor, reason):
    (course,) = mid_burn.world["courses"]
    for at in range(segments.POSITION_1, segments.POSITION_1 + 9):
        course["row"][at] *= factor
    with pytest.raises(Refused, match=reason):
        mid_burn.resumed(LEVEL)


def test_a_save_whose_world_is_not_its_levels_is_refused(mid_burn):
    mid_burn.world["components"][0][1]["mu"] = 1e-300
    with pytest.raises(Refused, match="not that of its level"):
        mid_burn.resumed(LEVEL)


def test_a_save_with_a_thrust_beyond_the_engine_is_refused(mid_burn):
    mid_burn.world["courses"][0]["row"][segments.THRUST + 1] = 1e9
    with pytest.raises(Refused, match="more than the engine gives"):
        mid_burn.resumed(LEVEL)


def test_every_mission_goes_on_from_a_save_in_mid_flight_to_the_end_of_its_proof():
    for level in (entry.level for pack in packs() for entry in pack.entries):
        proof, recorder = proof_of(level), Recorder(level, level.world())
        for number, held in enumerate(proof.held):
            if number == len(proof.held) // 2:
                recorder = Save(**json.loads(save_of(recorder, 1).model_dump_json())).resumed(level)
            recorder.fly(*held)
        assert recorder.replay().checkpoints == proof.checkpoints, level.name


def test_a_flight_of_other_physics_goes_on_as_practice(mid_burn):
    old = mid_burn.model_copy(update={"run": mid_burn.run.model_copy(update={"physics": 0})})
    assert old.resumed(LEVEL).practice
    assert not mid_burn.resumed(LEVEL).practice
