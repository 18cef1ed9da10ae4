import errno
import os

import pytest

from game.files import storage
from game.runs import book as books
from game.runs.category import Aids
from game.runs.records import Records, marathon_hash
from game.runs.replay import MarathonLeg
from game.runs.verify import verify
from scripts.kill_writers import kill_writers
from tests.runs.flights import by_keys, crash, hohmann, played

LEVEL = hohmann()


@pytest.fixture(scope="module")
def win():
    return played(by_keys(top=10))


@pytest.fixture
def complaints():
    return []


@pytest.fixture
def launch(complaints):
    """Starts a copy of the game's records."""
    return lambda: Records(complaints.append)


def claiming(replay, splits, delta_v=0.3, outcome="won", **notes):
    figures = {"ticks": splits[-1], "splits": splits, "delta_v": delta_v, "outcome": outcome}
    result = replay.result.model_copy(update=figures)
    return replay.model_copy(update={"result": result, **notes}).sealed()


def test_records_segments_and_the_front_follow_from_the_runs(launch, win, complaints):
    records = launch()
    for splits, delta_v in (
        ((40, 700), 0.29),
        ((50, 600), 0.4),
        ((45, 650), 0.45),
        ((99, 640), 0.3),
    ):
        records.add(claiming(win, splits, delta_v))
    records.add(claiming(win, (35,), outcome="crashed"))
    records.add(claiming(win, (1, 2), 0.01, practice=True))
    records.add(claiming(win, (1, 2), 0.01, pilot="machine"))
    for _ in range(2):
        records.add(win, guest=True)
    records.book(LEVEL).reset([33])
    records.refresh()
    history = launch().book(LEVEL).history
    assert [run.result.ticks for run in history.front] == [600, 640, 700]
    assert (history.fastest.result.ticks, history.cheapest.result.delta_v) == (600, 0.29)
    assert (history.best_segments, history.sum_of_best) == ((33, 541), 574)
    assert (history.attempts, len(history.runs), complaints) == (6, 8, [])


def test_a_stored_run_is_a_replay_that_verifies(launch, saves):
    records = launch()
    run = records.add(played(crash()))
    assert [*saves.glob("replays/**/*.replay")] == [records.book(LEVEL).path_of(run)]
    assert verify(launch().book(LEVEL).replay_of(run)).ok


def test_editing_a_level_keeps_its_old_records_under_the_old_hash(launch, win):
    launch().add(win)
    assert launch().book(hohmann(max_warp=9)).history.fastest is None
    assert launch().book(hohmann(briefing="New words")).history.fastest.result == win.result
    assert [(book.title, run.result) for book, run in launch().every_run()] == [
        ("Up one", win.result)
    ]


@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b'{"kind":"record","runs":[{"pil', b"[1]"])
def test_a_damaged_record_file_is_set_aside_and_rebuilt(launch, win, saves, complaints, damage):
    launch().add(win)
    (path,) = saves.glob("records/*.json")
    sound = path.read_bytes()
    path.write_bytes(damage)
    assert launch().book(LEVEL).history.fastest.result == win.result
    (aside,) = saves.glob("records/*.damaged-*")
    assert (aside.read_bytes(), path.read_bytes()) == (damage, sound)
    assert len(complaints) == 1
    assert aside.name in complaints[0]


def test_a_damaged_replay_is_set_aside_and_sets_no_record(launch, win, saves, complaints):
    launch().add(win)
    (path,) = saves.glob("replays/*/*.replay")
    path.with_name("x.replay").write_bytes(path.read_bytes().replace(b'"ticks":', b'"ticks":1'))
    assert launch().book(LEVEL).history.fastest.result == win.result
    assert "x.replay.damaged-" in complaints[0]


def test_the_record_file_of_a_later_release_is_never_touched(launch, win, saves, complaints):
    launch().add(win)
    (path,) = saves.glob("records/*.json")
    path.write_text(later := '{"kind": "record", "format": 3}')
    launch().add(played(by_keys()))
    assert len(launch().book(LEVEL).history.wins) == 2
    assert path.read_text() == later
    assert "newer format" in complaints[0]


def test_records_outlive_their_replays(launch, win, saves):
    launch().add(win)
    next(saves.glob("replays/*/*.replay")).unlink()
    assert launch().book(LEVEL).history.fastest.result == win.result


def test_a_start_reads_no_replay_that_is_listed(launch, win, monkeypatch):
    launch().add(win)
    monkeypatch.setattr(books, "read_replay", None)
    assert launch().book(LEVEL).history.attempts == 1


def test_two_copies_at_once_lose_nothing(launch, win):
    copies = launch(), launch()
    for turn in range(6):
        copies[turn % 2].add(claiming(win, (30, 600 + turn)))
        copies[turn % 2].book(LEVEL).reset([])
    for records in (*copies, *copies):
        records.refresh()
    assert [r.book(LEVEL).history.attempts for r in (*copies, launch())] == [12, 12, 12]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_nothing_loses_nothing(launch, win, saves, complaints, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    records = launch()
    records.add(win)
    before = {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()}
    with monkeypatch.context() as patch:
        patch.setattr(storage.os, "fsync", refuse)
        run = records.add(better := claiming(win, (30, 600)))
    assert {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()} == before
    assert os.strerror(code) in complaints[0]
    assert records.book(LEVEL).history.fastest == run
    assert records.book(LEVEL).replay_of(run) == better
    records.refresh()
    assert launch().book(LEVEL).history.fastest == run


def test_a_file_in_place_of_the_folder_is_only_a_complaint(launch, win, saves, complaints):
    saves.touch()
    records = launch()
    records.add(win)
    assert len(records.every_run()) == 1
    assert "could not be saved" in complaints[0]


def test_kills_during_writes_lose_nothing(saves):
    counts = kill_writers(saves, 4)
    assert counts.pop("runs stored") >= 4
    assert not any(counts.values())


FIRST_LEVEL = hohmann(max_warp=20)
COURSE = [FIRST_LEVEL, LEVEL]


def leg_of(replay, before=0, splits=(), aids=None, category=None):
    leg = MarathonLeg(hash=marathon_hash(COURSE), before=before, splits=splits, category=category)
    return replay.model_copy(update={"marathon": leg, "aids": aids}).sealed()


@pytest.fixture(scope="module")
def first_win(win):
    return played(win.held, FIRST_LEVEL)


def test_a_marathon_is_rebuilt_from_the_replays_of_its_levels(launch, first_win, win, saves):
    split = first_win.result.ticks
    launch().add(leg_of(first_win))
    launch().add(leg_of(win, split + 200, (split,)))
    for path in saves.glob("records/*.json"):
        path.unlink()
    splits = launch().marathons(COURSE).fastest.result.splits
    assert splits == (split, split + 200 + win.result.ticks)
    assert launch().marathons([hohmann(max_warp=21), LEVEL]).fastest is None


def test_a_marathon_leg_that_no_earlier_win_bears_out_sets_no_record(launch, first_win, win):
    records = launch()
    records.add(leg_of(first_win))
    records.add(leg_of(win, 20, (20,)))
    assert records.marathons(COURSE).fastest is None


@pytest.mark.parametrize(
    ("first", "given_up", "last", "category"),
    [
        (Aids(), "pure", Aids(), "pure"),
        (Aids(hint=3), None, Aids(), "guided"),
        (Aids(), "open", Aids(), "open"),
        (Aids(), "pure", Aids(pauses=1), "open"),
    ],
)
def test_a_marathon_record_is_in_the_loosest_category_of_its_attempts(
    launch, first_win, win, first, given_up, last, category
):
    records, split = launch(), first_win.result.ticks
    records.add(leg_of(first_win, aids=first))
    records.add(leg_of(win, split, (split,), last, given_up))
    assert [*records.marathons(COURSE).by_category] == [category]
