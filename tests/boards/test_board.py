import csv
import itertools
import json
import operator
import os
import shutil
from contextlib import closing
from functools import partial
from html.parser import HTMLParser
from pathlib import Path

import pytest

from game.boards import scan as scanning
from game.boards import workers
from game.modes.tours import tour_level
from game.runs.category import Aids
from game.runs.recorder import record
from game.runs.replay import encode, write_replay
from game.sim.command import FULL, Command
from tests.runs.flights import by_keys, crash, edited, hohmann, marathon_of, noted, played
from tests.support import run, run_json

CASES = Path(__file__).parents[1] / "runs" / "cases"
HOSTILE = '=1+1<script>alert("x")</script>'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(scanning.paths, "cache", lambda: tmp_path / "cache")
    (tmp_path / "runs").mkdir()
    return tmp_path / "runs"


def submit(folder, name, wait=0, extra=0, level=None, **notes):
    """A win that is `wait` ticks slower than the fastest, and `extra` ticks of thrust dearer."""
    held = by_keys(wait)
    held[-2] = (held[-2][0], 26 + extra)
    write_replay(folder / name, replay := noted(played(held, level), **notes))
    return replay


def files(entries):
    return [entry["file"] for entry in entries]


def test_wins_are_ranked_by_time_and_by_fuel_with_one_place_for_a_runner(folder):
    submit(folder, "ada-fast.replay", wait=1, extra=1, runner="Ada")
    submit(folder, "sub/ada-cheap.REPLAY", wait=9, runner=" ADA ")
    submit(folder, "bo.replay", wait=5, runner="Bo")
    submit(folder, "x.replay", wait=20)
    submit(folder, "y.replay", wait=21, runner=" ")
    submit(folder, "pure.replay", wait=30, runner="Ada", aids=Aids())
    write_replay(folder / "crash.replay", played(crash()))
    report = run_json("board", folder)
    pure, other = report["boards"]
    assert [(b["title"], b["category"]) for b in (pure, other)] == [
        ("Up one", "pure"),
        ("Up one", "open"),
    ]
    assert files(other["time"]) == ["ada-fast.replay", "bo.replay", "x.replay", "y.replay"]
    assert files(other["delta_v"]) == ["bo.replay", "sub/ada-cheap.REPLAY", "x.replay", "y.replay"]
    assert files(other["front"]) == ["ada-fast.replay", "bo.replay"]
    assert other["delta_v"][0]["delta_v"] == pytest.approx(57 * 0.005)
    assert (files(report["unranked"]), report["rejected"]) == (["crash.replay"], [])


def test_of_files_with_the_same_commands_only_the_earliest_is_ranked(folder):
    first = submit(folder, "m.replay", runner="Ada", date="2026-01-02T00:30:00+01:00")
    submit(folder, "a.replay", runner="Thief", date="2026-01-02T00:00:00Z")
    submit(folder, "b.replay", runner="Undated")
    submit(folder, "z.replay", runner="Same moment", date="2026-01-01T23:30:00Z")
    recut = ((30, 1, 1_000_000), (1, 1, 1_000_000), *first.commands[1:])
    write_replay(folder / "recut.replay", noted(first, commands=recut, date=None))
    report = run_json("board", folder)
    assert files(report["boards"][0]["time"]) == ["m.replay"]
    assert {copy["of"] for copy in report["copies"]} == {"m.replay"}
    assert len(report["copies"]) == 4


def test_bad_files_are_listed_with_a_reason_and_stop_nothing(folder, monkeypatch):
    good = submit(folder, "good.replay")
    shutil.copy(CASES / "fake-result.replay", folder)
    (folder / "cut.replay").write_bytes(encode(good)[:99])
    (folder / "gone.replay").symlink_to("nowhere")
    (folder / "odd.marathon").write_bytes(encode(good))
    (folder / "._good.replay").write_bytes(b"\0\5")
    (folder / "bug.replay").write_text(edited(good, dict.clear))
    examine = scanning.examine
    monkeypatch.setattr(scanning, "examine", lambda p: 1 / 0 if p.stem == "bug" else examine(p))
    result = run("board", folder, "--json")
    report = json.loads(result.stdout)
    reasons = {Path(entry["file"]).stem: entry["reason"] for entry in report["rejected"]}
    assert (result.exit_code, files(report["boards"][0]["time"])) == (0, ["good.replay"])
    words = {"bug": "could not", "cut": "truncated", "fake-result": "edited", "gone": "no such"}
    assert reasons.keys() == {*words, "odd"}
    assert all(word in reasons[name] for name, word in words.items())


def test_only_new_or_changed_files_are_flown_again(folder, monkeypatch):
    submit(folder, "a.replay")
    submit(folder, "b.replay", wait=1)
    before, flown, examine = run_json("board", folder), [], scanning.examine
    monkeypatch.setattr(scanning, "examine", lambda path: flown.append(path.name) or examine(path))
    assert run_json("board", folder) == before
    submit(folder, "b.replay", wait=2)
    assert "Verified 1 of 1" in run("board", folder).stderr
    assert flown == ["b.replay"]


def test_an_item_that_kills_its_worker_is_found_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(workers, "_ITEMS_PER_WORKER", 1)
    jobs = [partial(abs, -1), partial(os._exit, 1), partial(abs, -3)]
    with closing(workers.Workers(cores=2)) as pool:
        assert [*pool.map(operator.call, jobs)] == [1, None, 3]


def test_marathons_dailies_and_courier_have_boards(folder):
    released = Path(__file__).parents[1] / "releases" / "0685e61"
    (folder / "two.marathon").write_bytes(marathon_of([[by_keys()], [crash(), by_keys()]]))
    for file in (*CASES.glob("daily-*"), released / "courier.replay"):
        shutil.copy(file, folder)
    boards = run_json("board", folder, "-o", folder / "site")["boards"]
    daily, courier, *others = boards
    assert (daily["name"], files(daily["time"])) == ("2026-12-26", ["daily-real.replay"])
    assert (courier["time"], courier["score"][0]["score"] > 0) == ([], True)
    assert [(b["kind"], "levels" in b["time"][0]) for b in others] == [
        ("other", False),
        ("other", True),
    ]


def test_couriers_tours_have_a_board_each_and_one_for_all(folder):
    """A blind burn happens to make a delivery in some tours."""
    held = [(Command(prograde=FULL), 50), (Command(warp=tour_level(1).max_warp), 99_999)]
    flights = ((tour, record(tour_level(tour), held)) for tour in range(1, 60))
    scored = dict(itertools.islice((pair for pair in flights if pair[1].result.score), 2))
    for tour, replay in scored.items():
        write_replay(folder / f"{tour}.replay", replay)
    boards = [(board["name"], len(board["score"])) for board in run_json("board", folder)["boards"]]
    assert boards == [(None, 2), *((str(tour), 1) for tour in scored)]
    assert run_json("verify", folder / f"{tour}.replay")["courier_tour"] == tour


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value.partition("#")[0] for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_a_site_has_no_dead_link_and_names_stay_text_in_it(folder):
    level, site = hohmann(title=HOSTILE), folder / "site"
    best = submit(folder, "-best.replay", level=level, runner=HOSTILE)
    submit(folder, "slow.replay", wait=3, level=level, runner="../../Ω")
    (folder / "<img src=x>.replay").write_text("{")
    report = run_json("board", folder, "-o", site)
    assert json.loads((site / "board.json").read_text()) == report
    for path in site.rglob("*.html"):
        page = Page(path)
        assert (HOSTILE in page.text, "script" in page.tags) == (True, False)
        assert all((path.parent / link).exists() for link in page.links)
    assert "<img src=x>.replay" in Page(site / "index.html").text
    assert encode(best) in [path.read_bytes() for path in site.glob("downloads/*")]
    with (site / "board.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert (row["runner"], row["level"], row["file"]) == (f"'{HOSTILE}",) * 2 + ("'-best.replay",)

    (folder / "slow.replay").unlink()
    (site / "downloads" / "mine.replay").touch()
    assert run_json("board", folder, "-o", site)["copies"] == []
    assert len([*site.glob("downloads/*")]) == 2


def test_a_site_never_overwrites_other_work(folder, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for arguments in ([folder, "-o", tmp_path], [folder, "-o", folder], [tmp_path / "absent"]):
        assert run("board", *arguments).exit_code == 1
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "day"), [("daily-real", "2026-12-26"), ("daily-double-warp", None)]
)
def test_only_the_dates_own_level_is_its_daily(name, day):
    assert run_json("verify", CASES / f"{name}.replay")["daily"] == day


def test_verify_notes_an_impossible_clock():
    assert (
        "Note: It is dated in the future" in run("verify", CASES / "impossible-clock.replay").stdout
    )
