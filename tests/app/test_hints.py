"""What the guide shows, and when."""

from dataclasses import replace

import pytest

from game.app.runs.recording import recording_of
from game.level import catalogue
from game.pilot.cockpit import Guidance
from game.pilot.guide.cue import Cue
from game.render.ui.labels import Labels


@pytest.fixture
def labels(monkeypatch):
    """The titles of the labels on the map in one frame."""

    def titles(player):
        seen, add = [], Labels.add
        with monkeypatch.context() as patch:
            patch.setattr(Labels, "add", lambda s, label: (seen.append(label), add(s, label)))
            player.wait(1)
            player.look()
        return {label.lines[0].text for label in seen}

    return titles


def test_only_flight_school_is_guided_and_every_other_mission_has_a_hint():
    entries = [entry for pack in catalogue.packs() for entry in pack.entries]
    assert all(e.level.guided for e in entries if e.path.parent.name == "flight-school")
    released = ("earth-and-moon", "sol", "far-stars", "arcade")
    for entry in (e for e in entries if e.path.parent.name in released):
        assert not entry.level.guided
        assert any(prompt.when == "hint" for prompt in entry.level.prompts), entry.path


def test_the_hint_key_gives_a_sentence_then_the_route_then_the_cues(start, labels):
    player = start("moonshot")
    assert "Window" in labels(player) and "Burn prograde" not in labels(player)
    player.tap("I")
    assert "Burn prograde" not in labels(player)
    assert "hold W until the path meets it" in player.caption
    assert recording_of(player.scene).category != "guided"
    player.tap("I")
    assert "Burn prograde" in labels(player)
    assert recording_of(player.scene).category == "guided"
    player.tap("I", "SPACE")
    player.wait_for("Hold W")
    assert "Burn prograde now" in labels(player)
    player.tap("I", "R")
    assert "Burn prograde" not in labels(player)
    assert recording_of(player.scene).category != "guided"


def test_a_hidden_cue_is_silent_and_does_not_brake_the_warp(start):
    player = start("moonshot")
    player.tap("RETURN")
    player.wait(150)
    assert player.scene.world.base_ticks == 150 * 20
    assert "cue" not in player.heard


def test_a_lesson_hides_its_cues_when_prompts_are_off(start, labels):
    player = start("first-light")
    assert "Burn prograde now" in labels(player) and "Space skips" in player.caption
    player.app.change(prompts=False)
    assert "Burn prograde now" not in labels(start("first-light"))


def test_a_hint_is_offered_at_the_third_loss(start, hop):
    player, offers = start(hop), []
    flight = player.scene
    for _ in range(3):
        flight.restart()
        player.hold("S")
        player.wait_for("Ship lost")
        player.release("S")
        offers.append("Give me a hint" in player.look())
    assert offers == [False, False, True]
    player.click("Give me a hint")
    assert (player.scene, flight.guidance, flight.world.ticks) == (flight, 1, 0)


def test_an_overshoot_into_debris_is_called_debris_and_blamed_on_the_burn(start):
    player = start("mind-the-gap")
    flight = player.scene
    player.hold("W")
    player.wait(180)
    player.release("W")
    player.tap("9")
    player.wait_for("Ship lost")
    assert flight.report.reason.endswith("debris around Saturn. A burn went on too long.")
    assert flight.view._effects.called[0] == "Debris"


def test_with_rotate_and_thrust_a_searched_burn_is_cued_on_the_thrust_key(start):
    player = start("plane-change")
    player.app.settings = replace(player.app.settings, rotate_and_thrust=True)
    flight = player.scene
    flight.cockpit.guide.cue = lambda readout: Cue("burn", "normal", 0.0, steered=True)
    flight.guidance = Guidance.CUES
    player.wait(1)
    assert player.caption.endswith("Hold W to fly the burn.")
