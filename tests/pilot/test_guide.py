"""The cues where no textbook rule wins, obeyed through the player's own controls."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from game.level import level_from_document, load_level
from game.pilot.cockpit import Cockpit, Controls, Guidance
from game.pilot.guide.cue import direction_of
from game.pilot.obedient import obey_cues
from game.sim.stepping import step
from scripts.scripted_pilot import fly_by_prompts
from tests.support import run, run_json

CASES = Path(__file__).with_name("cases")


def eccentric(**ship):
    document = json.loads((CASES / "cues-eccentric.json").read_text(encoding="utf-8"))
    return level_from_document(document | {"ship": document["ship"] | ship})


@pytest.mark.parametrize(("name", "enough"), [("cues-tilted", 3843), ("cues-eccentric", 1582)])
def test_the_cues_win_tilted_and_eccentric_missions_near_their_least_cost(name, enough, tmp_path):
    report = run_json("fly", CASES / f"{name}.json", "--cues", "--record", tmp_path / "a.replay")
    assert report["outcome"] == "won"
    assert report["delta_v"] < 1.03 * enough
    verdict = run_json("verify", tmp_path / "a.replay")
    assert (verdict["position"], verdict["playable"]) == (report["position"], True)


@pytest.mark.parametrize("name", ["halley", "next-door"])
def test_a_level_is_won_by_the_cues_without_its_route(name):
    obey_cues(world := load_level(name).world())
    assert world.mission.outcome == "won"


def test_a_pilot_who_is_late_for_every_burn_is_still_led_to_a_win():
    assert fly_by_prompts(eccentric(), seed=1).mission.outcome == "won"


def test_a_tank_that_cannot_win_is_called_so_before_any_burn():
    level = replace(eccentric(delta_v=300), route=())
    _, cue = obey_cues(world := level.world())
    assert not cue.affordable
    assert world.path(world.mission.ship).spent(world.time) == 0


def test_a_review_in_the_background_gives_the_same_cue_as_one_that_waits():
    waiting, cockpit = Cockpit(eccentric().world()), Cockpit(eccentric().world(), background=True)
    seen = [cockpit.cue]
    while not seen[-1].steered:
        if cockpit.guide.think():
            cockpit.refresh()
            seen.append(cockpit.cue)
    assert seen[-1] == waiting.cue
    assert any(cue.thinking for cue in seen)


def test_a_hidden_guide_does_not_search_or_steer():
    assert not Cockpit(eccentric().world(), guidance=Guidance.NONE).cue.steered


def test_a_key_that_is_not_the_cues_is_the_pilots_own_and_the_plan_is_made_again():
    cockpit = Cockpit(world := eccentric().world())
    before = cockpit.cue
    for _ in range(5):
        command = cockpit.command(Controls(*direction_of("normal")))
        step(world, command)
    step(world, cockpit.command(Controls()))
    assert (command.prograde, command.radial) == (0, 0)
    assert cockpit.cue.time != before.time
    obey_cues(world)
    assert world.mission.outcome == "won"


def test_cues_stop_at_a_time_and_do_not_go_with_a_plan():
    assert run_json("fly", "two-burns", "--cues", "--until", "100")["time"] == 100
    assert run("fly", "two-burns", "--cues", "--plan", "plan.json").exit_code == 2
