import math

import pygame
import pytest

from game.app.sandbox.scene import KERNELS
from game.sandbox.catalogue import find_scenario, load_scenario, saved, saved_folder


@pytest.fixture
def tab(start):
    player = start()
    player.app.kernels(KERNELS).wait()
    player.click("Sandbox")
    player.wait(20)
    return player


@pytest.fixture
def moons(tab):
    tab.click("Galilean moons")
    tab.tap("RETURN")
    tab.wait(2)
    tab.look()
    return tab


def middle(player, dx=0, dy=0):
    x, y = player.app.window.surface.get_rect().center
    return x + dx, y + dy


def drag(player, start, end, release=True):
    player.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    player.send(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
    player.look()
    if release:
        player.send(pygame.MOUSEBUTTONUP, pos=end, button=1)


def names(player):
    return [body.name for body in player.scene.live.bodies]


def test_a_scenario_runs_warps_pauses_and_restarts(moons):
    assert {"Galilean moons", "Energy", "1×"} <= set(moons.look())
    before = moons.scene.live.simulation.time
    moons.tap("COMMA")
    moons.wait(1)
    assert moons.scene.live.simulation.time - before == pytest.approx(40_000 / 120)
    assert "1/2×" in moons.look()
    moons.tap("R", "SPACE")
    moons.wait(5)
    assert moons.scene.live.simulation.time == 0
    moons.tap("ESCAPE")
    moons.click("Scenarios")
    assert moons.caption == "Sandbox"


def test_a_drag_flings_a_body_from_there_along_the_arrow(moons):
    drag(moons, middle(moons, 200), middle(moons, 200, -130 * moons.app.theme.scale))
    assert names(moons)[-1] == "Planet 1"
    simulation = moons.scene.live.simulation
    x = 200 * 4.4e9 / moons.app.window.surface.height
    assert simulation.positions[-1] == pytest.approx((x, 0, 0), abs=1e7)
    circular = math.sqrt(simulation.G * simulation.masses[0] / x)
    assert simulation.velocities[-1] == pytest.approx((0, circular, 0), abs=circular / 100)


def test_three_presses_of_one_key_put_a_body_on_a_circular_orbit(moons):
    moons.tap("RETURN", "RETURN", "RETURN")
    simulation = moons.scene.live.simulation
    x, y, _ = simulation.positions[-1]
    assert (names(moons)[-1], y / x) == ("Planet 1", pytest.approx(0, abs=0.01))
    circular = math.sqrt(simulation.G * simulation.masses[0] / x)
    assert simulation.velocities[-1] == pytest.approx((0, circular, 0), abs=circular / 100)


def test_a_gamepad_alone_places_flings_cancels_removes_saves_and_leaves(moons):
    moons.press("A", "A", "B", "A")
    moons.tilt("LEFTY", -1)
    moons.wait(30)
    moons.tilt("LEFTY", 0)
    moons.press("A", "A")
    assert len(names(moons)) == 6
    assert moons.scene.live.simulation.positions[-1][1] > 5e8
    moons.press("Y", "START", *["DPAD_DOWN"] * 3, "A")
    moons.press("START", *["DPAD_DOWN"] * 2, "A")
    assert [body.name for body in load_scenario(saved()[0]).bodies][::4] == ["Io", "Planet 1"]
    moons.press("START", "DPAD_UP", "A")
    assert moons.caption == "Sandbox"


def test_the_help_lists_the_sandboxes_own_controls(moons):
    moons.tap("H")
    seen = moons.look()
    assert seen["Pan"].centery == pytest.approx(seen["Right drag"].centery, abs=2)
    assert "Prograde: speed up" not in seen


def test_a_dropped_scenario_runs_and_a_broken_one_is_explained(tab, tmp_path):
    (broken := tmp_path / "broken.txt").write_text("4\nheavy\n")
    tab.send(pygame.DROPFILE, file=str(broken))
    assert (tab.caption, "broken.txt:2" in tab.notices) == ("Sandbox", True)
    tab.send(pygame.DROPFILE, file=str(find_scenario("jupiterMoons")))
    assert tab.caption == "Galilean moons"


def test_time_holds_while_aiming_and_escape_cancels(moons):
    drag(moons, middle(moons, 200), middle(moons, 300), release=False)
    before = moons.scene.live.simulation.time
    moons.wait(5)
    assert moons.scene.live.simulation.time == before
    moons.tap("ESCAPE")
    moons.send(pygame.MOUSEBUTTONUP, pos=middle(moons, 300), button=1)
    assert len(names(moons)) == 5


def test_a_clicked_body_is_removed_and_the_result_is_saved_and_listed(moons):
    moons.tap("DELETE")
    assert "Follow a body first" in moons.notices
    drag(moons, middle(moons), middle(moons))
    moons.click("Remove")
    moons.tap("TAB", "DELETE", "F5")
    (file,) = saved()
    assert [body.name for body in load_scenario(file).bodies] == ["Europa", "Ganymede", "Callisto"]
    moons.tap("ESCAPE", "UP", "RETURN", *["UP"] * 7, "RETURN")
    assert moons.caption == "Galilean moons (1)"


def test_a_broken_file_is_explained_and_stops_nothing(tab):
    saved_folder().mkdir(parents=True)
    (saved_folder() / "broken.txt").write_text("4\nheavy\n")
    tab.tap("RETURN", "ESCAPE", "UP", "RETURN", "UP", "RETURN")
    assert tab.caption == "Sandbox"
    assert any("broken.txt:2" in words for words in tab.look())
    tab.tap("DOWN", "RETURN")
    assert tab.caption == "Binary star"


def test_the_sandbox_takes_every_action_and_zero_is_its_top_warp(moons):
    scene = moons.scene
    for action in moons.app.devices.bindings.known:
        moons.app.unwind_to(scene)
        if action not in ("back", "pause"):
            scene.act(action)
    moons.app.unwind_to(scene)
    moons.tap("0")
    assert scene.live.warp == 256
