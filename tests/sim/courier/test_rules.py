import json
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import LevelError, level_from_document
from game.modes.tours import tour_document, tour_level
from game.sim import Ship, load_world, save_world
from game.sim.command import Command
from game.sim.courier import pay
from game.sim.courier.dealing import LAST_PAID, deal
from game.sim.courier.destinations import PARKING
from game.sim.courier.state import Cloud, Courier
from game.sim.courier.upgrades import UPGRADES, Fit, fit_of
from game.sim.mission.objectives import Group, Reach
from game.sim.queries import predict_relative
from game.sim.stepping import step

MU, START = 3.6e14, 14e6  # of a tour's first planet, and the ship's circle
SECOND = 60


def begin(tour=1, upgrades=()):
    world = tour_level(tour).world()
    courier = world.get(world.mission.ship, Courier)
    courier.upgrades = upgrades
    return world, world.mission, courier


def deliver(world, **changes):
    """Put the first job's target where the ship is, and let a tick pass."""
    mission = world.mission
    courier, path = world.get(mission.ship, Courier), world.path(mission.ship)
    here = Reach(path.state(world.time)[0], 1e9)
    job = replace(courier.jobs[0], objective=here, **changes)
    courier.jobs = (job, *courier.jobs[1:])
    mission.objectives = (*mission.objectives[:-1], Group((here,), 1))
    step(world, Command())
    return mission.score_attack.deliveries[-1]


def test_a_delivery_records_only_the_time_that_the_clock_had_room_for():
    world, mission, _ = begin()
    assert deliver(world, ticks=25 * SECOND).ticks == 10 * SECOND + 1  # 50 s of 60, a tick ago
    assert mission.score_attack.deadline - world.ticks == 60 * SECOND


def head_on(world, courier, size=5e5):
    """A cloud on the ship's own circle, going the other way from the far side."""
    x, y, _ = world.path(world.mission.ship).state(world.time)[1].position
    turned = world.time * math.sqrt(MU / START**3)
    phase = -(math.atan2(y, x) + math.pi) - turned
    courier.debris = (Cloud(START, phase, True, size, world.time),)


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 999_999))
def test_a_circle_is_always_on_offer_and_costs_a_textbook_hohmann_transfer(tour):
    _, mission, courier = begin(tour)
    assert len(courier.jobs) == len(mission.open) == 3 and tour_level(tour).warnings == ()
    job = next(job for job in courier.jobs if job.kind == "circle")
    first = math.sqrt(MU / START) * (math.sqrt(2 * job.radius / (START + job.radius)) - 1)
    second = math.sqrt(MU / job.radius) * (1 - math.sqrt(2 * START / (START + job.radius)))
    assert job.ideal == pytest.approx(abs(first + second), rel=1e-6)


def test_the_jobs_not_flown_stay_on_offer_and_their_fares_run_down():
    world, mission, courier = begin()
    waiting = courier.jobs[1:]
    step(world, Command(), 15 * SECOND)
    paid = deliver(world, fare=1000)
    assert paid.points == 2 * 749  # A third of its life has taken a quarter, and a tick more.
    assert [job.objective for job in courier.jobs[:2]] == [job.objective for job in waiting]
    assert (mission.outcome, len(mission.open)) == ("flying", 3)


@pytest.mark.parametrize(
    ("handling", "upgrades", "share"),
    [
        ("plain", (), 0.85),
        ("perishable", (), 0.55),
        ("perishable", ("fridge",), 0.85),
        ("fragile", (), 0.6),
        ("fragile", ("cradle",), 0.85),
    ],
)
def test_perishable_cargo_suffers_from_time_and_fragile_from_burns(handling, upgrades, share):
    _, _, courier = begin(upgrades=upgrades)
    job = replace(courier.jobs[0], handling=handling, fuel=500.0)
    assert courier.share(job, 9 * SECOND, spent=500.0) == pytest.approx(share)
    assert courier.share(job, 900 * SECOND, spent=0.0) == 0.25


@pytest.mark.parametrize("upgrades", [(), ("tug",)])
def test_heavy_cargo_divides_thrust_and_delta_v_by_the_ships_mass(upgrades):
    world, mission, courier = begin(upgrades=upgrades)
    courier.jobs = tuple(replace(job, handling="heavy") for job in courier.jobs)
    deliver(world, fuel=1e4)
    mass = 1 + 0.2 * sum(job.handling == "heavy" for job in courier.jobs) * (not upgrades)
    assert upgrades or mass >= 1.4
    assert mission.acceleration == pytest.approx(7 / mass)
    assert world.path(mission.ship).fuel(world.time) == pytest.approx(5000 / mass)


def test_the_third_job_wins_one_upgrade_of_three():
    world, _, courier = begin()
    deliver(world)
    assert not any(job.upgrade for job in courier.jobs)
    deliver(world)
    offered = [job.upgrade for job in courier.jobs]
    assert len({*offered} - {None}) == 3
    deliver(world)
    assert courier.upgrades == (offered[0],) and not any(job.upgrade for job in courier.jobs)


def test_a_ship_with_its_slots_full_is_offered_only_higher_ranks():
    fitted = ("engine", "tanks", "arm", "fridge", "cradle", "tug", "airbags")
    world, _, courier = begin(upgrades=fitted)
    deliver(world)
    deliver(world)
    assert {job.upgrade for job in courier.jobs} == {"engine", "tanks", "arm"}


def test_a_heat_shield_is_on_the_ship_at_once_and_in_a_save():
    world, mission, _ = begin()
    deliver(world, upgrade="shield")
    again = load_world(json.loads(json.dumps(save_world(world))))
    assert [one.path(mission.ship).hull.max_drag for one in (world, again)] == [10, 10]


def test_every_upgrade_changes_the_ship_or_is_named_by_a_rule_that_is_tested_here():
    by_rule = {name for name in UPGRADES if fit_of((name,)) == Fit()}
    assert len(UPGRADES) >= 12
    assert by_rule == {"fridge", "cradle", "tug", "plough", "express", "thrift", "trader", "scoop"}


def test_licences_pay_for_haste_for_thrift_and_for_spare_fuel():
    _, mission, courier = begin(upgrades=("express", "thrift", "trader", "scoop"))
    job = replace(courier.jobs[0], fare=100, ideal=1000.0, ticks=20 * SECOND)
    attack = mission.score_attack
    assert pay.quote(courier, attack, job, 0, spent=2000.0) == (90, 2, 250, 20 * SECOND)
    assert pay.quote(courier, attack, job, 9 * SECOND, spent=2000.0)[:2] == (51, 1)
    assert pay.quote(courier, attack, job, 9 * SECOND, spent=1000.0).ticks == 22 * SECOND
    assert (pay.sold(courier, job, 500.0), pay.scooped(courier)) == (4 * SECOND, 1500)


@pytest.mark.parametrize("warp", [1, 7, 100])
def test_debris_strikes_in_the_tick_that_the_geometry_gives_at_any_warp(warp):
    world, mission, courier = begin()
    mission.score_attack.deadline = 1000 * SECOND
    head_on(world, courier)
    meeting = (math.pi - 2 * math.asin(5e5 / 2 / START)) / (2 * math.sqrt(MU / START**3))
    # The moon moves the ship a little, so the ticks near the meeting are left out.
    tick = warp * 100 / SECOND
    step(world, Command(warp=warp), math.floor((meeting - 4) / tick))
    assert courier.damage == 0
    step(world, Command(warp=warp), math.ceil(8 / tick) + 1)
    assert (courier.damage, courier.debris) == (1, ())


def test_a_strike_halves_the_multiplier_and_the_last_breaks_the_hull_on_its_own_tick():
    ends = []
    for stride in (1, 500):
        world, mission, courier = begin()
        mission.score_attack.multiplier, courier.damage = 8, 2
        head_on(world, courier)
        while mission.outcome == "flying":
            step(world, Command(warp=50), stride)
        assert (mission.reason, mission.score_attack.multiplier) == ("Debris broke the hull.", 4)
        ends.append(save_world(world))
    assert ends[0] == ends[1]


def test_a_plough_is_paid_for_debris_and_a_station_mends_the_hull():
    world, mission, courier = begin(upgrades=("plough",))
    courier.damage = 2
    head_on(world, courier)
    (cloud,) = courier.debris
    assert not courier.ploughs(cloud)
    courier.debris = (cloud._replace(retrograde=False, phase=math.pi - cloud.phase),)
    step(world, Command())
    assert (courier.damage, mission.score_attack.score) == (2, 150)
    deliver(world, kind="station")
    assert courier.damage == 1


def test_leaving_brings_the_ship_to_the_next_planet_mended_and_refuelled():
    world, mission, courier = begin()
    step(world, Command(prograde=1_000_000), 60)
    courier.damage = 2
    deliver(world, kind="leave")
    path = world.path(mission.ship)
    assert path.state(world.time)[0] == courier.planets[1].body
    assert (courier.damage, path.spent(world.time)) == (0, pytest.approx(700))
    assert path.fuel(world.time) == pytest.approx(5000 / courier.mass)


@pytest.mark.parametrize("planet", range(4))
def test_a_moons_parking_orbit_stays_round_for_three_laps(planet):
    world, mission, courier = begin()
    (moon,), radius = courier.planets[planet].moons, PARKING * 1.3e6
    world.set(mission.ship, Ship((radius, 0, 0), (0, math.sqrt(1.1e12 / radius), 0), moon))
    lap = math.tau * math.sqrt(radius**3 / 1.1e12)
    distances = np.linalg.norm(predict_relative(world, mission.ship, moon, 3 * lap, 90), axis=1)
    assert 0.85 * radius < distances.min() and distances.max() < 1.15 * radius


def test_every_run_ends_as_late_jobs_pay_no_time_whatever_the_upgrades():
    world, mission, courier = begin(upgrades=("thrift", "trader"))
    courier.jobs, mission.met = (), LAST_PAID
    deal(courier, mission, world.path(mission.ship), 0.0, 0)
    for job in courier.jobs:
        assert pay.quote(courier, mission.score_attack, job, 0, 0.0).ticks == 0
        assert pay.sold(courier, job, 1e9) == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda level: level.update(clock=30), "deals its own jobs"),
        (lambda level: level["courier"]["planets"].reverse(), "around the first of these"),
        (lambda level: level["courier"]["planets"].append("Midwy"), 'Did you mean "Midway"'),
        (lambda level: level["courier"]["planets"].append("Midway"), "massless"),
        (lambda level: level["courier"].update(planets=[]), "planets"),
        (lambda level: level["courier"].update(seed=-1), "seed"),
        (lambda level: level["ship"].update(delta_v=0), "needs a tank"),
        (lambda level: level["courier"]["planets"].append(moon_of(level)), "no room for jobs"),
    ],
)
def test_a_mistake_in_a_courier_level_is_named(change, words):
    change(document := tour_document(1))
    with pytest.raises(LevelError, match=words):
        level_from_document(document)


def moon_of(level):
    return level["system"]["bodies"][2]["name"]
