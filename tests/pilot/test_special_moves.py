"""The solver on oriented orbits, periods, holds, groups, spirals and solid bodies."""

import math

import pytest

from game.level import load_level
from game.orbit.transfers import hohmann
from game.pilot.plan import fly_plan
from game.pilot.solver import solve
from tests.planning.descent.worlds import level_at

MU, START = 398600.4418e9, 7000e3
EARTH = {"name": "Earth", "mu": MU, "radius": "6371 km"}


def solved(*objectives, bodies=(), start=None, ship=None, show=False, **more):
    ship = {"orbit": {"around": "Earth", "semi_major_axis": START} | (start or {})} | (ship or {})
    level = level_at([EARTH, *bodies], ship, *objectives, **{"time_scale": 30} | more)
    solution, world = solve(level, show), level.world()
    fly_plan(world, solution.burns, solution.world.time + 1e-6, level.max_warp)
    assert world.mission.outcome == "won"
    return solution


def orbit(**keys):
    return {"type": "orbit", "around": "Earth", "tolerance": "1%"} | keys


def marker(name, radius, angle, **more):
    rails = {"around": "Earth", "semi_major_axis": radius, "true_anomaly": angle}
    return {"name": name, "radius": 10, "orbit": rails} | more


def both_burns(radius):
    return sum(hohmann(MU, START, radius)[:2])


def test_a_molniya_orbit_is_one_burn_at_the_southernmost_point():
    goal = orbit(period="43082 s", inclination=63.4, argument_of_periapsis=270)
    apoapsis = 2 * (MU * (43082 / math.tau) ** 2) ** (1 / 3) - START
    solution = solved(goal, start={"inclination": 63.4}, ship={"acceleration": 20})
    assert solution.delta_v == pytest.approx(hohmann(MU, START, apoapsis).dv1, rel=0.02)


def test_a_node_is_set_where_the_orbit_is_slowest():
    turn = 2 * math.sqrt(MU / 12000e3) * math.sin(math.radians(15))
    solution = solved(orbit(radius=12000e3, inclination=30, node=70))
    assert solution.delta_v < 1.02 * (both_burns(12000e3) + turn)


@pytest.mark.parametrize("start", [START, 30000e3])
def test_a_period_is_met_by_moving_one_apsis(start):
    other = 2 * (MU * (6 * 3600 / math.tau) ** 2) ** (1 / 3) - start
    if other < 6371e3:  # One burn would put the periapsis underground.
        most = sum(hohmann(MU, start, 16763e3)[:2]) * 1.5
    else:
        most = 1.02 * hohmann(MU, start, other).dv1
    assert solved(orbit(period="6 h"), start={"semi_major_axis": start}).delta_v < most


def test_an_orbit_of_any_size_around_a_moon_needs_only_its_tilt():
    moon = marker("Moon", 384400e3, 130, mu=4902.8e9) | {"radius": 1737.4e3}
    polar = {"type": "orbit", "around": "Moon", "inclination": 90}
    assert solved(polar, bodies=[moon], show=True).delta_v < 1.2 * hohmann(MU, START, 384400e3).dv1


def test_all_is_flown_in_a_good_order():
    rings = [orbit(radius=radius) for radius in (30000e3, 10000e3, 18000e3)]
    outward = solved(rings[1], rings[2], rings[0], show=True)
    assert solved({"type": "all", "of": rings}, show=True).delta_v < 1.001 * outward.delta_v


def test_any_takes_the_cheaper_objective():
    either = {"type": "any", "of": [orbit(radius=40000e3), orbit(radius=9000e3)]}
    assert solved(either).delta_v < 1.02 * both_burns(9000e3)


def test_a_hold_beside_a_marker_that_no_orbit_follows_is_kept_by_thrust():
    # Its rails are those of a lighter Earth, so a ship must bear a hundredth of its weight.
    slow = marker("Buoy", 10000e3, 100)
    slow["orbit"]["mu"] = 0.99 * MU
    stay = {"type": "reach", "body": "Buoy", "within": "20 km", "hold": "3 h"}
    hovering = 0.01 * MU / 10000e3**2 * 3 * 3600
    extra = solved(stay, bodies=[slow]).delta_v - both_burns(10000e3)
    assert 0.4 * hovering < extra < 1.5 * hovering


def test_an_ion_spiral_costs_the_difference_of_the_circular_speeds():
    solution = solved(orbit(radius=42164e3), ship={"acceleration": 0.003}, burn_warp=1000)
    edelbaum = math.sqrt(MU / START) - math.sqrt(MU / 42164e3)
    assert solution.delta_v == pytest.approx(edelbaum, rel=0.03)


def test_a_spiral_turns_its_plane_for_what_edelbaum_says():
    ship, start = {"acceleration": 0.01}, {"inclination": 28.5}
    solution = solved(
        orbit(radius=42164e3, inclination=0), start=start, ship=ship, show=True, burn_warp=1000
    )
    assert solution.delta_v == pytest.approx(5784, rel=0.03)  # Kéchichian's example


def test_a_ship_is_held_at_a_libration_point_outside_its_sphere():
    # L2 of a planet with a thousandth of its star's mass, by the series in the Hill radius.
    hill = (1e-3 / 3) ** (1 / 3)
    far = 1e10 * (1 + hill + hill**2 / 3)
    star = {"name": "Star", "mu": 1000 * MU, "radius": 1e7}
    planet = EARTH | {"orbit": {"around": "Star", "semi_major_axis": 1e10}}
    rails = {"around": "Star", "semi_major_axis": far, "mu": 1001 * MU * (far / 1e10) ** 3}
    stay = {"type": "reach", "body": "L2", "within": "30000 km", "hold": "60 d"}
    ship = {"orbit": {"around": "Earth", "semi_major_axis": 4e7}}
    bodies = [star, planet, {"name": "L2", "radius": 10, "orbit": rails}]
    escape = (math.sqrt(2) - 1) * math.sqrt(MU / 4e7)
    assert solve(level_at(bodies, ship, stay, time_scale=60), show=True).delta_v < escape + 600


def test_a_rock_in_the_way_is_got_past():
    goal = orbit(radius=20000e3)
    clear = solved(goal)
    # Put a rock where that flight is, half way up.
    level = level_at(
        [EARTH], {"orbit": {"around": "Earth", "semi_major_axis": START}}, time_scale=30
    )
    fly_plan(world := level.world(), clear.burns, clear.world.time / 2)
    place = world.path(world.mission.ship).state(world.time)[1].position
    rock = {"name": "Rock", "radius": "800 km", "solid": True, "position": list(place)}
    assert solved(goal, bodies=[rock]).delta_v < 1.05 * clear.delta_v


def test_a_moon_that_is_second_in_a_choice_is_not_flown_past_for_the_first():
    solution = solve(load_level("near-or-far"), show=True)
    assert solution.world.mission.events[-1].body == "Feather"
    assert solution.delta_v < 160  # 66 m/s for the Hohmann transfer, and under 90 to stop
