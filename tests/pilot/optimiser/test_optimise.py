"""With mu = 1, from a round orbit of radius 1."""

import math

import pytest

from game.level import level_from_document
from game.pilot.optimiser import optimise
from game.pilot.optimiser.keys import by_keys
from game.pilot.plan import Autopilot
from game.runs.recorder import record
from game.runs.verify import verify
from game.sim.command import Command
from tests.runs.flights import HOHMANN, hohmann, transfer
from tests.runs.flights import by_keys as by_ramp

WORK = 1_000_000
BAND = {"type": "orbit", "around": "Hub", "radius": 2, "tolerance": "5%"}


def searched(level, aim, seed, work=WORK):
    """The result of the flight that is found, once it is seen to be a win by keys."""
    found = optimise(level, aim, [seed], work)
    replay = record(level, found.held)
    verdict = verify(replay)
    assert (replay.result.outcome, verdict.ok, verdict.unplayable) == ("won", True, None)
    assert by_keys(replay.held)
    return replay.result


def hohmann_cost(radius):
    axis = (1 + radius) / 2
    return math.sqrt(2 - 1 / axis) - 1 + math.sqrt(1 / radius) - math.sqrt(2 / radius - 1 / axis)


@pytest.mark.parametrize("changes", [{}, {"burn_warp": 4}, {"burn_warp": 50}], ids=str)
def test_the_cheap_flight_is_the_hohmann_transfer_to_the_near_edge_of_the_band(changes):
    level = hohmann(objectives=[BAND], **changes)
    assert searched(level, "cheap", transfer()).delta_v == pytest.approx(
        hohmann_cost(1.9), abs=1e-3
    )


def test_the_fast_flight_beats_the_shortest_hohmann_transfer_even_with_no_ramp_to_its_warp():
    burning, coasting = hohmann_cost(1.9) / 0.005, math.pi * 1.45**1.5 / 0.001 / 50
    assert searched(hohmann(objectives=[BAND]), "fast", transfer()).ticks < burning + coasting


def test_the_same_search_finds_the_same_flight():
    assert optimise(hohmann(), "fast", [transfer()], WORK // 4) == optimise(
        hohmann(), "fast", [transfer()], WORK // 4
    )


def test_in_a_group_it_follows_the_objectives_that_the_seed_met():
    far = {"type": "orbit", "around": "Hub", "radius": 9}
    high = {"type": "orbit", "around": "Hub", "apoapsis": 2, "tolerance": "5%"}
    goals = [{"type": "all", "of": [{"type": "any", "of": [far, BAND]}, high]}]
    cheap = searched(hohmann(objectives=goals), "cheap", transfer())
    assert cheap.delta_v == pytest.approx(hohmann_cost(1.9), abs=1e-3)


def test_a_landing_flown_at_part_throttle_is_flown_by_keys_for_the_suicide_burns_price():
    """From rest at a height h, in gravity g with thrust a, it costs a (v - landing) / (a - g)."""
    moon = {"name": "Moon", "mu": 1e8, "radius": 1e4}  # g = 1
    start = {"around": "Moon", "position": [10_050, 0, 0], "velocity": [-0.01, 0, 0]}
    ship = {"orbit": start, "acceleration": 4, "delta_v": 30, "landing_speed": 2}
    document = HOHMANN | {"system": {"G": 1, "bodies": [moon]}, "ship": ship, "time_scale": 1}
    level = level_from_document(document | {"objectives": [{"type": "land", "body": "Moon"}]})
    pilot = Autopilot(level.world(), 1)
    pilot.coast_to(7.0)
    seed = [*pilot.commands, (Command(prograde=-490_000), 400), (Command(), 600)]
    assert record(level, seed).result.outcome == "won"
    speed = math.sqrt((2 * 50 * 3 + 4) / 4)  # at which the burn starts
    assert searched(level, "cheap", seed, 4 * WORK).delta_v == pytest.approx(
        4 * (speed - 2) / 3, rel=0.03
    )


def test_a_hold_on_the_way_is_kept_however_fast_the_flight():
    high = {"type": "orbit", "around": "Hub", "apoapsis": 2, "hold": 5}
    level = hohmann(objectives=[high, BAND])
    fast = searched(level, "fast", transfer())
    assert 5 < fast.time < 5.6
    assert fast.ticks < record(level, by_ramp()).result.ticks


def test_a_ship_with_no_fuel_coasts_to_its_goal_at_top_warp():
    orbit = {"around": "Hub", "periapsis": 1, "apoapsis": 3, "true_anomaly": 180}
    ship = {"orbit": orbit, "acceleration": 5, "delta_v": 0}
    level = hohmann(ship=ship, objectives=[{"type": "reach", "body": "Hub", "within": 2}])
    seconds = (math.pi / 2 + 0.5) * 2**1.5  # Kepler's equation, from apoapsis to r = a
    assert searched(level, "fast", [(Command(), 9000)]).ticks == math.ceil(seconds / 0.001 / 50)


def test_commands_that_do_not_win_lead_to_no_flight():
    assert optimise(hohmann(), "fast", [[(Command(), 60)]], WORK) is None
