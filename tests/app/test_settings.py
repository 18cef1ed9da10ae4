import json
from pathlib import Path

import pygame
import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from game.app import settings
from game.app.input.actions import ACTIONS, Bindings
from game.app.scenes.options import Option, sections
from game.app.settings import Settings
from game.files import jsonc


def store(data):
    settings.file().parent.mkdir(exist_ok=True)
    settings.file().write_bytes(data)


def test_every_value_on_offer_survives_the_file():
    options = [row for rows in sections(()).values() for row in rows if isinstance(row, Option)]
    for end in (0, -1):
        chosen = Settings(**{option.name: [*option.values][end] for option in options})
        settings.save(chosen)
        assert settings.load() == (chosen, "")


def test_a_change_is_there_at_the_next_launch(start):
    player = start()
    player.tap("PAGEUP", "DOWN", "RETURN", "LEFT", "LEFT")
    assert start().app.settings.engine_volume == 0.5


def test_no_default_key_or_gamepad_control_has_two_meanings_in_flight():
    assert not any(Bindings({}).conflicts(n) for n, a in ACTIONS.items() if a.group != "Menu")
    pads = [action.pad for action in ACTIONS.values() if action.pad and action.group != "Menu"]
    assert len(pads) == len(set(pads))


def test_a_remapped_key_shows_its_conflict_and_flies_the_ship(start, hop):
    player = start(hop)
    player.tap("ESCAPE", "UP", "UP", "RETURN", "DOWN", "DOWN", "DOWN", "RETURN", "RETURN", "S")
    assert {"Conflict: Retrograde", "Conflict: Prograde"} <= player.look().keys()
    player.tap("RETURN", "F3", "RETURN", "ESCAPE")
    assert player.app.settings.keys == {"prograde": pygame.KSCAN_F3}
    assert not any("Conflict" in words for words in player.look())
    player.tap("ESCAPE", "ESCAPE", "ESCAPE", "W")
    player.wait(2)
    assert player.scene.waiting
    player.tap("F3")
    player.wait(2)
    assert player.scene.cockpit.readout.delta_v_spent > 0


@pytest.mark.parametrize(
    "data", [b"", b'{"format": 1, "music', b"\0" * 99, b"[]", b'{"format": 0}', b'{"keys": 3}']
)
def test_a_damaged_file_is_set_aside_with_a_message(start, saves, data):
    store(data)
    player = start()
    (kept,) = saves.glob("settings.json.damaged-*")
    assert kept.read_bytes() == data
    assert kept.name in player.notices
    assert settings.load() == (Settings(), "")


@pytest.mark.parametrize("cause", ["later release", "locked"])
def test_a_file_that_may_be_sound_is_left_as_it_is(saves, monkeypatch, cause):
    def locked(path):
        raise jsonc.Unreadable(str(path), "The file cannot be read: it is locked.")

    store(data := b'{"format": 2, "frame_cap": 144}')
    if cause == "locked":
        monkeypatch.setattr(jsonc, "read_text", locked)
    loaded, complaint = settings.load()
    assert (loaded, cause in complaint) == (Settings(), True)
    with pytest.raises(OSError, match=cause):
        settings.update({"prompts": False})
    assert [file.read_bytes() for file in saves.glob("settings*")] == [data]


def test_one_bad_value_costs_no_other():
    store(b'{"format": 1, "frame_cap": 0, "colour_blind": true, "from_later": [1]}')
    loaded, complaint = settings.load()
    assert (loaded.frame_cap, loaded.colour_blind) == (1000, True)
    assert '"frame_cap" should be a number from 10 to 1000, not 0.' in complaint
    assert json.loads(settings.file().read_text())["from_later"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_reads_the_same_from_any_editor(encoding):
    store(
        '{\r\n"format": 1, // mine\r\n"frame_cap": "144", "keys": {"fine": 4.0},\r\n}'.encode(
            encoding
        )
    )
    assert settings.load() == (Settings(frame_cap=144, keys={"fine": 4}), "")


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
@given(
    st.sampled_from(["interface_scale", "frame_cap", "music_volume"]),
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
)
def test_no_stored_value_gives_a_number_out_of_range(name, value):
    store(json.dumps({"format": 1, name: value}).encode())
    loaded, _ = settings.load()
    assert 0.5 <= loaded.interface_scale <= 2
    assert 10 <= loaded.frame_cap <= 1000
    assert 0 <= loaded.music_volume <= 1


def test_a_folder_that_cannot_be_written_gives_a_message_and_the_game_goes_on(start, saves):
    saves.write_text("a file where the folder should be")
    player = start(first=True)
    player.tap("F12")
    player.wait(2, dt=0.5)
    assert "settings could not be saved" in player.notices
    assert "screenshot could not be saved" in player.notices


def test_settings_of_format_1_open_whole(saves):
    sample = (Path(__file__).parent / "samples" / "format-1.settings.json").read_text("utf-8")
    saves.mkdir()
    settings.file().write_text(sample, "utf-8")
    stored = {key: value for key, value in json.loads(sample).items() if key != "format"}
    assert settings.load() == (settings.Settings(**stored), "")


@pytest.mark.parametrize("bad", [b"NaN", b"-Infinity", b"1e999", b"big", b"'1'"])
def test_one_value_that_is_not_json_costs_only_that_setting(bad):
    stored = (Path(__file__).parent / "cases" / "settings-nan.json").read_bytes()
    settings.file().parent.mkdir(exist_ok=True)
    settings.file().write_bytes(stored.replace(b"NaN", bad))
    loaded, complaint = settings.load()
    assert (loaded.interface_scale, loaded.frame_cap, loaded.keys) == (1, 144, {"prograde": 12})
    assert loaded.full_screen and "could not be read in full" in complaint
