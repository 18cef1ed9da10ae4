import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import Burn, LevelError, level_from_document
from game.pilot.plan import fly_plan
from game.sim import load_world, save_world
from game.sim.command import FULL, Command
from game.sim.mission.score_attack import Fare, ScoreAttack
from game.sim.stepping import step

# From a circle of radius 1 with mu = 1, an apoapsis of 2 takes sqrt(4/3) - 1.
RAISE = 0.1547
FARE = {"ideal": RAISE, "points": 100, "seconds": 2}
YO_YO = {
    "format": 1,
    "title": "Yo-yo",
    "system": {"G": 1, "bodies": [{"name": "Rock", "mass": 1, "radius": 0.3}]},
    "clock": 20,
    "ship": {"orbit": {"around": "Rock", "semi_major_axis": 1}, "acceleration": 9, "delta_v": 0.5},
    "objectives": [
        {"type": "orbit", "around": "Rock", "apoapsis": 2, "fare": FARE},
        {"type": "orbit", "around": "Rock", "apoapsis": 1, "tolerance": "10%", "fare": FARE},
    ],
}


def yo_yo(**keys):
    return level_from_document(YO_YO | keys).world()


def fuel(world):
    return world.path(world.mission.ship).fuel(world.time)


def test_a_delivery_pays_its_share_of_the_fare_and_the_seconds_left_times_the_multiplier():
    attack = ScoreAttack((Fare(1000, 200, 300),), tank=5000, deadline=1800)
    paid = attack.pay(ticks=600, spent=1050, fuel=1000)
    assert (paid.efficiency, paid.multiplier, paid.points) == (95, 2, (190 + 20) * 2)
    assert (paid.fuel, attack.deadline) == (pytest.approx(1045), 2100)


@pytest.mark.parametrize(("used", "multiplier"), [(100, 5), (111, 5), (112, 4), (133, 4), (134, 1)])
def test_the_multiplier_rises_from_90_percent_and_is_lost_below_75(used, multiplier):
    attack = ScoreAttack((Fare(100, 100, 60),), tank=500, deadline=600, multiplier=4)
    assert attack.pay(0, used, 0).multiplier == multiplier


def test_the_multiplier_stops_at_nine_and_the_tank_at_full():
    attack = ScoreAttack((Fare(100, 100, 60),), tank=500, deadline=600, multiplier=9)
    assert attack.pay(0, 50, 450)[:4] == (100, 9, 990, 50)


def test_the_clock_ends_the_run_on_its_last_tick_at_any_warp():
    for warp in (1, 1000):
        world = yo_yo()
        step(world, Command(warp=warp), 10_000)
        assert (world.mission.outcome, world.ticks) == ("out_of_time", 20 * 60)


def test_the_jobs_come_round_again_and_pay_less_time():
    world = yo_yo(time_scale=0.01)
    fly_plan(world, [Burn(0.02 * n, RAISE * (-1) ** n) for n in range(5)])
    assert [paid.ticks for paid in world.mission.score_attack.deliveries] == [120, 120, 60, 60, 40]
    assert (world.mission.outcome, fuel(world)) == ("flying", pytest.approx(0.5))


def test_an_empty_tank_is_refilled_by_the_delivery_that_it_just_made():
    world = yo_yo(time_scale=0.01, ship=YO_YO["ship"] | {"delta_v": RAISE})
    step(world, Command(FULL), 104)
    assert (world.mission.outcome, world.mission.met) == ("flying", 1)
    assert fuel(world) == pytest.approx(RAISE)


def test_an_empty_tank_with_no_delivery_ahead_ends_the_run():
    world = yo_yo()
    step(world, Command(FULL), 60)
    assert (world.mission.outcome, world.mission.score_attack.score) == ("out_of_fuel", 0)


def post(name, angle):
    orbit = {"around": "Rock", "semi_major_axis": 1, "inclination": 180, "true_anomaly": angle}
    return {"name": name, "radius": 0.01, "orbit": orbit}


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-1, 1), st.integers(1, 40), st.integers(1, 150)), max_size=5))
def test_many_ticks_at_once_and_a_save_between_give_the_bits_of_one_at_a_time(held):
    keys = {
        "extras": {"bodies": [post("A", 100), post("B", 280)]},
        "objectives": [{"type": "reach", "body": b, "within": 0.4, "fare": FARE} for b in "AB"],
    }
    batched, single = yo_yo(**keys), yo_yo(**keys)
    for throttle, warp, ticks in [(0, 7, 60), *held]:
        command = Command(2000 * throttle, warp=warp)
        step(batched, command, ticks)
        batched = load_world(json.loads(json.dumps(save_world(batched))))
        for _ in range(ticks):
            step(single, command)
    assert batched.mission.met >= 2
    assert (batched.mission, fuel(batched)) == (single.mission, fuel(single))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"clock": 1e30}, "at most 3,600"),
        ({"clock": None}, 'Add "clock"'),
        ({"objectives": YO_YO["objectives"][:1]}, "two objectives or more"),
        ({"objectives": [*YO_YO["objectives"], {"type": "escape", "from": "Rock"}]}, 'a "fare"'),
    ],
)
def test_half_a_score_attack_is_refused_with_the_fix(keys, words):
    with pytest.raises(LevelError, match=words):
        yo_yo(**keys)
