"""Flights that touch the ground or the air on their way, and groups that offer a choice."""

import math

import pytest

from game.pilot.optimiser import optimise, other_routes
from game.pilot.optimiser.keys import COAST, by_keys, pressed
from game.pilot.optimiser.legs import END, KeyLeg
from game.pilot.optimiser.model import Model
from game.pilot.optimiser.stages import FlightStage
from game.pilot.optimiser.surface.touchdown import with_last_moment_braking
from game.pilot.proximity.zones import Proximity
from game.pilot.solver import solve
from game.runs.recorder import record
from game.runs.verify import verify
from game.sim.readout import read
from game.sim.stepping import step
from tests.planning.descent.worlds import EARTH, MARS, MOON, level_at
from tests.runs.flights import hohmann

SKIMMING = math.sqrt(4902.8e9 / 1737.4e3)  # an orbit at the Moon's surface, in m/s
LAND = {"type": "land", "body": "Moon"}
ORBIT = {"type": "orbit", "around": "Moon", "altitude": "100 km", "tolerance": "40 km"}
CIRCLING = {"orbit": {"around": "Moon", "altitude": "100 km"}, "landing_speed": 10}
PACE = {"time_scale": 30, "max_warp": 200, "burn_warp": 2}


def cheapest(level):
    replay = record(level, optimise(level, "cheap", [solve(level).commands], 600_000).held)
    verdict = verify(replay)
    assert (replay.result.outcome, verdict.ok, verdict.unplayable) == ("won", True, None)
    assert by_keys(replay.held)
    return replay


def test_a_lift_off_presses_each_key_where_it_has_that_meaning():
    level = level_at([MOON], {"landed": {"on": "Moon"}}, ORBIT, **PACE)
    replay, world = cheapest(level), level.world()
    assert SKIMMING < replay.result.delta_v < 1.15 * SKIMMING
    proximity, last = Proximity(world), None
    for command, ticks in replay.held:
        near_ground = proximity.see(read(world)) is not None
        if command.throttled and command[:3] != last:
            assert command.surface == near_ground
        last = command[:3]
        step(world, command, ticks)


def test_a_landing_and_the_way_back_up_cost_little_more_than_two_orbital_speeds():
    replay = cheapest(level_at([MOON], CIRCLING, LAND, ORBIT, **PACE))
    assert 2 * SKIMMING < replay.result.delta_v < 2.25 * SKIMMING


def test_a_hop_to_a_pad_costs_about_two_throws():
    """The least speed for an arc is sqrt(2 (mu / R) s / (1 + s)), with s the sine of half of it."""
    sine, pad = math.sin(math.radians(10)), LAND | {"longitude": 20, "within": "5 km"}
    level = level_at([MOON], {"landed": {"on": "Moon"}, "landing_speed": 12}, pad, **PACE)
    throw = SKIMMING * math.sqrt(2 * sine / (1 + sine))
    assert 2 * throw < cheapest(level).result.delta_v < 2.5 * throw


def test_a_trial_that_would_burn_up_tells_how_hard_the_drag_is():
    """At periapsis it is density × exp(-h / H) × drag × v² / 2, which hardly slows this ship."""
    orbit = {"around": "Mars", "periapsis": "3489.5 km", "eccentricity": 0.5, "true_anomaly": -60}
    peak = 0.02 * math.exp(-100 / 11.1) * 1e-4 * 1.5 * 42828.37e9 / 3489.5e3 / 2
    ship = {"orbit": orbit, "drag": 1e-4, "max_drag": peak / 16}
    level = level_at([MARS | {"rotation": None}], ship, LAND | {"body": "Mars"}, **PACE)
    trial = Model(FlightStage(level), "cheap").fly((KeyLeg(COAST, 4000), END))
    assert trial.violation == pytest.approx(16**0.25 - 1, rel=0.01)


@pytest.mark.parametrize("rotation", [None, "27.32 d", "2 d"])
@pytest.mark.parametrize("time_scale", [3, 10])
def test_braking_at_the_last_moment_lands_a_ship_that_would_crash(rotation, time_scale):
    moon, ship = MOON | {"rotation": rotation}, CIRCLING | {"landing_speed": 12}
    level = level_at([moon], ship, LAND, time_scale=time_scale, max_warp=2500, burn_warp=10)
    stage, deorbit = FlightStage(level), [(pressed(-1, 0, 0), 480 // time_scale)]
    held = with_last_moment_braking(stage, deorbit, stage.world().mission.objective.centre)
    assert record(level, [*deorbit, (COAST, 99_999)]).result.outcome == "crashed"
    result = record(level, [*held, (COAST, 999)]).result
    assert result.outcome == "won"
    assert SKIMMING < result.delta_v < 1.15 * SKIMMING


def test_a_ship_that_its_parachute_will_land_does_not_brake():
    ship = {"orbit": {"around": "Earth", "altitude": "200 km"}, "drag": 0.2, "landing_speed": 10}
    stage = FlightStage(level_at([EARTH], ship, LAND | {"body": "Earth"}, **PACE))
    deorbit, earth = [(pressed(-1, 0, 0), 40)], stage.world().mission.objective.centre
    assert with_last_moment_braking(stage, deorbit, earth) == deorbit


def test_a_stage_keeps_back_the_fuel_that_the_rest_needs():
    level = level_at([MOON], CIRCLING | {"delta_v": 4400}, LAND, ORBIT, **PACE)
    assert FlightStage(level).until_landing([solve(level).commands]).reserve == pytest.approx(
        2200, rel=0.05
    )


@pytest.mark.parametrize("kind", ["any", "all"])
def test_each_choice_and_order_of_a_group_gives_a_seed(kind):
    orbits = [
        {"type": "orbit", "around": "Hub", "radius": r, "tolerance": "5%"} for r in (1.5, 0.7)
    ]
    ship = {"orbit": {"around": "Hub", "semi_major_axis": 1}, "acceleration": 5, "delta_v": 2}
    level = hohmann(ship=ship, objectives=[{"type": kind, "of": orbits}])
    known = [solve(level).commands]
    seeds = [*known, *other_routes(FlightStage(level), known)]
    assert len(seeds) == len({FlightStage(level).met_by(seed) for seed in seeds}) == 2
