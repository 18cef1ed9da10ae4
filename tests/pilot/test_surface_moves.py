"""The solver and the cues, to and from the ground and through air."""

import json
import math

import pytest

from game.level.ideal import ideal_delta_v
from game.pilot.obedient import obey_cues
from game.pilot.plan import fly_plan
from game.pilot.solver import NoSolution, solve
from tests.planning.descent.worlds import EARTH, MARS, MOON, level_at
from tests.support import run_json

SKIMMING = math.sqrt(4902.8e9 / 1737.4e3)  # an orbit at the Moon's surface, in m/s
ARRIVING = {"orbit": {"around": "Mars", "position": [-2e8, 9e6], "velocity": [2800, 0]}}


def circling(body, altitude, **more):
    return {"orbit": {"around": body, "altitude": f"{altitude} km", **more}}


def standing(body):
    return {"landed": {"on": body}}


def land(body, **more):
    return {"type": "land", "body": body, **more}


def orbit(body, altitude, **more):
    tolerance = f"{altitude / 8} km"
    return {
        "type": "orbit",
        "around": body,
        "altitude": f"{altitude} km",
        "tolerance": tolerance,
    } | more


def solved(*arguments, **more):
    """The delta-v of a solution and its events, as its burns give them when flown again."""
    level = level_at(*arguments, **{"time_scale": 5} | more)
    solution, world = solve(level, show=True), level.world()
    fly_plan(world, solution.burns, solution.world.time + 1e-6, level.max_warp)
    assert world.mission.outcome == "won"
    return solution.delta_v, [event.type for event in world.mission.events]


@pytest.mark.parametrize(("acceleration", "most"), [(2, 1.55), (5, 1.09), (40, 1.05)])
def test_a_landing_costs_little_more_than_the_orbital_speed(acceleration, most):
    ship = circling("Moon", 100) | {"acceleration": acceleration}
    assert SKIMMING < solved([MOON], ship, land("Moon"))[0] < most * SKIMMING


@pytest.mark.parametrize("inclination", [0, 30, 180])
def test_a_small_pad_is_hit_from_any_plane(inclination):
    ship = circling("Moon", 200, inclination=inclination)
    assert solved([MOON], ship, land("Moon", longitude=40, within=50))[0] < 1.6 * SKIMMING


def test_a_hop_costs_about_two_throws():
    throw = math.sqrt(1.624 * 1737.4e3 * math.radians(2))
    delta_v, _ = solved([MOON], standing("Moon"), land("Moon", longitude=2, within=100))
    assert 2 * throw < delta_v < 2.5 * throw


@pytest.mark.parametrize("inclination", [0, 90])
def test_a_lift_off_goes_straight_into_its_plane(inclination):
    goal = orbit("Moon", 100, inclination=inclination)
    assert SKIMMING < solved([MOON], standing("Moon"), goal)[0] < 1.12 * SKIMMING


def test_a_launch_from_earth_costs_what_rockets_spend():
    ship = standing("Earth") | {"acceleration": 25, "drag": 0.0005, "max_drag": "2 g"}
    assert 8500 < solved([EARTH], ship, orbit("Earth", 300))[0] < 10_000


def test_a_flight_goes_on_from_a_stay_on_the_ground():
    station = {"name": "Ark", "radius": 10, "orbit": {"around": "Moon", "altitude": "110 km"}}
    dock = {"type": "rendezvous", "body": "Ark", "within": 20, "speed": 0.5}
    delta_v, _ = solved([MOON, station], circling("Moon", 100), land("Moon", hold="1 h"), dock)
    assert delta_v < 2.4 * SKIMMING


def test_a_parachute_is_brought_down_on_a_pad_by_its_deorbit_burn():
    ship = circling("Earth", 300) | {"drag": 0.2, "landing_speed": 10, "max_drag": "12 g"}
    assert solved([EARTH], ship, land("Earth", longitude=100, within="5 km"))[0] < 150


def test_thin_air_does_most_of_a_landing_and_the_engine_the_rest():
    ship = ARRIVING | {"drag": 0.01, "acceleration": 10, "max_drag": "10 g", "delta_v": 700}
    _, events = solved([MARS], ship, land("Mars", longitude=10, within="1 km"))
    assert events[-2:] == ["land", "objective"]


@pytest.mark.parametrize(("max_drag", "passes"), [("5 g", 1), ("0.6 g", 3)])
def test_an_aerocapture_takes_as_many_passes_as_the_hull_needs(max_drag, passes):
    ship = ARRIVING | {"drag": 0.01, "delta_v": 300, "max_drag": max_drag}
    assert solved([MARS], ship, orbit("Mars", 500))[1].count("air_out") == passes


def test_a_rendezvous_with_the_primary_is_a_hover():
    mun = {"name": "Mun", "mu": 6.5138398e10, "radius": "200 km"}
    hover = {"type": "rendezvous", "body": "Mun", "within": "201 km", "speed": 20}
    assert solved([mun], circling("Mun", 20), hover)[0] < 793  # what two burns by hand spend


def test_an_engine_weaker_than_gravity_gets_no_solution():
    with pytest.raises(NoSolution):
        solve(level_at([MOON], standing("Moon") | {"acceleration": 1.5}, orbit("Moon", 100)))


def test_a_parachute_is_followed_all_the_way_down_through_thick_air():
    """It sinks for a day, and at the ground at sqrt(2 g / (density × drag)) = 0.71 m/s."""
    air = {"density": "5.3 kg/m3", "scale_height": "21 km", "height": "400 km"}
    titan = {"name": "Titan", "mu": "8978 km3/s2", "radius": "2575 km", "air": air}
    ship = circling("Titan", 1000) | {"drag": 1, "landing_speed": 3}
    assert solved([titan], ship, land("Titan"))[0] < 200  # The de-orbit takes about 100 m/s.


def test_the_plan_of_a_landing_is_one_that_fly_flies(tmp_path):
    level = {
        "format": 1,
        "title": "Down",
        "system": {"bodies": [MOON]},
        "ship": circling("Moon", 50, inclination=20)
        | {"acceleration": 6, "delta_v": 2000, "landing_speed": 3},
        "objectives": [land("Moon")],
    }
    (file := tmp_path / "down.json").write_text(json.dumps(level))
    (plan := tmp_path / "plan.json").write_text(
        json.dumps({"burns": run_json("solve", file)["burns"]})
    )
    report = run_json("fly", file, "--plan", plan, "--until", "1 d")
    assert (report["outcome"], report["landed"]) == ("won", True)


def test_the_cues_land_and_lift_off_again():
    goals = land("Moon", longitude=200, within=500), orbit("Moon", 100)
    level = level_at([MOON], circling("Moon", 100), *goals, time_scale=30, burn_warp=20)
    obey_cues(world := level.world())
    assert world.mission.outcome == "won"


def test_there_is_no_textbook_figure_from_the_ground_or_through_air():
    assert ideal_delta_v(level_at([EARTH], standing("Earth"), orbit("Earth", 300))) is None
    high = circling("Mars", 9000) | {"drag": 0.01}
    assert ideal_delta_v(level_at([MARS], high, orbit("Mars", 500))) is None
