import itertools
from dataclasses import replace

import pygame
import pytest

from game.app.feature import LevelAction
from game.app.features import FEATURES
from game.app.input.actions import ACTIONS
from game.app.personal_best import PersonalBest
from game.app.scenes import level_list
from game.app.scenes.campaign import CampaignTab
from game.app.scenes.cards import draw_card
from game.app.scenes.settings import SettingsTab
from game.level import catalogue
from scripts.random_input import play_at_random


def test_the_menu_reaches_a_flight_and_back_by_keyboard(start):
    player = start()
    player.tap("RIGHT", "RETURN")
    assert player.scene.label == "Mission 2"
    player.tap("ESCAPE", "UP", "RETURN", "ESCAPE", "RETURN")
    assert player.app.scenes == []


def test_the_menu_reaches_a_flight_and_back_by_gamepad(start):
    player = start()
    player.tilt("LEFTX", 1)
    player.tilt("LEFTX", 0)
    player.press("A")
    assert player.scene.label == "Mission 2"
    player.press("START", "DPAD_UP", "A", "LEFTSHOULDER")
    assert player.caption == "Settings"


def test_a_hint_with_no_gamepad_button_of_its_own_borrows_one(start):
    ran = []
    actions = [
        LevelAction(name, f"Do {name}", lambda *_, name=name: ran.append(name))
        for name in ("ghost", "show_me")
    ]
    player = start(features=replace(FEATURES, level_actions=tuple(actions)))
    player.press("Y", "X")
    seen = player.look()
    assert ran == ["show_me", "ghost"]
    assert seen["X"].x < seen["Do ghost"].x < seen["Y"].x < seen["Do show_me"].x


def test_the_menu_reaches_a_flight_and_back_by_mouse(start):
    player = start()
    player.look()
    player.wait(10)
    player.click(catalogue.packs()[0].entries[1].title)
    player.click("Fly")
    player.tap("ESCAPE")
    assert player.app.scenes[1].label == "Mission 2"
    for words in ("Missions", "Settings", "Reduced motion"):
        player.click(words)
    assert player.app.settings.reduced_motion


def test_a_long_list_scrolls_to_the_chosen_card_and_shows_progress(start, monkeypatch, hop):
    packs = [catalogue.Pack(name, name, (catalogue.Entry(hop),) * 7) for name in "ABCDZ"]
    monkeypatch.setattr(catalogue, "packs", lambda: packs)
    best = PersonalBest(9.82, 0.3, "gold", "silver")
    player = start(features=replace(FEATURES, personal_best=lambda app, level: best))
    player.tap("LEFT")
    assert player.look()["A"].top > 0
    player.wait(60)
    drawn = {}

    def spy(ui, card, rect, *state):
        drawn[card] = rect
        draw_card(ui, card, rect, *state)

    monkeypatch.setattr(level_list, "draw_card", spy)
    seen, chosen = player.look(), drawn[player.scene.tab.cards[-1]]
    assert seen["A"].bottom < 0
    assert seen["TWOBURN"].bottom < seen["Z"].top < chosen.top < chosen.bottom < seen["Quit"].top
    assert {"0:09.82", "7 of 7", "35"} <= seen.keys()
    player.tap("RETURN")
    assert player.scene.label == "Mission 35"


@pytest.mark.parametrize("size", [(1024, 600), (2560, 1080)])
def test_no_text_overlaps_or_leaves_the_window(start, size):
    player = start(features=replace(FEATURES, tabs={1: CampaignTab, 2: SettingsTab}))
    player.app.window.native.size = size
    player.app.change(interface_scale=1.25, reduced_motion=True)
    window = pygame.FRect(0, 0, *(side / player.app.theme.scale for side in size))
    for keys in (["TAB"], *[["DOWN"]] * 5):
        player.tap(*keys)
        places = [place.inflate(0, -4) for place in player.look().values()]
        assert all(window.contains(place) for place in places)
        assert not any(a.colliderect(b) for a, b in itertools.combinations(places, 2))


def test_help_shows_the_players_own_keys_and_the_glossary(start):
    player = start()
    player.app.change(keys={"prograde": pygame.KSCAN_F3})
    player.tap("F1")
    seen = player.look()
    assert seen["F3"].centery == pytest.approx(seen["Prograde: speed up"].centery, abs=2)
    player.tap("TAB")
    assert "Hohmann transfer" in player.look()


def test_every_row_of_the_help_has_room_in_the_smallest_window(start):
    player = start()
    player.tap("F1")
    seen = player.look()
    seen = {words.partition(":")[0]: place for words, place in seen.items()}
    rows = [seen[action.label] for action in ACTIONS.values() if action.remappable]
    assert not any(a.inflate(0, 6).colliderect(b) for a, b in itertools.permutations(rows, 2))


def test_screenshots_never_overwrite_each_other(start, saves):
    player = start()
    player.look()
    player.tap("F12", "F12")
    sizes = [pygame.image.load(path).size for path in saves.glob("screenshots/*.png")]
    assert sizes == [player.app.window.surface.size] * 2


def test_random_input_causes_no_exception(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    seen = play_at_random(400, 1, tmp_path)
    assert seen.total() >= 400
    assert {"CampaignTab", "SettingsTab", "Flight", "Pause"} <= seen.keys()
