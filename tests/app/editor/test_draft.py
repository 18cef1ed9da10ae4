import pytest

from game.app.editor.draft import Edit, EditedFile
from game.errors import UserError
from game.files import paths
from game.level import catalogue

FUEL, TITLE = ("ship", "delta_v"), ("title",)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.json").write_text(catalogue.starter_level("mine"), encoding="utf-8")
    return path


def save(file, text, *changes):
    """As a text editor does: the whole of its own copy."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")
    return text


def test_an_edit_changes_one_value_and_undo_gives_back_every_byte(file):
    file.write_bytes(original := file.read_text().replace("\n", "\r\n").encode("utf-16"))
    draft = EditedFile(file)
    draft.change([Edit(file, FUEL, "5 km/s")])
    edited = original.decode("utf-16").replace('"4 km/s"', '"5 km/s"').encode("utf-16")
    assert (file.read_bytes(), draft.level.document["ship"]["delta_v"]) == (edited, "5 km/s")
    assert (draft.undo(), draft.undo(), file.read_bytes()) == (True, False, original)
    assert (draft.redo(), draft.redo(), file.read_bytes()) == (True, False, edited)


@pytest.mark.parametrize("act", [EditedFile.undo, lambda d: d.change([Edit(d.path, FUEL, 7)])])
def test_the_window_never_overwrites_a_save_that_it_has_not_shown(file, act):
    draft = EditedFile(file)
    draft.change([Edit(file, FUEL, "5 km/s")])
    theirs = save(file, file.read_text(), ('"Mine"', '"Theirs"'))
    with pytest.raises(UserError, match="another program"):
        act(draft)
    assert (file.read_text(), draft.level.title) == (theirs, "Theirs")


def test_a_save_of_a_stale_copy_loses_neither_change(file):
    stale, draft = file.read_text(), EditedFile(file)
    draft.change([Edit(file, FUEL, "5 km/s")])
    draft.change([Edit(file, ("objectives", 1), {"type": "escape", "from": "Tarn"})])
    for title in ("Theirs", "Theirs again"):
        save(file, stale, ('"Mine"', f'"{title}"'))
        assert draft.refresh()
        level = draft.level.document
        found = level["title"], level["ship"]["delta_v"], len(level["objectives"])
        assert found == (title, "5 km/s", 2)


def test_a_stale_copy_that_is_broken_at_first_still_loses_nothing(file):
    stale, draft = file.read_text(), EditedFile(file)
    draft.change([Edit(file, FUEL, "5 km/s")])
    save(file, stale, ('"Mine"', '"Theirs'))
    assert (draft.refresh(), draft.loads, draft.level.title) == (False, False, "Mine")
    with pytest.raises(UserError, match="Mend the JSON"):
        draft.change([Edit(file, TITLE, "No")])
    save(file, stale, ('"Mine"', '"Theirs"'))
    assert draft.refresh()
    assert (draft.level.title, draft.level.document["ship"]["delta_v"]) == ("Theirs", "5 km/s")


def test_where_both_change_one_value_the_save_stands_and_can_be_undone(file):
    stale, draft = file.read_text(), EditedFile(file)
    draft.change([Edit(file, FUEL, "5 km/s")])
    ours, theirs = file.read_text(), save(file, stale, ('"4 km/s"', '"6 km/s"'))
    assert (draft.refresh(), file.read_text()) == (False, theirs)
    assert (draft.undo(), file.read_text()) == (True, ours)
    assert (draft.redo(), file.read_text()) == (True, theirs)


def test_an_edit_is_not_made_again_on_another_body(file):
    stale, draft = file.read_text(), EditedFile(file)
    draft.change([Edit(file, ("system", "bodies", 1, "color"), "red")])
    theirs = save(file, stale, ('"bodies": [', '"bodies": [{"name": "New", "radius": 1},'))
    assert (draft.refresh(), file.read_text()) == (False, theirs)


def test_a_bundled_system_is_never_written(file):
    file.write_text((paths.LEVELS / "sol" / "red-planet.json").read_text(encoding="utf-8"))
    draft = EditedFile(file)
    with pytest.raises(UserError, match="bundled"):
        draft.change([Edit(draft.system_file, ("name",), "Solar System")])
