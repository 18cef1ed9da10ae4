import pytest

from game.pilot.proximity.ahead import heat_of
from tests.app.ground import sites


def until_the_end(player):
    player.tap("0", "RETURN")
    for _ in range(3000):
        player.wait(1)
        if player.flight.report:
            return player.flight.report
    pytest.fail("the flight did not end")


def test_a_dive_too_deep_is_foretold_and_says_so(fly):
    player = fly(sites.dive(10))
    player.look()
    assert "burn_up" in player.flight.view.labels.placed
    assert until_the_end(player).reason.startswith("Too deep")
    player.look()


def test_a_dive_too_shallow_says_so(fly):
    assert until_the_end(fly(sites.dive(100))).reason.startswith("Too shallow")


def test_the_heat_foretold_is_the_heat_flown_and_top_warp_leaves_time_to_see_it(fly):
    player = fly(sites.dive(62))
    cockpit = player.flight.cockpit
    foretold, heats, winds = cockpit.warp_limits.ahead.dive(cockpit.readout).peak, [], []
    update = player.app.sound.update
    player.app.sound.update = lambda dt: (winds.append(player.app.sound.wind), update(dt))
    player.tap("0", "RETURN")
    while not heats or cockpit.readout.path.in_air:
        player.wait(1)
        if cockpit.readout.path.in_air:
            heats.append(heat_of(cockpit.readout.path, cockpit.readout.time))
            if len(heats) == 150:
                player.look()
                assert "heat" in player.flight.view.labels.placed
    assert 0.1 < foretold == pytest.approx(max(heats), abs=0.005)
    assert len(heats) > 4 * 60
    assert max(winds) > 0.3
