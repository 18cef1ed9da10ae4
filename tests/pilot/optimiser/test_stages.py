"""Flights that touch the ground or the air on their way, and groups that offer a choice."""

import math

import pytest

from game.pilot.optimiser import optimise, other_routes
from game.pilot.optimiser.keys import COAST, by_keys, pressed
from game.pilot.optimiser.stages import Stage
from game.pilot.optimiser.surface.touchdown import with_last_moment_braking
from game.pilot.proximity.zones import Proximity
from game.pilot.solver import solve
from game.runs.recorder import record
from game.runs.verify import verify
from game.sim.readout import read
from game.sim.stepping import step
from tests.planning.descent.worlds import MOON, level_at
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


def test_braking_at_the_last_moment_lands_a_ship_that_would_crash():
    level = level_at([MOON], CIRCLING, LAND, **PACE)
    stage, deorbit = Stage(level), [(pressed(-1, 0, 0), 16)]
    held = with_last_moment_braking(stage, deorbit, stage.world().mission.objective.centre)
    assert record(level, [*deorbit, (COAST, 9999)]).result.outcome == "crashed"
    result = record(level, [*held, (COAST, 100)]).result
    assert result.outcome == "won"
    assert SKIMMING < result.delta_v < 1.15 * SKIMMING


def test_a_stage_keeps_back_the_fuel_that_the_rest_needs():
    level = level_at([MOON], CIRCLING | {"delta_v": 4400}, LAND, ORBIT, **PACE)
    assert Stage(level).until_landing([solve(level).commands]).reserve == pytest.approx(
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
    seeds = [*known, *other_routes(Stage(level), known)]
    assert len(seeds) == len({Stage(level).met_by(seed) for seed in seeds}) == 2
