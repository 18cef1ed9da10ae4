import time

import pygame
import pytest

from game.files import paths
from game.level import catalogue, load_level
from game.runs.medals import proof_of


@pytest.fixture
def author(start):
    """In the editor, on a new level."""
    player = start()
    player.click("My levels")
    player.tap("N", "RETURN")
    player.wait(1)
    player.file = catalogue.my_folder() / "my-level.json"
    return player


def drag(player, handle, dx, dy):
    player.wait(8, dt=0.5)
    player.look()
    x, y = (part * player.app.theme.scale for part in player.scene.map.knobs[handle])
    player.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    player.send(pygame.MOUSEMOTION, pos=(x + dx, y + dy), rel=(dx, dy), buttons=(1, 0, 0))
    player.look()


def type_in(player, key, text):
    player.click(key)
    player.send(pygame.TEXTINPUT, text=text)
    player.tap("RETURN")


def test_a_drag_rewrites_one_value_and_escape_or_undo_takes_it_back(author):
    original = author.file.read_text()
    author.tap("DOWN")
    drag(author, "Size", 0, -40)
    author.tap("ESCAPE")
    assert (author.caption, author.file.read_text()) == ("Editing my-level.json", original)
    drag(author, "Size", 0, -40)
    author.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    altitude = load_level(author.file).document["ship"]["orbit"]["altitude"]
    assert 1000 < float(altitude.removesuffix(" km")) < 2500
    assert author.file.read_text() == original.replace('"400 km"', f'"{altitude}"')
    author.tap("Z")
    assert author.file.read_text() == original


def test_a_mistake_shows_beside_its_key_and_stops_a_test_flight(author):
    author.click("Ship")
    type_in(author, "delta_v", "5 km")
    seen = author.look()
    beside = [words for words in seen if 0 < seen[words].y - seen["delta_v"].y < 40]
    assert any("unit of length" in words for words in beside)
    author.tap("T")
    assert "Mend" in author.notices
    type_in(author, "delta_v", "5 km/s")
    author.tap("T")
    assert author.scene.level.document["ship"]["delta_v"] == "5 km/s"
    author.tap("ESCAPE", "E")
    assert author.caption == "Editing my-level.json"


def test_keys_that_are_typed_into_a_value_do_nothing_else(author):
    author.click("title")
    author.tap("T", "1", "Z", "END", "BACKSPACE", "RETURN")
    assert (author.caption, load_level(author.file).title) == ("Editing my-level.json", "My leve")


def test_a_save_in_a_text_editor_shows_at_once(author):
    author.file.write_text(author.file.read_text().replace("Pip", "Squeak"))
    author.wait(2, dt=0.2)
    assert "Squeak" in author.look()
    author.file.write_text("{")
    author.wait(2, dt=0.2)
    assert "not closed" in " ".join(author.look())


def test_a_level_is_proved_in_the_background(author):
    author.tap("P")
    assert "Proving" in " ".join(author.look())
    while author.scene.bench.proving:
        time.sleep(0.05)
        author.wait(1)
    assert "Proved: won" in author.notices
    assert proof_of(load_level(author.file)).result.outcome == "won"


def test_a_bundled_mission_is_edited_as_a_copy(start):
    player, original = start(), catalogue.packs()[0].entries[0].path
    player.tap("E")
    player.wait(1)
    assert player.scene.bench.draft.path == catalogue.my_folder() / original.name
    assert not player.scene.bench.draft.path.is_relative_to(paths.LEVELS)
