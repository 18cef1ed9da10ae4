"""Against closed forms, and the worked examples of Curtis's Orbital Mechanics (km and s)."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import Elements, State, elements_of, propagate
from game.planning.conic import Conic
from game.planning.costs import combined_burn, crossing_speed, ejection_cost, two_burn_cost
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.ejection import Ejection, ejection_angle
from game.planning.transfers.gravity_assist import Flyby, swing_between
from game.planning.transfers.hyperbola import ejection_velocity
from game.planning.transfers.phasing import axis_for_period, phasing_period
from game.planning.transfers.windows import hohmann_window, phase_angle, synodic_period

EARTH, UP = 398600.0, (0.0, 0.0, 1.0)
CIRCLE = State((1.0, 0.0, 0.0), (0.0, 1.0, 0.0))


def test_leaving_a_300_km_orbit_for_mars_takes_3590_m_s_at_151_degrees():
    assert ejection_cost(EARTH, 6678, 6678, 2.943) == pytest.approx(3.590, abs=1e-3)
    assert math.degrees(ejection_angle(EARTH, 6678, 2.943)) == pytest.approx(180 - 29.16, abs=0.01)


def test_the_transfer_to_geostationary_costs_the_textbook_figures():
    assert two_burn_cost(EARTH, (6678, 6678), (42164, 42164)) == pytest.approx(3.893, abs=1e-3)
    assert crossing_speed(EARTH, 6678, 42164, 42164) == pytest.approx(1.467, abs=1e-3)


def test_a_turn_of_sixty_degrees_costs_the_whole_speed():
    assert combined_burn(7.0, 7.0, math.pi / 3) == pytest.approx(7.0)


def test_mars_comes_round_every_778_days():
    assert synodic_period(365.26, 687.99) == pytest.approx(778.6, abs=0.1)
    assert synodic_period(2, 2, same_way=False) == 1
    assert synodic_period(2, 2) == math.inf


def test_a_hohmann_window_opens_at_the_textbook_phase_angle():
    def target(wait):
        return Elements(4, true_anomaly=2.5).at_time(1, wait).position

    window = hohmann_window(1, CIRCLE, target, synodic_period(math.tau, 8 * math.tau), 0)
    lead = math.pi * (1 - (2.5 / 4) ** 1.5)
    assert phase_angle(window.start, target(window.wait)) == pytest.approx(lead)
    assert (window.wait, window.radius) == pytest.approx(((2.5 - lead) / (1 - 1 / 8), 4))


def test_a_phasing_orbit_moves_a_satellite_12_degrees_west_in_three_laps():
    period = phasing_period(86164, math.radians(-12), 3)
    assert (period, axis_for_period(EARTH, period)) == pytest.approx((87121, 42476), abs=1)


@given(st.floats(-1, 1), st.floats(0.1, 1), st.floats(-1, 1))
def test_an_ejection_leaves_with_the_velocity_asked_for(x, y, z):
    velocity = ejection_velocity(1.0, *CIRCLE, (x, y, z), 0.0)[1]
    far = propagate(State(CIRCLE.position, velocity), 1.0, 1e10)
    assert far.velocity == pytest.approx((x, y, z), abs=1e-5)


def test_the_best_ejection_from_a_circle_is_prograde_at_the_ejection_angle():
    impulse = Ejection([Conic(1, 0, CIRCLE)], [0.5], math.inf).impulse((-0.5, 0, 0), 0, 0)
    assert impulse.size == pytest.approx(1.5 - 1, rel=1e-4)
    assert impulse.time == pytest.approx(math.pi - math.acos(-1 / 1.25), abs=0.01)


def test_an_arc_goes_round_its_pole_and_never_through_the_ground():
    ends = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
    assert lambert_arc(1, (0, 1, 0), *ends, 1.5 * math.pi)[0] == pytest.approx((0, 0, -1))
    assert lambert_arc(1, (0, 1, 0), *ends, math.pi / 2, branch=-1)[0] == pytest.approx((0, 0, 1))
    dive = lambert_arc(1, (0, 1, 0), *ends, 2.0)[0]
    assert elements_of(State(ends[0], dive), 1).periapsis < 0.5
    assert lambert_arc(1, (0, 1, 0), *ends, 2.0, floor=0.5) is None


def test_a_flyby_turns_as_far_as_its_lowest_pass_allows_and_a_burn_does_the_rest():
    """With mu = 1 and a speed of 1, a periapsis of 1 gives e = 2 and a turn of 60 degrees."""
    sixty = (0.5, math.sqrt(0.75), 0.0)
    free = swing_between(Flyby(0, 1.0, 0.1, 9.0), (1.0, 0.0, 0.0), sixty)
    assert (free.cost, free.periapsis, *free.pole) == pytest.approx((0, 1, *UP), abs=1e-12)
    short = swing_between(Flyby(0, 1.0, 1.0, 9.0), (1.0, 0.0, 0.0), (0.0, 1.0, 0.0))
    assert short.cost == pytest.approx(2 * math.sin(math.radians(15)))
