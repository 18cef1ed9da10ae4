import math

import pygame
import pytest

from game.app.runs.recording import recording_of
from game.pilot.proximity.zones import along
from game.runs.playable import why_unplayable
from tests.app.ground import sites
from tests.app.ground.hands import fly_by_hand, landing_keys

MOON_GRAVITY = 4902.8e9 / 1737.4e3**2
STANDING = {"landed": {"on": "Moon", "longitude": 0}, "landing_speed": "4 m/s"}
TO_ORBIT = [{"type": "orbit", "around": "Moon", "altitude": "100 km"}]


def motion_of(player):
    return player.flight.cockpit.proximity.motion


@pytest.mark.parametrize(
    ("key", "right", "up"), [("W", 0, 1), ("S", 0, -1), ("A", -1, 0), ("D", 1, 0)]
)
def test_near_the_ground_each_key_pushes_its_own_way_on_the_screen(fly, key, right, up):
    player = fly(sites.drop(east=30, up=-5))
    player.hold(key)
    player.wait(5)
    projection = player.flight.view.camera.projection((1600, 900))
    seen = projection.direction(player.flight.cockpit.readout.thrust)
    assert seen == pytest.approx((right, -up), abs=1e-3)


def test_a_landing_by_keys_wins_and_its_replay_is_playable(fly):
    player = fly(sites.drop(150, east=12, up=-8))
    player.tap("RETURN")
    assert fly_by_hand(player, landing_keys, 90).outcome == "won"
    assert "touchdown" in player.heard
    replay = recording_of(player.flight).finished[1]
    assert why_unplayable(replay, player.flight.level) is None


def test_the_panel_gives_the_textbook_touchdown_and_last_moment_to_brake(fly):
    # From rest, a burn at a − g must begin after a fall of h (a − g) / a.
    seen = fly(sites.drop(100)).look()
    fall = 100 * (5 - MOON_GRAVITY) / 5
    assert {"100 m", f"{math.sqrt(2 * MOON_GRAVITY * 100):.1f} m/s"} <= seen.keys()
    assert f"in {math.sqrt(2 * fall / MOON_GRAVITY):.1f} s" in seen


def test_the_fine_key_with_up_cancels_gravity(fly):
    player = fly(sites.drop(200, up=-3))
    player.hold("LSHIFT")
    player.hold("W")
    player.wait(120)
    assert motion_of(player).velocity[1] == pytest.approx(-3, abs=0.1)


def test_a_hard_touchdown_says_how_fast_it_was(fly):
    player = fly(sites.drop(5, up=-10))
    player.tap("RETURN")
    player.wait(40)
    speed = math.sqrt(100 + 2 * MOON_GRAVITY * 5)
    assert f"Too fast at touchdown: {speed:.1f} m/s, mostly down" in player.flight.report.reason
    player.look()


@pytest.mark.parametrize("skip", [True, False])
def test_neither_a_skip_nor_top_warp_passes_the_last_ten_seconds(fly, skip):
    player = fly(sites.drop(3000, acceleration="50 m/s2"))
    player.tap("0", "RETURN")
    flight, slow_from = player.flight, None
    while not flight.report:
        if skip:
            player.tap("SPACE")
        ticks = flight.world.ticks
        player.wait(1)
        if flight.cockpit.readout.warp > 1 or flight.world.ticks > ticks + 1:
            slow_from = flight.world.time
    assert flight.world.time - slow_from == pytest.approx(10, abs=1)
    assert flight.cockpit.warp.chosen == 1


def test_a_skip_stops_before_the_last_moment_to_brake(fly):
    player = fly(sites.drop(10_000))
    for _ in range(3):
        player.tap("SPACE")
        player.wait(45)
    begin = math.sqrt(2 * 10_000 * (5 - MOON_GRAVITY) / 5 / MOON_GRAVITY)
    assert begin - 4 < player.flight.world.time < begin


def test_a_key_held_into_the_ground_view_goes_on_braking(fly):
    player = fly(sites.drop(12_000, east=770))
    assert motion_of(player) is None
    player.hold("S")
    while motion_of(player) is None:
        player.wait(1)
    player.wait(20)
    motion, thrust = motion_of(player), player.flight.cockpit.readout.thrust
    against = [-part / motion.speed for part in motion.velocity]
    assert along(motion.axes, thrust) == pytest.approx(against, abs=0.02)


@pytest.mark.parametrize("rotating", [False, True])
def test_a_standing_ship_lifts_straight_off_with_either_controls(fly, rotating):
    player = fly(sites.level([sites.MOON], STANDING, TO_ORBIT), rotate_and_thrust=rotating)
    assert "LANDED" in player.look()
    player.hold("W")
    player.wait(120)
    across, up, _ = motion_of(player).velocity
    assert up > 3
    assert abs(across) < 0.02


def test_the_map_and_its_keys_come_back_after_a_climb(fly):
    player = fly(sites.level([sites.MOON], STANDING | {"acceleration": "20 m/s2"}, TO_ORBIT))
    player.tap("0")
    player.hold("W")
    while motion_of(player):
        player.wait(10)
    player.release("W")
    player.tap("SLASH")
    player.wait(150)
    assert "Apoapsis" in player.look()
    axes = player.flight.view.camera.projection((1600, 900)).axes
    assert axes[0] == pytest.approx((1, 0, 0), abs=0.01)


def test_a_stick_and_the_mouse_fly_the_same_landing(fly):
    player = fly(sites.drop(200))
    player.tilt("LEFTY", -1)
    player.wait(30)
    assert motion_of(player).velocity[1] > 0.5
    player.tilt("LEFTY", 0)
    player.send(pygame.MOUSEMOTION, pos=(700, 400), rel=(40, 0), buttons=(0, 0, 0))
    player.click("Left")
    player.wait(2)
    assert motion_of(player).velocity[0] < 0


def test_a_descent_over_the_pole_is_seen_from_the_side(fly):
    player = fly(sites.drop(200, north=20))
    axes = player.flight.view.camera.projection((1600, 900)).axes
    assert abs(axes[0][2]) == pytest.approx(1, abs=0.03)
    assert axes[1] == pytest.approx((-1, 0, 0), abs=1e-6)


def test_a_long_braking_burn_warps_itself_until_the_keys_are_let_go(fly):
    player = fly(sites.drop(20_000, east=700, up=-60))
    player.hold("W")
    player.hold("D")
    player.wait(60)
    assert player.flight.cockpit.readout.warp > 5
    player.release("D")
    player.release("W")
    player.wait(2)
    assert player.flight.cockpit.readout.warp == 1


def test_on_a_tiny_world_the_landing_keys_start_in_time(fly):
    # 2% of the radius is 40 m, which at this pace the ship would cross in a second.
    pebble = {"name": "Pebble", "mu": "2e-6 km3/s2", "radius": "2 km"}
    player = fly(sites.drop(190, up=-4, body=pebble) | {"time_scale": 10})
    assert motion_of(player).zone == "ground"


def test_near_the_ground_the_mouse_has_one_button_for_each_way(fly):
    player = fly(sites.drop(200))
    player.send(pygame.MOUSEMOTION, pos=(700, 400), rel=(40, 0), buttons=(0, 0, 0))
    seen = player.look()
    assert len({seen[label][1] for label in ("Down", "Up", "Left", "Right")}) == 1  # one row
