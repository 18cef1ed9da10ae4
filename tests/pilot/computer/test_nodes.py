import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import UserError
from game.orbit.vectors import norm, sub
from game.pilot.cockpit import Assists, Controls
from game.pilot.computer.coast import Coast
from game.pilot.computer.nodes import MOST_NODES, ManoeuvreNode
from game.sim import save_world
from game.sim.command import Command
from game.sim.readout import orbit_of
from game.sim.stepping import step
from tests.pilot.computer.desk import Desk, toy

# From r = 1 to r = 2 with mu = 1.
RAISE, ROUND_OFF, COAST = math.sqrt(4 / 3) - 1, math.sqrt(1 / 2) - math.sqrt(1 / 3), 5.771474


def orbit_after(desk, number):
    planned = desk.computer.steps[number]
    return orbit_of(planned.after.state(planned.node.time)[1], planned.mu)


@pytest.fixture
def desk(tmp_path):
    return Desk(toy(tmp_path))


def test_two_chained_nodes_are_the_hohmann_transfer(desk):
    desk.editor.add(ManoeuvreNode(1.0, (RAISE, 0, 0)))
    desk.editor.settle()
    second = desk.computer.nodes[1]
    assert second.time == pytest.approx(1 + COAST)
    assert second.change == pytest.approx((ROUND_OFF, 0, 0), abs=1e-7)
    assert orbit_after(desk, 1).periapsis == pytest.approx(2)


def test_a_pinned_node_follows_its_apsis_when_an_earlier_burn_changes(desk):
    desk.editor.add(ManoeuvreNode(1.0, (RAISE, 0, 0)))
    desk.editor.settle()
    desk.editor.choose_next()
    desk.editor.set_change((math.sqrt(3 / 2) - 1, 0, 0))
    assert desk.computer.nodes[1].time == pytest.approx(1 + math.pi * math.sqrt(8))
    assert orbit_after(desk, 1).periapsis == pytest.approx(3)


def test_a_node_stays_between_now_and_the_next(desk):
    desk.computer.plan([ManoeuvreNode(1.0, (0.1, 0, 0)), ManoeuvreNode(2.0, (0.1, 0, 0))])
    desk.editor.move_to(-5)
    assert desk.editor.node.time == 0
    desk.editor.move_to(50)
    assert desk.editor.node.time == 2


def test_a_node_past_an_impact_is_stranded_until_the_path_is_mended(desk):
    desk.computer.plan([ManoeuvreNode(1.0, (-0.9, 0, 0)), ManoeuvreNode(9.0, (0.1, 0, 0))])
    desk.editor.choose_next()
    assert desk.editor.stranded
    desk.editor.choose_next()
    desk.editor.set_change((0.1, 0, 0))
    assert len(desk.computer.steps) == 2


def test_a_plan_has_a_limit_that_is_explained(desk):
    desk.computer.plan(ManoeuvreNode(n + 1.0, (0.01, 0, 0)) for n in range(MOST_NODES))
    with pytest.raises(UserError, match="at most"):
        desk.editor.add_next()


def test_the_cue_counts_down_to_half_a_burn_before_the_node(desk):
    desk.editor.add(ManoeuvreNode(3.0, (0.03, 0.0, -0.04)))
    cue = desk.cockpit.cue
    assert (cue.phase, cue.action) == ("wait", "antinormal")
    assert (cue.delta_v, cue.countdown) == pytest.approx((0.05, 3 - 0.05 / 2))


@settings(max_examples=6, derandomize=True, deadline=None)
@given(
    st.tuples(st.floats(0.02, 0.2), st.floats(-0.1, 0.1), st.floats(-0.2, 0.2)),
    st.integers(-20, 30),
)
def test_one_key_flies_all_three_parts_of_a_node_even_late(tmp_path_factory, change, late):
    desk = Desk(toy(tmp_path_factory.mktemp("toy")))
    desk.editor.add(ManoeuvreNode(1.0, change))
    planned = desk.computer.steps[0].after
    desk.fly_cue(late)
    assert not desk.computer.nodes
    ahead = desk.world.time + 0.3 * orbit_of(planned.state(1.0)[1], 1).period
    flown = desk.computer.coast.state(ahead)[1].position
    # Flown blind, a burn this late would be off by late / 600 of its own size.
    assert norm(sub(flown, planned.state(ahead)[1].position)) < 0.02 * norm(change)
    assert desk.cockpit.readout.delta_v_spent == pytest.approx(norm(change), rel=0.08)


def test_a_burn_that_is_let_go_too_soon_keeps_what_is_left(desk):
    desk.editor.add(ManoeuvreNode(0.1, (0.15, 0, 0)))
    desk.until(lambda: desk.cockpit.cue.phase == "burn")
    desk.tick(Controls(prograde=1), 60)
    desk.tick()
    assert desk.cockpit.cue.phase == "burn"
    assert desk.cockpit.cue.delta_v == pytest.approx(0.05, rel=0.05)
    desk.computer.interrupt()
    assert norm(desk.computer.nodes[0].change) == pytest.approx(0.05, rel=0.05)


def test_the_computer_never_burns_by_itself_and_drops_a_node_that_went_by(desk):
    desk.editor.add(ManoeuvreNode(0.1, (0.15, 0, 0)))
    desk.until(lambda: not desk.computer.nodes)
    assert (desk.computer.missed, desk.cockpit.readout.delta_v_spent) == (1, 0)


def test_a_planned_burn_is_not_counted_against_the_levels_route(tmp_path):
    desk = Desk(toy(tmp_path, route=[{"at": 0.3, "prograde": 0.05}]))
    desk.editor.add(ManoeuvreNode(0.2, (0.1, 0, 0)))
    desk.fly_cue()
    assert desk.cockpit.cue.action is None


def test_keys_are_the_players_own_until_a_node_is_due(desk):
    desk.editor.add(ManoeuvreNode(3.0, (0.1, 0.05, 0)))
    assert desk.computer.steer(Controls(prograde=1)) == Controls(prograde=1)


def test_planning_does_not_change_a_bit_of_the_flight():
    planned, plain = Desk("moonshot"), Desk("moonshot")
    planned.take_cheapest_window()
    planned.editor.settle()
    planned.computer.sights()
    for desk in (planned, plain):
        step(desk.world, Command(warp=50), 90)
    assert planned.cockpit.readout.state == plain.cockpit.readout.state
    assert save_world(planned.world) == save_world(plain.world)


def test_a_far_node_is_on_the_path_that_the_ship_then_flies():
    desk = Desk("moonshot")
    coast, ticks = Coast.of(desk.cockpit.readout), 400_000
    foreseen = coast.state(desk.world.time_of(ticks))
    step(desk.world, Command(warp=500), ticks // 500)
    assert foreseen[1] == desk.cockpit.readout.state


def test_aiming_says_why_it_cannot():
    desk = Desk("moonshot")
    with pytest.raises(UserError, match="near Moon first"):
        desk.editor.aim()
    assert not desk.computer.nodes


def test_two_nodes_win_the_moon_mission():
    desk = Desk("moonshot")
    desk.editor.add_next()
    desk.editor.set_change((2940, 0, 0))
    desk.editor.aim()
    desk.editor.settle()
    desk.fly_cue()
    desk.fly_cue()
    assert desk.mission.outcome == "won"


def test_a_node_moves_by_whole_laps_but_not_into_the_past(tmp_path):
    desk = Desk(toy(tmp_path))
    desk.computer.plan([ManoeuvreNode(1.0, (0.1, 0, 0))])
    for laps in (1, 1, 1, -1):
        desk.editor.shift_laps(laps)
    assert desk.editor.node == ManoeuvreNode(pytest.approx(1 + 2 * math.tau), (0.1, 0, 0))
    with pytest.raises(UserError, match="no room"):
        desk.editor.shift_laps(-3)


def test_a_node_at_the_periapsis_of_a_pass_still_shows_that_pass():
    desk = Desk("moonshot")
    desk.take_cheapest_window()
    desk.fly_cue(late=0, slow=0)
    desk.cockpit.set_warp(desk.mission.max_warp)
    desk.until(lambda: desk.cockpit.readout.primary_name == "Moon")
    desk.editor.add_next()
    near = desk.computer.approach_after(desk.editor.step)
    assert near.distance == pytest.approx(desk.cockpit.readout.orbit.periapsis, rel=0.1)
    desk.editor.remove()
    desk.until(lambda: desk.world.time > near.time)
    desk.editor.settle()
    assert desk.editor.node.time == desk.world.time  # Just past the periapsis, a capture is now.


@pytest.mark.parametrize(("flown", "cued"), [(0.99, False), (0.9, True)])
def test_letting_go_ends_a_trim_unless_a_real_part_of_it_is_left(desk, flown, cued):
    desk.computer.plan([ManoeuvreNode(0.0, (0.005, 0, 0))])  # three ticks of full thrust
    desk.cockpit.assists = Assists(ease_engine=False)
    desk.tick(Controls(flown), 3)
    desk.tick(ticks=2)
    assert desk.cockpit.cue.planned == cued
