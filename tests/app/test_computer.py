import math

import pygame
import pytest

from game.app.computer.add_on import FlightComputer
from game.app.computer.windows import KERNELS
from game.render.computer.handles import REACH


def computer_of(player):
    flight = next(scene for scene in player.app.scenes if hasattr(scene, "add_ons"))
    return next(each for each in flight.add_ons if isinstance(each, FlightComputer)).computer


def pixel_of(player, position):
    """Of a position relative to the body that the camera is on."""
    player.look()
    camera = player.scene.flight.view.camera
    return camera.projection(player.app.window.surface.size).point(position)


def drag(player, start, end):
    player.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    player.send(pygame.MOUSEMOTION, pos=end, rel=(9, 9), buttons=(1, 0, 0))
    player.send(pygame.MOUSEBUTTONUP, pos=end, button=1)


def test_the_engine_keys_change_the_node_while_time_stands_still(start, hop):
    player = start(hop)
    player.tap("N", "W", "W", "W", "A", "Q", "Q")
    computer = computer_of(player)
    assert computer.nodes[0].change == pytest.approx((3e-4, -1e-4, 2e-4))
    player.hold("W")
    player.wait(120)
    assert computer.nodes[0].change[0] > 0.03
    assert computer.cockpit.world.ticks == 0
    assert {"BURN 1 OF 1", "Whole plan"} <= player.look().keys()


def test_a_node_that_was_left_empty_is_forgotten(start, hop):
    player = start(hop)
    player.tap("N", "ESCAPE")
    assert computer_of(player).nodes == []
    assert "Planning" not in player.caption


def test_the_mouse_places_slides_and_pulls_a_node(start, hop):
    player = start(hop)
    player.tap("N")
    drag(player, pixel_of(player, (-1, 0, 0)), pixel_of(player, (0, -1, 0)))
    (node,) = computer_of(player).nodes
    assert node.time == pytest.approx(1.5 * math.pi, abs=0.01)
    x, y = pixel_of(player, (0, -1, 0))
    handle = x + REACH * player.app.theme.scale  # Prograde is to the right there.
    drag(player, (handle, y), (handle + 120, y))
    along, across, up = computer_of(player).nodes[0].change
    assert (along > 0.01, across, up) == (True, 0, 0)
    assert player.scene.flight.view.camera.automatic
    player.click("Remove")
    assert computer_of(player).nodes == []


def test_a_gamepad_reaches_every_command(start, hop):
    player = start(hop)
    player.press("DPAD_RIGHT")
    player.tilt("TRIGGERRIGHT", 1)
    player.wait(90)
    player.tilt("TRIGGERRIGHT", 0)
    player.press("DPAD_LEFT", "DPAD_DOWN", "DPAD_DOWN", "A")
    assert [node.settles for node in computer_of(player).nodes] == [False, True]
    player.press("B")
    player.wait(1)
    assert "Get ready on RT" in player.caption


def test_the_planner_has_its_own_help_and_follows_remapped_keys(start, hop):
    player = start(hop)
    player.app.change(keys={"nodes": pygame.KSCAN_J})
    player.tap("J", "H")
    assert {"Snap to the next marker", "J"} <= player.look().keys()


def test_the_moon_mission_is_won_by_plot_and_nodes_and_its_burns_are_graded(start):
    player = start("moonshot")
    player.app.kernels(KERNELS).wait()
    player.tap("P")
    assert "Transfer windows to Moon" in player.look()
    player.tap("RETURN")
    player.wait_for("Planning")
    player.tap("O", "F")
    assert "Path seen from" in player.look()
    player.tap("F")
    assert "Path turns with" in player.look()
    player.tap("RETURN")
    for key in "WS":
        for _ in range(400):
            if "Hold" in player.caption:
                break
            player.tap("SPACE")
            player.wait(10)
        player.hold(key)
        player.wait_for("Let go")
        player.release(key)
        player.wait(2)
    player.wait_for("Mission complete")
    player.wait(120)
    player.click("Burns")
    assert {"BURNS AGAINST THEIR CUES", "Prograde", "Retrograde"} <= player.look().keys()


def test_what_the_computer_cannot_do_is_explained(start, hop):
    player = start(hop)
    player.tap("P")
    assert "need a target" in player.notices
    player.tap("X")
    player.wait(1)
    assert "no target to aim at" in player.notices


def test_a_plan_moves_by_laps_and_survives_a_retry_and_a_quick_load(start, hop):
    player = start(hop)
    flight = player.app.scene
    computer = next(add_on for add_on in flight.add_ons if hasattr(add_on, "computer"))
    player.tap("N", "W")
    player.wait(2)
    first = computer.computer.nodes[0].time
    player.tap("RIGHTBRACKET", "RETURN")
    planned = list(computer.computer.nodes)
    assert planned[0].time > first + 1
    for keys in (("SPACE", "F5"), ("F9",), ("R",)):
        player.tap(*keys)
        player.wait(5)
        assert computer.computer.nodes == planned
