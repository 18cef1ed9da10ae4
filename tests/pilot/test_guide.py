"""The cues where no textbook rule wins, obeyed through the player's own controls."""

import json
import math
from collections import deque
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest

from game.level import level_from_document, load_level
from game.pilot.cockpit import Cockpit, Controls, Guidance
from game.pilot.guide.cue import ACTIONS, direction_of
from game.pilot.guide.rehearsal import plainly_won_by_the_rules
from game.pilot.obedient import obey_cues
from game.pilot.solver.trial import TrialFlight
from game.sim.command import Command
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


def fly_late(level, late=12):
    """With the assists on, and every key `late` ticks after its cue. Returns the cues too."""
    cockpit = Cockpit(world := level.world(), route=level.route)
    asked, cues = deque([None] * late), []
    while world.mission.outcome == "flying" and len(cues) < 5000:
        cues.append(cue := cockpit.cue)
        asked.append(cue.action if cue.phase in ("burn", "burning", "danger") else None)
        if not (held := asked.popleft()) and cue.phase in ("wait", "coast"):
            cockpit.warp_to_next_event()
        if world.ticks or held or not any(asked):
            step(world, cockpit.command(Controls(*direction_of(held)) if held else Controls()))
    return world, cues


def test_a_hand_that_is_a_little_late_flies_a_searched_plan_to_the_bit():
    obey_cues(prompt := eccentric().world())
    late, _ = fly_late(eccentric())
    assert late.mission.outcome == "won"
    spent = [world.path(world.mission.ship).spent(world.time) for world in (prompt, late)]
    assert spent[0] == spent[1]


def test_a_route_with_no_time_between_its_burns_is_won_by_a_late_hand():
    # Two arcs of radius v² / a = 100 m, each through 0.2 rad, shift it by 200 (1 − cos 0.2).
    rock = {"name": "Rock", "mu": "1e-6 m3/s2", "radius": "1 m"}
    gate = {"name": "Gate", "radius": "0.02 m", "position": ["10003.987 m", "50 m"]}
    orbit = {"around": "Rock", "position": ["10000 m", "0 m"], "velocity": ["0 m/s", "10 m/s"]}
    document = {
        "format": 1,
        "title": "Swerve",
        "system": {"name": "Swerve", "bodies": [rock, gate]},
        "time_scale": 1,
        "ship": {"orbit": orbit, "acceleration": "1 m/s2", "delta_v": "4.5 m/s"},
        "objectives": [{"type": "reach", "body": "Gate", "within": "0.1 m"}],
        "route": [{"at": 0.5, "radial": 2}, {"at": 2.5, "radial": -2}],
    }
    world, cues = fly_late(level_from_document(document))
    assert world.mission.outcome == "won"
    assert world.path(world.mission.ship).spent(world.time) == pytest.approx(4)
    assert [key for key, _ in groupby(cue.action for cue in cues) if key] == [*ACTIONS[1]]


@pytest.mark.parametrize("coasted", [0, 5])
def test_rules_that_would_lose_are_never_cued_while_the_review_runs(coasted):
    # The rules would turn the plane here and now, at twice the speed. That is more than the tank.
    step(world := load_level("u-turn").world(), Command(), coasted)
    cockpit = Cockpit(world, background=True)
    while not cockpit.cue.steered:
        assert cockpit.cue.thinking
        if cockpit.guide.think():
            cockpit.refresh()
    assert cockpit.cue.action == "prograde"


def test_a_lesson_is_cued_in_its_first_frame():
    assert Cockpit(load_level("two-burns").world(), background=True).cue.action == "prograde"


def test_a_quick_rehearsal_that_breaks_down_leaves_no_limit_on_the_review(monkeypatch):
    start = TrialFlight.copy_of(load_level("two-burns").world())
    monkeypatch.setattr(TrialFlight, "hold", lambda *_: 1 / 0)
    assert not plainly_won_by_the_rules(start)
    assert start.world.budget.limit == math.inf


def test_the_cues_finish_an_ascent_and_lead_on_to_a_second_landing():
    obey_cues(world := load_level("island-hopping").world())
    assert world.mission.outcome == "won"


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
