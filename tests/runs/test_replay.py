import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.level import level_from_document, load_level
from game.runs import verify as verifying
from game.runs.identity import level_hash
from game.runs.playback import Playback
from game.runs.recorder import Recorder, checkpoint_of, record
from game.runs.replay import Replay, encode, read_replay, write_replay
from game.runs.stored import Refused
from game.runs.verify import verify
from game.sim.command import FULL, Command
from game.sim.stepping import step
from tests.runs.flights import HOHMANN, crash, edited, hohmann, played, transfer
from tests.support import run, run_json

throttles = st.sampled_from([0, 0, FULL, -FULL, 12345])
commands = st.builds(
    Command, throttles, throttles, throttles, st.none() | st.integers(0, 3599), st.integers(1, 80)
) | st.builds(Command, throttles, throttles, throttles, st.none(), st.just(1), st.just(True))
flights = st.lists(st.tuples(commands, st.integers(1, 70)), max_size=8)


@pytest.fixture(scope="module")
def replay():
    return played()


@pytest.fixture
def judge(tmp_path):
    def report_on(text):
        path = tmp_path / "run.replay"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        result = run("verify", path, "--json")
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["ok"] else 1)
        return report

    return report_on


def test_a_replay_verifies_with_the_figures_of_its_flight(replay, judge):
    report = judge(encode(replay))
    assert (report["ok"], report["reason"], report["outcome"]) == (True, None, "won")
    assert report["ticks"] == 31 + 575 + 26
    assert report["delta_v"] == pytest.approx(57 * 0.005, rel=1e-12)
    assert replay.result.splits == (31, 632)
    assert not report["bundled"]


@given(flights)
def test_a_flight_noted_tick_by_tick_gives_the_bytes_of_one_flown_in_batches(held):
    level = hohmann()
    live = Recorder(level, level.world())
    for command, ticks in held:
        for _ in range(ticks):
            if live.world.mission.outcome == "flying":
                step(live.world, command)
                live.note(command)
    replay = record(level, held, "player")
    assert encode(live.replay()) == encode(replay)
    assert verify(Replay.model_validate(json.loads(encode(replay)))).ok


def test_a_long_flight_in_the_solar_system_is_under_20_kb(tmp_path):
    taps = [(Command(prograde=FULL - 997 * tap, warp=10), 3) for tap in range(150)]
    replay = record(load_level("sol"), [*taps, (Command(warp=10), 7000), *taps])
    write_replay(path := tmp_path / "sol.replay", replay)
    assert path.stat().st_size < 20_000
    report = run_json("verify", path)
    assert (report["ok"], report["bundled_name"], report["pilot"]) == (True, "sol", "machine")


def put(*route):
    def change(data):
        *steps, key, value = route
        for step_ in steps:
            data = data[step_]
        data[key] = value

    return change


@pytest.mark.parametrize(
    ("change", "reseal", "fault", "words"),
    [
        (put("commands", 2, 2, FULL - 1), False, "inputs", "Checkpoint 11 of 11, at tick 632"),
        (put("commands", 0, 2, FULL - 1), False, "inputs", "Checkpoint 1 of 11, at tick 60"),
        (put("commands", 0, 1, 7), False, "inputs", "inputs were edited"),
        (put("commands", 0, 2, FULL - 1), True, "checkpoint", "Checkpoint 1 of 11"),
        (put("commands", 3, 0, 500), True, "inputs", "after the mission has ended"),
        (put("commands", 1, 0, -5), True, "inputs", "no ticks"),
        (put("checkpoints", 4, 4, 0, 1.5), False, "checkpoint", "Checkpoint 5 of 11, at tick 300"),
        (put("result", "ticks", 600), False, "result", '"ticks" of 600, but the flight gives 632'),
        (put("result", "ticks", 600), True, "result", "result was edited"),
        (put("result", "delta_v", 0.1), True, "result", '"delta_v"'),
        (put("result", "splits", [1, 632]), True, "result", '"splits"'),
        (put("level", "ship", "acceleration", 6), False, "level", "level was edited"),
        (put("level", "ship", "acceleration", 6), True, "level", "level was edited"),
        (put("level", "title", "Mine"), False, "level", "level was edited"),
        (put("level", "title", []), True, "level", "does not load"),
        (put("pilot", "machine"), False, "notes", "notes were edited"),
        (put("format", 3), False, "newer", "Update Twoburn"),
        (put("commands", 1, 0, 10**12), True, "limit", "1,000,000,000,058 ticks"),
        (put("result", "ticks", 10**12), True, "limit", "the limit is 5,184,000"),
        (put("commands", [[1, 1]] * 200_001), False, "limit", "200,001 commands"),
        (put("commands", 1, 1, 10**400), False, "damaged", "commands[1][1]"),
        (put("commands", 0, 0, "31"), False, "damaged", "commands[0][0]"),
        (put("result", "time", float("nan")), False, "damaged", "result.time"),
        (put("kind", "level"), False, "damaged", "not a replay"),
    ],
)
def test_each_kind_of_edit_gets_its_own_reason(replay, judge, change, reseal, fault, words):
    report = judge(edited(replay, change, reseal))
    assert (report["ok"], report["fault"]) == (False, fault)
    assert words in report["reason"]


def test_a_replay_cut_anywhere_is_called_truncated(tmp_path):
    whole = encode(played(crash(), hohmann(title='Ω "quoted" \\'))).rstrip()
    for length in range(len(whole)):
        (path := tmp_path / "cut.replay").write_bytes(whole[:length])
        with pytest.raises(Refused, match="truncated"):
            read_replay(path)


@pytest.mark.parametrize("junk", [b"\x1f\x8b\x08", b"[" * 100_000, b"hello", b"[]", b"1" * 9999])
def test_junk_is_rejected_with_every_key_of_a_sound_report(replay, judge, junk):
    report = judge(junk)
    assert report["fault"] == "damaged"
    assert report.keys() == judge(encode(replay)).keys()


def test_a_compressed_bomb_is_not_unpacked_and_a_huge_file_is_not_parsed(replay, judge):
    padded = encode(replay) + b" " * 16_000_000
    assert "it is not text" in judge(gzip.compress(padded, 1))["reason"]
    assert "16 MB" in judge(padded)["reason"]


@pytest.mark.parametrize(
    "system",
    [
        "../secret.json",
        HOHMANN["system"] | {"belts": [{"around": "Hub", "count": 10**12, "inner": 3, "outer": 4}]},
    ],
)
def test_the_level_in_a_replay_opens_no_file_and_has_a_levels_limits(replay, system):
    level = HOHMANN | {"system": system}
    forged = replay.model_copy(update={"level": level, "hash": level_hash(level)}).sealed()
    assert "does not load. system" in verify(forged).reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_saved_again_by_an_editor_still_verifies(replay, judge, encoding):
    text = json.dumps(json.loads(encode(replay)), indent=4, sort_keys=True).replace(".0,", ",")
    assert judge(f"// my best\n{text}".replace("\n", "\r\n").encode(encoding))["ok"]


def test_whole_numbers_written_with_a_point_are_the_same_replay(replay, judge):
    assert judge(json.dumps(json.loads(encode(replay), parse_int=float)))["ok"]
    assert "result.ticks" in judge(edited(replay, put("result", "ticks", 632.5)))["reason"]


@pytest.mark.parametrize("limit", [("WORK_LIMIT", 20_000), ("SECONDS_LIMIT", 0.0)])
def test_a_replay_that_needs_endless_computing_is_refused(monkeypatch, limit):
    monkeypatch.setattr(verifying, *limit)
    replay = record(hohmann(max_warp=1_000_000), [])
    endless = replay.model_copy(update={"commands": ((5_000_000, 10**18),)}).sealed()
    assert verify(endless).fault == "limit"


def test_one_rejected_replay_among_several_fails_the_command(replay, tmp_path):
    write_replay(good := tmp_path / "good.replay", replay)
    result = run("verify", good, tmp_path / "absent.replay")
    assert result.exit_code == 1
    assert "Won at 0:10.53 (632 ticks)" in result.stdout
    assert "absent.replay: rejected\n  There is no such file." in result.stdout
    assert run("verify", good, good, "--json").exit_code == 2


def test_an_unwritable_place_is_an_error_with_its_name(replay, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=r"Cannot write .*run\.replay"):
        write_replay(tmp_path / "file" / "run.replay", replay)


def test_only_what_changes_the_flight_changes_the_hash():
    painted = {**HOHMANN["system"], "name": "Other"}
    painted["bodies"] = [{**painted["bodies"][0], "color": "#ff0000", "mu": 1.0}]
    reworded = hohmann(title="New", briefing="Go", medals={"time": {"gold": 9}}, system=painted)
    assert level_hash(reworded.document) == level_hash(HOHMANN)
    changes = [{"max_warp": 51}, {"time_limit": 99}, {"objectives": []}, {"start_time": 1}]
    assert len({level_hash(HOHMANN | change) for change in [{}, *changes]}) == 5


def test_scrubbing_arrives_at_the_same_bits_from_either_side(replay):
    playback = Playback(replay)
    for point in [*replay.checkpoints, *reversed(replay.checkpoints)]:
        playback.seek(point.tick)
        assert checkpoint_of(playback.world) == point
    assert not playback.departed


def test_a_replay_of_older_physics_plays_from_its_checkpoints():
    """Other physics is stood in for by an engine that was 10% stronger than the level says."""
    strong = level_from_document(HOHMANN | {"ship": HOHMANN["ship"] | {"acceleration": 5.5}})
    held = transfer(second_burn=24)
    held[1] = (held[1][0], 28)
    old = played(held, strong)
    assert old.result.outcome == "won"
    claims = {"physics": 0, "level": HOHMANN, "hash": level_hash(HOHMANN)}
    old = old.model_copy(update=claims).sealed()
    assert verify(old).fault == "physics"
    playback = Playback(old)
    for point in old.checkpoints:
        playback.seek(point.tick)
        assert checkpoint_of(playback.world).position == pytest.approx(point.position)
    assert (playback.departed, playback.world.mission.outcome) == (True, "won")
