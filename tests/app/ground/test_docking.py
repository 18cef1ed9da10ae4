import pytest

from game.level import load_level
from game.pilot.cockpit import Cockpit
from tests.app.ground import sites
from tests.app.ground.hands import docking_keys, fly_by_hand


@pytest.mark.parametrize("aside", [0, 25])
def test_keys_changed_five_times_a_second_dock_at_under_half_a_metre_a_second(fly, aside):
    player = fly(sites.docking(behind=50, below=20, aside=aside))
    assert "Closing speed" in player.look()
    player.tap("RETURN")
    assert fly_by_hand(player, docking_keys, 120).outcome == "won"
    player.look()


@pytest.mark.parametrize(("key", "way"), [("W", (0, -1)), ("A", (-1, 0))])
def test_at_a_station_the_keys_push_along_the_screen(fly, key, way):
    player = fly(sites.docking())
    player.hold(key)
    player.wait(5)
    projection = player.flight.view.camera.projection((1600, 900))
    assert projection.direction(player.flight.cockpit.readout.thrust) == pytest.approx(
        way, abs=0.01
    )


def test_top_warp_leaves_ten_seconds_before_the_station(fly):
    player = fly(sites.docking(behind=3000, below=0, closing=30))
    player.tap("0", "RETURN")
    cockpit = player.flight.cockpit
    player.wait(30)
    while cockpit.readout.warp > 1 and cockpit.readout.time < 200:
        player.wait(1)
    motion = cockpit.proximity.motion
    assert 10 < motion.distance / motion.speed < 16


@pytest.mark.parametrize("name", ["catch-the-station", "same-lane"])
def test_a_wide_rendezvous_keeps_the_orbit_keys(name):
    cockpit = Cockpit(load_level(name).world())
    assert cockpit.readout.objectives
    assert cockpit.proximity.berth is None


@pytest.mark.parametrize(("closing", "skips"), [(0.4, True), (2.0, False)])
def test_space_skips_the_last_seconds_only_if_the_drift_docks_by_itself(fly, closing, skips):
    player = fly(sites.docking(behind=13, below=0, closing=closing))
    player.tap("SPACE")
    player.wait(80)
    assert (player.flight.cockpit.readout.time > 5) == skips
