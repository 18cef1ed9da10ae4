"""Playing with the mouse alone."""

from pathlib import Path

import pygame
import pytest

from game.level import load_level

STORY = Path(__file__).parent / "cases" / "story.json"


def point_at(player, words):
    player.send(pygame.MOUSEMOTION, pos=(5, 5), rel=(1, 1), buttons=(0, 0, 0))
    at = [part * player.app.theme.scale for part in player.look()[words].center]
    player.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    return at


def hold_button(player, words, until):
    at = point_at(player, words)
    player.send(pygame.MOUSEMOTION, pos=at, rel=(3, 3), buttons=(1, 0, 0))
    player.wait_for(until)
    player.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    player.wait(2)


def test_a_lesson_is_won_and_left_without_a_key(start):
    player = start("two-burns")
    flight = player.scene
    hold_button(player, "Boost", until="Let go")
    assert flight.view.camera.automatic  # A hand that shakes on a button does not pan.
    player.click("Skip")
    player.wait_for("Hold W", frames=180)
    hold_button(player, "Boost", until="Let go")
    player.wait_for("Mission complete")
    player.click("Missions")
    assert player.caption == "Campaign"


def test_the_buttons_give_way_to_the_keyboard_and_take_fine_with_them(start, hop):
    player = start(hop)
    point_at(player, "Fine")
    assert player.app.devices.held("fine")
    player.tap("W")
    assert "Fine" not in player.look() and not player.app.devices.held("fine")


def test_ten_notches_in_eighty_steps_of_a_touchpad_are_ten_notches(start, hop):
    player = start(hop)
    notches = []
    player.scene.wheel = notches.append
    for _ in range(10):  # pygame passes on only the step that completes each notch.
        player.send(pygame.MOUSEWHEEL, y=1, precise_y=0.125)
    assert sum(notches) == 10


@pytest.mark.parametrize("in_flight", [True, False])
def test_all_of_a_long_briefing_can_be_read(start, saves, in_flight):
    player = start(STORY if in_flight else None)
    if not in_flight:
        player.send(pygame.DROPFILE, file=str(STORY))
        player.wait(5)
    story, read = " ".join(load_level(STORY).briefing.split()), ""
    for _ in range(20):
        seen = player.look()
        for words in [*seen] * 3:  # The story repeats itself, and a line is seen only once.
            if story.startswith(longer := f"{read} {words}".strip()) and (
                len(words) > 9 or longer == story
            ):
                read = longer
        if read == story:
            break
        player.click(next(words for words in seen if words.startswith(" page ")))
    assert read == story
