"""Files that were written once and are never made again: players' own are like them."""

import shutil
from pathlib import Path

import pytest

from game.runs.marathons.file import read_marathon, verify_marathon
from game.runs.recorder import record
from game.runs.records import Records, key_of
from game.runs.replay import read_replay
from game.runs.saves import read_save
from game.runs.verify import verify
from game.sim.command import FULL, Command
from scripts.plain_cpu import GOLDEN, verify_plainly
from tests.runs.flights import hohmann

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_replay_is_flown_to_the_same_bits(path):
    """If this fails, flights have changed: undo that, or raise PHYSICS_VERSION and record anew."""
    replay = read_replay(path)
    assert verify(replay).reason is None
    assert record(replay.load_level(), replay.held).checkpoints == replay.checkpoints


def test_golden_replays_verify_uncompiled_and_without_vector_or_fma_instructions():
    done = verify_plainly(GOLDEN, compiled=False)
    assert (done.stdout.count(": verified"), done.returncode) == (6, 0), done.stdout + done.stderr


def test_a_replay_of_format_1_verifies():
    replay = read_replay(SAMPLES / "format-1.replay")
    assert (verify(replay).reason, replay.result.ticks) == (None, 632)


def test_a_record_file_of_format_1_gives_its_records(saves):
    (saves / "records").mkdir(parents=True)
    shutil.copy(SAMPLES / "format-1.record.json", saves / f"records/{key_of(hohmann())}.json")
    assert Records(pytest.fail).book(hohmann()).history.fastest.result.splits == (31, 632)


def test_a_save_of_format_1_goes_on_to_the_end_of_the_sample_replay():
    save = read_save(SAMPLES / "format-1.save")
    recorder = save.resumed(save.run.load_level())
    recorder.fly(Command(prograde=FULL), 632 - save.run.result.ticks)
    recorder.fly(Command(), 1)
    assert not recorder.practice  # though it was saved under an earlier physics version
    assert recorder.replay().checkpoints == read_replay(SAMPLES / "format-1.replay").checkpoints


def test_the_files_of_format_2_keep_their_runner_aids_and_attempts(saves):
    replay, save = read_replay(SAMPLES / "format-2.replay"), read_save(SAMPLES / "format-2.save")
    assert (verify(replay).category, replay.runner, replay.aids.hint) == ("open", "Machine", 1)
    recorder = save.resumed(save.run.load_level())
    for held in replay.held[-2:]:
        recorder.fly(*held)
    assert (recorder.replay().result, recorder.aids) == (replay.result, replay.aids)
    (saves / "records").mkdir(parents=True)
    shutil.copy(SAMPLES / "format-2.record.json", saves / f"records/{key_of(hohmann())}.json")
    history = Records(pytest.fail).book(hohmann()).history
    assert (history.of("open").fastest.aids, history.of("pure").resets) == (replay.aids, 1)


def test_a_marathon_of_format_1_verifies():
    verdict = verify_marathon(read_marathon(SAMPLES / "format-1.marathon"))
    assert [row.attempts for row in verdict.levels] == [1, 2]
