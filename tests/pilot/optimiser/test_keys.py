import math
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from game.pilot.cockpit import Assists, Cockpit, Controls
from game.pilot.optimiser.keys import COAST, base_ticks_of, by_keys, coasts_near, fine, pressed
from game.pilot.warp import WarpControl
from game.sim.command import Command
from tests.runs.flights import hohmann


def test_each_set_of_keys_gives_the_command_that_the_cockpit_gives():
    cockpit = Cockpit(hohmann().world(), Assists(ease_engine=False, slow_warp=False))
    for keys in filter(any, product((-1, 0, 1), repeat=3)):
        assert cockpit.command(Controls(*keys)) == pressed(*keys)
        assert cockpit.command(Controls(*keys, fine=True)) == fine(pressed(*keys))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(4, 20_000_000), st.integers(1, 30_000), st.sampled_from([None, 1]))
def test_a_coast_is_what_the_warp_keys_give_with_each_rung_held_four_ticks(length, top, previous):
    ways = coasts_near(length, top, previous)
    for way in ways:
        control = WarpControl(1, top, started=previous is not None)
        peak = max(range(len(way)), key=lambda at: way[at][0].warp)
        for at, (command, ticks) in enumerate(way):
            wanted = way[max(at, peak)][0].warp
            control.choose(next(rung for rung in control.steps if rung >= wanted))
            flown = {control.next_tick(False, 0, math.inf, 1) for _ in range(min(ticks, 5))}
            assert flown == {command.warp}
            assert at <= peak or ticks >= 4
    assert abs(base_ticks_of(ways[-1]) - length) <= 0.002 * length + 1


def test_a_press_or_a_gap_of_three_ticks_is_not_by_keys_and_nor_is_half_throttle():
    burn = pressed(1, 0, 0)
    assert by_keys([(burn, 4), (Command(warp=2), 2), (Command(warp=3), 2), (burn, 4), (COAST, 1)])
    assert not by_keys([(burn, 3), (COAST, 9), (burn, 9)])
    assert not by_keys([(burn, 9), (COAST, 3), (burn, 9)])
    assert not by_keys([(Command(500_000), 9)])
