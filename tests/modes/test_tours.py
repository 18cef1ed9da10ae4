import json
from pathlib import Path

from game.modes.tours import tour_level, tour_of
from game.runs.playback import Tape
from game.runs.replay import read_replay
from game.sim import load_world, save_world
from game.sim.courier.state import Courier
from game.sim.stepping import step
from scripts.courier_pilots import best_job, fly_tour
from tests.support import run_json

SAMPLE = Path(__file__).with_name("samples") / "tour-1.replay"  # machine-flown


def test_a_stored_run_that_lands_dives_and_moves_on_keeps_its_tour_and_its_score():
    report = run_json("verify", SAMPLE)
    assert (report["ok"], report["courier_tour"], report["score"]) == (True, 1, 56_632)
    assert {"land", "air_in"} <= {event["type"] for event in report["events"]}


def test_a_tour_with_another_seed_or_a_bigger_tank_is_not_the_games_own():
    replay = read_replay(SAMPLE)
    for key, change in (("courier", {"seed": 2}), ("ship", {"delta_v": 9000})):
        level = replay.level | {key: replay.level[key] | change}
        assert tour_of(replay.model_copy(update={"level": level})) is None


def test_the_guide_leads_a_pilot_through_a_dozen_jobs():
    mission = fly_tour(2, best_job, most_jobs=12).world.mission
    assert (mission.outcome, mission.met) == ("flying", 12)


def test_a_run_has_the_same_bits_tick_by_tick_and_through_a_save_at_every_delivery():
    replay, world = read_replay(SAMPLE), tour_level(1).world()
    for command, ticks in replay.held:
        met = world.mission.met
        for _ in range(ticks if command.warp > 1 else 1):
            step(world, command, 1 if command.warp > 1 else ticks)
        if world.mission.met > met:
            world = load_world(json.loads(json.dumps(save_world(world))))
    Tape(replay).play(whole := tour_level(1).world(), world.ticks)
    assert save_world(world) == save_world(whole)
    assert world.get(world.mission.ship, Courier).visit == 1
