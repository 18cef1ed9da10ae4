import numpy as np
import pytest

from game.level import load_level
from game.render.trip import gains_text
from game.runs.medals import proof_of
from game.runs.trip import Section, gains, trip_of
from tests.runs.flights import hohmann, played, transfer


def trip(**changes):
    level = hohmann(max_warp=5750)
    return trip_of(played(transfer(**changes), level), level)


@pytest.mark.parametrize("warp", [1, 10, 5750])
def test_a_hohmann_transfer_is_drawn_as_its_half_ellipse_at_any_warp(warp):
    flown = trip(warp=warp)
    route = flown.route(flown.waypoints[0].primary)
    radius, angle = np.hypot(*route.T[:2]), np.arctan2(route[:, 1], route[:, 0])
    # From r = 1 to r = 2: p = 4/3 and e = 1/3. The first burn is not quite an impulse.
    assert radius == pytest.approx(4 / 3 / (1 + np.cos(angle) / 3), rel=0.01)
    assert np.diff(np.unwrap(angle)).max() < 0.1
    assert sum(burn.delta_v for burn in flown.burns) == pytest.approx(57 * 0.005)


def test_time_and_fuel_are_won_where_two_flights_differ():
    quick, slow = trip(), trip(wait=60, second_burn=27)
    first, second = gains(quick, slow).values()
    assert (first, second) == ((0, 60, pytest.approx(0)), (1, 0, pytest.approx(0.005)))
    assert gains_text(quick, slow, si=False) == [
        "1.02 s won, most in coasting for objective 1.",
        "0.005000 less Δv, most for objective 2.",
    ]
    assert gains_text(quick, quick, si=False) == []


def test_the_sections_of_a_trip_add_up_to_its_result():
    proof = proof_of(level := load_level("moonshot"))
    costs = trip_of(proof, level).costs
    assert {Section(1, "Earth"), Section(2, "Moon")} <= costs.keys()
    assert sum(cost.ticks for cost in costs.values()) == proof.result.ticks
    assert sum(cost.delta_v for cost in costs.values()) == pytest.approx(proof.result.delta_v)
