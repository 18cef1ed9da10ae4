import math

import numpy as np
import pytest

from game.level import load_level
from game.orbit.vectors import norm
from game.pilot.computer.frames import PathFrame, default_frame
from game.pilot.obedient import obey_cues
from game.planning.approach import countdowns, periapsis_ahead
from game.sim.command import FULL, Command
from game.sim.forecast import forecast_of
from game.sim.readout import read
from game.sim.stepping import step
from tests.pilot.computer.desk import Desk, toy


def beside(tmp_path, **orbit):
    buoy = {"name": "Buoy", "radius": 0.001, "orbit": {"around": "Rock", **orbit}}
    return Desk(toy(tmp_path, [buoy], [{"type": "reach", "body": "Buoy", "within": 0.01}]))


def test_the_closest_approach_of_two_circles_is_at_their_conjunction(tmp_path):
    near, _ = beside(tmp_path, semi_major_axis=1.21, true_anomaly=30).computer.sights()
    assert near.time == pytest.approx(math.radians(30) / (1 - 1 / 1.331))
    assert (near.distance, near.speed) == pytest.approx((0.21, 1 - 1 / 1.1))


def test_a_wide_pass_and_a_shared_plane_are_not_marked(tmp_path):
    assert beside(tmp_path, semi_major_axis=9).computer.sights() == (None, [])


def test_the_ship_descends_where_the_target_ascends(tmp_path):
    _, nodes = beside(tmp_path, semi_major_axis=3, inclination=20, node=70).computer.sights()
    assert [node.kind for node in nodes] == ["descending", "ascending"]
    assert [math.degrees(node.time) for node in nodes] == pytest.approx([70, 250])
    assert math.degrees(nodes[0].tilt) == pytest.approx(20)


def test_the_nodes_show_from_the_start_of_a_mission_that_ends_in_a_plane_change():
    assert len(Desk("plane-change").computer.sights()[1]) > 0


def test_a_marker_that_was_passed_gives_way_to_the_next(tmp_path):
    desk = beside(tmp_path, semi_major_axis=3, inclination=20, node=5)
    desk.computer.sights()
    desk.tick(ticks=60)
    assert [node.kind for node in desk.computer.sights()[1]] == ["ascending", "descending"]


def carried(desk, rotating, now):
    leg, frame = desk.cockpit.readout.forecast.legs[0], PathFrame(desk.computer.target, rotating)
    times = np.linspace(0, 6, 9)
    return frame.carry(desk.world.rails, leg.primary, leg.positions(times), times, now)


def test_a_ship_sixty_degrees_behind_stands_still_in_the_rotating_frame(tmp_path):
    desk = beside(tmp_path, semi_major_axis=1, true_anomaly=60)
    a_quarter_lap_on = [math.sqrt(3) / 2, 0.5, 0]
    assert carried(desk, True, math.pi / 2) == pytest.approx(np.tile(a_quarter_lap_on, (9, 1)))


def test_seen_from_the_target_the_same_ship_goes_round_it(tmp_path):
    points = carried(beside(tmp_path, semi_major_axis=1, true_anomaly=60), False, 0)
    angles = np.linspace(0, 6, 9) - math.pi / 3
    assert points[:, :2] == pytest.approx(np.column_stack([np.cos(angles), np.sin(angles)]))


def test_the_path_is_drawn_on_past_jupiter_while_the_engine_runs():
    desk = Desk("slingshot")
    step(desk.world, Command(-FULL), 165)
    readout = desk.cockpit.readout
    drawn = desk.computer.own_path(readout).legs
    real = forecast_of(readout.path.fork(readout.time), readout.time, work=40_000).legs
    assert [leg.primary for leg in drawn[:3]] == [leg.primary for leg in real[:3]]
    assert drawn[2].end == pytest.approx(real[2].end, rel=1e-3)


def test_in_a_flyby_the_periapsis_shown_is_the_one_that_is_flown():
    level = load_level("free-return")
    obey_cues(world := level.world(), level.route, until=first_entry(level) + 600)
    readout = read(world)
    shown = periapsis_ahead(readout)
    step(world, Command(), world.tick_at(world.time + countdowns(readout)[0]) - world.base_ticks)
    closest = norm(read(world).state.position)
    assert shown == pytest.approx(closest, rel=1e-5)
    assert readout.orbit.periapsis != pytest.approx(closest, rel=1e-3)


def first_entry(level):
    obey_cues(world := level.world(), level.route)
    return next(event.time for event in world.mission.events if event.type == "enter")


def test_a_point_outside_its_planets_sphere_is_seen_from_that_planet():
    desk = Desk("halo")
    rails = desk.world.rails
    assert rails.name(default_frame(desk.cockpit.readout).body) == "Earth"
    obey_cues(desk.world, until=20 * 86400)
    assert desk.cockpit.readout.primary_name == "Sun"
    assert rails.name(desk.computer.sights()[0].body) == "L2"
    assert default_frame(Desk("moonshot").cockpit.readout) is None
