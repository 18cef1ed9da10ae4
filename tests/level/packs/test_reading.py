import json
import unicodedata
import zipfile

import pytest

from game.level import catalogue
from game.level.packs import limits
from game.runs.identity import level_hash
from tests.level.packs.making import (
    SYSTEM,
    files,
    level,
    listed,
    manifest,
    write_folder,
    write_zip,
)
from tests.support import ROOT, run, run_json

TRIPS = {"Trips": ["Near", "Far"]}


def errors(path):
    report = run_json("check", path)
    assert (run("check", path).exit_code, report["ok"]) == (1, False)
    return " ".join(f"{p['file']}:{p['line']} {p['message']}" for p in report["problems"])


def renamed(path, old, new):
    """Rewrite a member's name byte for byte, as zipfile flags every name that is not ASCII."""
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize("prefix", ["", "Trips/"])
@pytest.mark.parametrize(("name", "write"), [("t", write_folder), ("t.ZIP", write_zip)])
def test_a_folder_or_a_zip_is_listed_in_the_order_of_its_manifest(prefix, name, write):
    write(catalogue.my_folder() / name, {prefix + key: text for key, text in files().items()})
    assert listed() == TRIPS
    (pack,) = catalogue.my_packs()
    assert catalogue.pack_of(pack.entries[1].path).entries == pack.entries


def test_a_zip_from_macos_reads_like_any_other():
    split = unicodedata.normalize("NFD", "zoé").encode()
    contents = {"Trips/" + key.replace("zoé", "#####"): text for key, text in files().items()}
    litter = {"__MACOSX/Trips/._pack.json": b"\0\5\x16\7", "Trips/.DS_Store": b"\0", "Trips/": b""}
    renamed(write_zip(catalogue.my_folder() / "t.zip", contents | litter), b"#####", split)
    assert listed() == TRIPS


def test_a_zip_from_windows_reads_like_any_other():
    contents = {key.replace("/", "\\").replace("zoé", "###"): v for key, v in files().items()}
    text = manifest("Levels\\Zoé.JSON", "./levels/far.json").replace(",", ",\r\n")
    contents |= {"pack.json": text.encode("utf-16"), "Thumbs.db": b"\0"}
    renamed(write_zip(catalogue.my_folder() / "t.zip", contents), b"###", "zoé".encode("cp437"))
    assert listed() == TRIPS


def test_a_folder_with_no_manifest_lists_its_levels_by_number():
    contents = {f"{n}.json": level(f"L{n}", system=SYSTEM) for n in (10, 2, 1)}
    write_folder(catalogue.my_folder() / "loose", contents)
    write_folder(catalogue.my_folder() / "pictures", {"a.png": b""})
    assert listed() == {"loose": ["L1", "L2", "L10"]}


@pytest.mark.parametrize("name", ["../out.json", "..\\out.json", "a/../../out.json", "C:/x", "/x"])
def test_a_zip_writes_nothing_outside_itself(saves, name):
    path = write_zip(catalogue.my_folder() / "t.zip", files() | {name: "{}"})
    assert "leads outside the pack" in errors(path)
    assert listed() == {"t.zip": []}
    assert not list(saves.parent.rglob("out.json"))


@pytest.mark.parametrize(
    "change",
    [
        {"pack.json": manifest("../outside.json")},
        {"pack.json": manifest("../pack/levels/far.json")},
        {"levels/far.json": level("Far", system="../../outside.json")},
    ],
)
def test_a_pack_reads_nothing_outside_itself(tmp_path, change):
    (tmp_path / "outside.json").write_text('{"bodies": SECRET}')
    said = errors(write_folder(tmp_path / "pack", files() | change))
    assert "outside the pack" in said
    assert "SECRET" not in said


@pytest.mark.parametrize("link", ["toy.json", "levels/far.replay"])
def test_a_link_out_of_a_pack_is_refused(tmp_path, link):
    folder = write_folder(tmp_path / "pack", files())
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(tmp_path / "outside")
    if not (folder / link).is_symlink():
        pytest.skip("Wine makes no links")
    assert "link to something outside" in errors(folder)


def test_a_pack_past_a_limit_is_refused_before_it_is_unpacked(saves, monkeypatch):
    folder = catalogue.my_folder()
    many = {f"{n}.txt": "" for n in range(limits.MAX_FILES)}
    assert "at most 2,000 files" in errors(write_zip(folder / "many.zip", files() | many))
    with (folder / "big.zip").open("wb") as file:
        file.truncate(limits.MAX_ZIP_BYTES + 1)
    assert "limit of 50 MB" in errors(folder / "big.zip")
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    bomb = files() | {"zeros": bytes(1_000_000)}
    assert "limit of 1 MB" in errors(write_zip(folder / "bomb.zip", bomb))
    assert "limit of 1 MB" in errors(write_folder(folder / "heavy", bomb))
    assert [pack.broken for pack in catalogue.my_packs()] == [True] * 4
    assert not catalogue.unpacked_folder().exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"pack.json": manifest("levels/fra.json")}, 'Did you mean "far.json"?'),
        ({"pack.json": manifest("levels/far.json", "levels/far.json")}, "listed twice"),
        ({"pack.json": manifest(7)}, "Expected the path of a level"),
        ({"pack.json": manifest()}, "empty"),
        ({"pack.json": manifest("levels/far.json", format=2)}, "Update Twoburn"),
        ({"pack.json": manifest("levels/far.json", autor="")}, 'Did you mean "author"?'),
        ({"pack.json": "[]"}, "Expected an object"),
        ({"pack.json": "{\n"}, "pack.json:2"),
        ({"levels/far.json": "\n\n{"}, "far.json:3"),
        ({"LEVELS/FAR.json": "{}"}, "there twice"),
    ],
)
def test_a_fault_in_a_zip_is_named_by_its_place_in_the_zip(tmp_path, change, words):
    said = errors(write_zip(tmp_path / "t.zip", files() | change))
    assert words in said
    assert said.startswith(str(tmp_path / "t.zip"))


def test_a_zip_that_is_no_pack_says_why(tmp_path):
    path = tmp_path / "t.zip"
    assert "no pack.json" in errors(write_zip(path, {"a/pack.json": "{}", "b/pack.json": "{}"}))
    assert "Deflate" in errors(write_zip(path, files(), zipfile.ZIP_BZIP2))
    path.write_bytes(write_zip(path, files()).read_bytes()[:-30])
    assert "cut short" in errors(path)


def test_an_update_replaces_the_pack_and_keeps_the_hash_of_an_unchanged_level(tmp_path):
    def hashes(path):
        return [level_hash(entry.level.document) for entry in catalogue.adopt_pack(path).entries]

    before = hashes(write_zip(tmp_path / "trips-1.zip", files()))
    update = files() | {"levels/far.json": level("Further", 4)}
    after = hashes(write_folder(tmp_path / "trips-2", update))
    assert listed() == {"Trips": ["Near", "Further"]}
    assert (after[0] == before[0], after[1] == before[1]) == (True, False)
    kept = catalogue.my_folder() / "trips-1.zip.old-1"
    assert kept.read_bytes() == (tmp_path / "trips-1.zip").read_bytes()


def test_another_pack_of_the_same_file_name_replaces_nothing(tmp_path):
    catalogue.adopt_pack(write_zip(tmp_path / "t.zip", files()))
    other = files() | {"pack.json": manifest("levels/far.json", title="Other")}
    catalogue.adopt_pack(write_zip(tmp_path / "t.zip", other))
    assert listed() == {"Other": ["Far"], **TRIPS}


def test_a_removed_zip_leaves_nothing_behind():
    path = write_zip(catalogue.my_folder() / "t.zip", files())
    assert listed() == TRIPS
    path.unlink()
    assert (listed(), list(catalogue.unpacked_folder().iterdir())) == ({}, [])


def test_the_bundled_packs_are_packs_like_any_other():
    for pack in catalogue.packs():
        assert pack.problems == ()
        listing = json.loads((ROOT / "levels" / pack.name / "pack.json").read_text())
        assert [entry.path.name for entry in pack.entries] == listing["levels"]


def test_a_level_that_raises_breaks_only_its_own_entry(monkeypatch):
    monkeypatch.setattr("game.level.packs.pack.check_level", lambda path: 1 / 0)
    write_folder(catalogue.my_folder(), {"a.json": "{}"})
    (entry,) = catalogue.my_levels()
    assert (entry.title, entry.level) == ("a.json", None)
    assert "ZeroDivisionError" in entry.problems[0].message
