import csv
import json
from xml.etree import ElementTree

import pytest

from game.level import load_level
from game.runs.records import Records
from tests.runs.flights import HOHMANN, crash, played, transfer
from tests.support import run

TITLE = "=SUM(A1);@x <b>&Ω"


@pytest.fixture
def level_file(tmp_path):
    goals = [HOHMANN["objectives"][0] | {"text": "Up]]>\r\nsplit\uffff"}, HOHMANN["objectives"][1]]
    path = tmp_path / "up.json"
    path.write_text(json.dumps(HOHMANN | {"title": TITLE, "objectives": goals}))
    records = Records(pytest.fail)
    for held in (transfer(warp=1), crash(), transfer(wait=29)):
        records.add(played(held, load_level(path)))
    return path


def test_splits_hold_all_that_livesplit_needs_to_keep_the_personal_best(level_file, tmp_path):
    assert run("export", level_file, "-o", tmp_path / "up.lss").exit_code == 0
    root = ElementTree.parse(tmp_path / "up.lss").getroot()
    assert (root.tag, root.attrib) == ("Run", {"version": "1.7.0"})
    tags = ("GameIcon", "GameName", "CategoryName", "Offset", "AttemptCount")
    assert [root.findtext(tag) for tag in tags] == ["", "Twoburn", TITLE, "00:00:00", "3"]
    first, second = root.find("Segments")
    assert first.findtext("Name") == "Up]]> split"
    best = "SplitTimes/SplitTime[@name='Personal Best']/GameTime"
    assert (first.findtext(best), second.findtext(best)) == ("00:00:01.0000000", "00:00:11.0166667")
    assert first.findtext("BestSegmentTime/GameTime") == "00:00:00.5166667"
    assert second.findtext("SegmentHistory/Time[@id='1']/GameTime") == "00:01:36.2666667"


def test_an_authors_title_stays_text_in_a_spreadsheet(level_file, tmp_path):
    assert run("export", "-o", tmp_path / "all.csv").exit_code == 0
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["level"] for row in rows} == {"'=SUM(A1);'@x <b>&Ω"}
    assert sorted(row["outcome"] for row in rows) == ["crashed", "won", "won"]
    assert {"11.017", "96.783"} < {row["seconds"] for row in rows}


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["-o", "x.txt"], 2),
        (["-o", "x.lss"], 2),
        (["sol", "-o", "x.lss"], 1),
        (["nowhere", "--marathon", "-o", "x.lss"], 1),
    ],
)
def test_a_wrong_export_writes_nothing(words, status, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("export", *words).exit_code == status
    assert not list(tmp_path.glob("x.*"))
