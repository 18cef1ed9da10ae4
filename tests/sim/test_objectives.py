"""Groups, holds, bonuses and deployments, on orbits with mu = 1."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import Elements
from game.sim import Body, around, load_world, save_world, step
from game.sim.command import FULL, Command
from game.sim.components import Craft
from game.sim.mission.objectives import Group, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import Band
from tests.sim.worlds import coast, fingerprint, launch, unit_world

HALF_ARC = 2 * math.asin(0.05)  # within 0.1 of a point on the unit circle


def ring_course(make, **rules):
    """A ship on the unit circle, which passes a marker at each of 1, 2 and 3 radians."""
    world, centre = unit_world()
    rings = [
        world.spawn(Body(name, position=(math.cos(at), math.sin(at), 0)))
        for at, name in enumerate("ABC", 1)
    ]
    rules = {key: make_them(*rings) for key, make_them in rules.items()}
    launch(world, centre, (1, 0, 0), (0, 1, 0), *make(*rings), **rules)
    return world


def near(ring, **keys):
    return Reach(ring, 0.1, **keys)


def met(world):
    return [(event.type, event.body, event.time) for event in world.mission.events]


def at(kind, body, angle):
    return kind, body, pytest.approx(angle - HALF_ARC)


def test_all_is_met_in_the_order_flown_and_splits_once():
    world = ring_course(lambda a, b, c: [Group((near(c), near(a), near(b)), 3)])
    coast(world, 150, 50)
    assert [goal.centre for goal in world.mission.open] == [3, 2]
    assert [task.status for task in world.mission.tasks(world.time)] == [
        "open",
        "open",
        "met",
        "open",
    ]
    coast(world, 1000, 1)
    assert met(world) == [at("objective", name, angle) for angle, name in enumerate("ABC", 1)]
    assert (world.mission.outcome, world.mission.splits) == ("won", [world.ticks])


def test_any_takes_the_first_and_a_group_counts_only_from_its_turn():
    world = ring_course(lambda a, b, c: [near(b), Group((near(a), near(c)), 1)])
    coast(world, 1000, 1000)
    assert met(world) == [at("objective", "B", 2), at("objective", "C", 3)]
    assert [task.status for task in world.mission.tasks(0)] == ["met", "met", "unneeded", "met"]


@pytest.mark.parametrize(("share", "outcome"), [(0.999, "won"), (1.001, "flying")])
def test_a_hold_counts_at_its_end_and_never_adds_up_over_laps(share, outcome):
    world = ring_course(lambda a, b, c: [near(a, hold=share * 2 * HALF_ARC)])
    coast(world, 5000, 5000)
    assert world.mission.outcome == outcome
    assert met(world) == [at("objective", "A", 1 + share * 2 * HALF_ARC)][: outcome == "won"]


def test_a_burn_breaks_the_hold_of_an_orbit():
    world = ring_course(lambda *_: [OrbitGoal(0, Band(0.9, 1.1), Band(0.9, 1.1), hold=2)])
    coast(world, 150, 7)
    assert world.mission.tasks(world.time)[0].held == pytest.approx(0.75)
    step(world, Command(FULL), 1)
    coast(world, 1000, 1000)
    assert met(world) == [("objective", "Centre", pytest.approx(3.51))]


def test_a_bonus_counts_at_any_time_and_is_not_needed():
    world = ring_course(lambda a, b, c: [near(b)], bonus=lambda a, b, c: (near(c), near(a)))
    coast(world, 1000, 1000)
    assert met(world) == [at("bonus", "A", 1), at("objective", "B", 2)]
    assert (world.mission.outcome, world.mission.bonus_met) == ("won", (False, True))


def test_a_deployed_craft_coasts_on_from_where_its_objective_was_met():
    world = ring_course(lambda a, b, c: [near(a, deploy="Relay"), Reach(0, 0.1)])
    coast(world, 120, 120)
    step(world, Command(FULL), 380)
    ((relay, craft),) = world.each(Craft)
    assert craft.name == "Relay"
    assert around(world, relay).state.position == pytest.approx((math.cos(5), math.sin(5), 0))


@given(st.integers(1, 900), st.integers(1, 899))
def test_neither_warp_nor_a_save_changes_a_bit_of_groups_and_holds(warp, saved_at):
    def course():
        def goals(a, b, c):
            either = Group((near(a, hold=0.3), Rendezvous(b, 0.1, 2, hold=0.1)), 1, deploy="Probe")
            return [Group((near(c), either), 2), near(a, hold=0.15), Reach(0, 0.1)]

        return ring_course(goals, bonus=lambda a, b, c: (near(c, hold=0.1),))

    coast(whole := course(), 900, 30)
    coast(world := course(), saved_at, warp)
    coast(world := load_world(json.loads(json.dumps(save_world(world)))), 900 - saved_at, warp)
    assert fingerprint(world) == fingerprint(whole)
    assert (world.mission.met, world.mission.deployed) == (2, whole.mission.deployed)


@pytest.mark.parametrize(
    ("keys", "won"),
    [
        ({"node": 0.55, "argument_of_periapsis": -1.6}, True),
        ({"node": 0.6}, False),
        ({"argument_of_periapsis": math.pi / 2}, False),
        ({"node": 0.6, "angle": 0.11}, True),
        ({"semi_major_axis": Band(1.9, 2.1)}, True),
        ({"semi_major_axis": Band(2.01, 3)}, False),
    ],
)
def test_an_orbit_is_judged_by_its_orientation_and_its_axis(keys, won):
    world, centre = unit_world(radius=0.1)
    start = Elements(2, 0.7, 1.1, 0.5, 1.5 * math.pi, 1).state(1)
    launch(world, centre, *start, OrbitGoal(centre, **keys))
    step(world, Command())
    assert (world.mission.outcome == "won") == won


def test_a_part_of_a_bonus_leaves_its_craft_before_the_whole_bonus_is_met():
    world = ring_course(
        lambda a, b, c: [Reach(0, 0.1)],
        bonus=lambda a, b, c: (Group((near(a, deploy="Relay"), near(c)), 2),),
    )
    coast(world, 120, 1)
    assert world.mission.bonus_met == (False,)
    assert [craft.name for _, craft in world.each(Craft)] == ["Relay"]
