import json

import pytest

from game.modes.tours import tour_level, tour_of
from game.runs.playback import Tape
from game.runs.replay import write_replay
from game.sim import load_world, save_world
from game.sim.courier.state import Courier
from game.sim.stepping import step
from scripts.courier_pilots import best_job, fly_tour
from tests.support import run_json


def daring(world, courier):
    """Weighs its jobs, but takes any landing or dive that the tank allows."""
    fuel = world.path(world.mission.ship).fuel(world.time)
    bold = (j for j in courier.jobs if j.kind in ("landing", "dive") and j.ideal < 0.9 * fuel)
    return next(bold, None) or best_job(world, courier)


@pytest.fixture(scope="module")
def flown():
    return fly_tour(1, daring, most_jobs=22)


def test_a_run_lands_dives_and_moves_on_and_verify_works_out_its_score(flown, tmp_path):
    write_replay(tmp_path / "run.replay", replay := flown.replay())
    report = run_json("verify", tmp_path / "run.replay")
    assert (report["ok"], report["courier_tour"], tour_of(replay)) == (True, 1, 1)
    assert report["score"] == flown.world.mission.score_attack.score > 0
    assert {"land", "air_in"} <= {event["type"] for event in report["events"]}
    assert flown.world.get(flown.world.mission.ship, Courier).visit == 1


def test_a_run_has_the_same_bits_tick_by_tick_and_through_a_save_at_every_delivery(flown):
    replay, world = flown.replay(), tour_level(1).world()
    for command, ticks in replay.held:
        met = world.mission.met
        for _ in range(ticks if command.warp > 1 else 1):
            step(world, command, 1 if command.warp > 1 else ticks)
        if world.mission.met > met:
            world = load_world(json.loads(json.dumps(save_world(world))))
    Tape(replay).play(whole := tour_level(1).world(), world.ticks)
    assert save_world(world) == save_world(whole) == save_world(flown.world)
