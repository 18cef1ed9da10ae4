import re
import zipfile

from game.runs.medals import medals_of
from tests.level.packs.making import files, level, listed, write_folder
from tests.support import ROOT, run, run_json


def test_pack_proves_each_level_and_zips_only_what_is_needed(tmp_path):
    extra = {"notes.txt": "private", "README.md": "Hello", "levels/draft.json": "{"}
    folder, output = write_folder(tmp_path / "trips", files() | extra), tmp_path / "trips.zip"
    assert [entry["proved"] for entry in run_json("check", folder)["levels"]] == [False, False]
    assert run("pack", folder, "-o", output).exit_code == 0
    proofs = {"levels/zoé.replay", "levels/far.replay"}
    assert set(zipfile.ZipFile(output).namelist()) == {*files(), "README.md", *proofs}
    report = run_json("check", output)
    assert (report["ok"], report["title"]) == (True, "Trips")
    assert [(e["title"], e["proved"]) for e in report["levels"]] == [("Near", True), ("Far", True)]

    first = output.read_bytes()
    assert "won in" not in run("pack", folder, "-o", output).stdout
    assert output.read_bytes() == first
    write_folder(folder, {"levels/far.json": level("Far", 2.5)})
    assert run("pack", folder, "-o", output).stdout.startswith("far.json: won in")


def test_no_zip_is_written_of_a_pack_with_a_broken_or_hopeless_level(tmp_path):
    dry = level("Dry").replace('"delta_v": 1', '"delta_v": 0.01')
    for text, words in (("{", "far.json:1:2"), (dry, "far.json: not proved")):
        folder = write_folder(tmp_path / "trips", files() | {"levels/far.json": text})
        result = run("pack", folder, "-o", tmp_path / "trips.zip")
        assert (result.exit_code, (tmp_path / "trips.zip").exists()) == (1, False)
        assert words in result.stderr


def test_a_folder_with_no_manifest_is_told_what_to_write(tmp_path):
    folder = write_folder(tmp_path / "trips", {"one.json": "{}"})
    said = run("pack", folder, "-o", tmp_path / "trips.zip").stderr
    assert '{"format": 1, "title": "trips", "levels": ["one.json"]}' in said


def test_the_tutorial_ends_with_a_pack_that_a_friend_can_play(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "level-tutorial.md").read_text(encoding="utf-8")
    texts = re.findall(r"```jsonc?\n(.*?)```", page, re.DOTALL)
    names = ("lantern.json", "my-level.json", "pack.json")
    monkeypatch.chdir(write_folder(tmp_path / "lantern", dict(zip(names, texts, strict=True))))
    assert run(*re.search("twoburn (pack .*)", page)[1].split()).exit_code == 0
    played = []
    monkeypatch.setattr("game.app.launch.launch", played.append)
    assert run("play", tmp_path / "lantern.zip").exit_code == 0
    assert (played[0].title, listed()) == ("Out to Buoy", {"Lantern": ["Out to Buoy"]})
    assert "gold" in medals_of(played[0]).time
