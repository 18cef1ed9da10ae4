import math

import pytest

from game.level import level_from_document
from game.orbit import Elements
from game.sim import Body, Kepler
from game.sim.command import FULL, Command
from game.sim.components import Fuel, Hazard
from game.sim.mission.objectives import Escape, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import Band
from game.sim.readout import read
from game.sim.stepping import step
from tests.sim.worlds import coast, fingerprint, launch, sun_earth_moon, unit_world

CIRCLE = ((1, 0, 0), (0, 1, 0))
BURN = Command(prograde=FULL)


def beacon(world, centre, angle, *more):
    """A fixed point on the unit circle."""
    return world.spawn(Body(f"At {angle}", position=(math.cos(angle), math.sin(angle), 0)), *more)


def test_an_orbit_counts_only_with_the_engine_off():
    world, centre = unit_world(time_scale=0.06)
    launch(world, centre, *CIRCLE, OrbitGoal(centre, apoapsis=Band(1.9, 2.1)), push=1.0)
    step(world, BURN, 155)  # sqrt(4 / 3) - 1 = 0.1547
    assert world.mission.outcome == "flying"
    step(world, Command(warp=50))
    assert (world.mission.outcome, world.ticks, world.mission.splits) == ("won", 155, [155])
    assert world.time == world.mission.events[0].time


@pytest.mark.parametrize(("degrees", "outcome"), [(29.1, "won"), (28.9, "flying")])
def test_an_inclination_is_met_to_a_degree(degrees, outcome):
    world, centre = unit_world()
    goal = OrbitGoal(centre, Band(0.9, 1.1), inclination=math.radians(30))
    launch(world, centre, *Elements(1, inclination=math.radians(degrees)).state(1), goal)
    step(world, Command())
    assert world.mission.outcome == outcome


@pytest.mark.parametrize("warp", [1, 13, 100_000])
def test_objectives_are_met_in_order(warp):
    world, centre = unit_world()
    late, early = beacon(world, centre, 3), beacon(world, centre, 1)
    launch(world, centre, *CIRCLE, Reach(late, 0.1), Reach(early, 0.1))
    coast(world, 100_000, warp)
    lead = 2 * math.asin(0.05)
    times = [event.time for event in world.mission.events]
    assert times == pytest.approx([3 - lead, math.tau + 1 - lead])
    assert world.mission.splits == [math.ceil(time / 0.01 / warp) for time in times]
    assert world.base_ticks == math.ceil(times[1] / 0.01)


@pytest.mark.parametrize(("speed", "outcome"), [(0.011, "won"), (0.004, "flying")])
def test_a_rendezvous_needs_a_low_speed_too(speed, outcome):
    world, centre = unit_world()
    station = world.spawn(Body("Station"), Kepler(centre, Elements(1.01, true_anomaly=0.1)))
    launch(world, centre, *CIRCLE, Rendezvous(station, 0.02, speed))
    step(world, Command(warp=2000))
    assert world.mission.outcome == outcome


def test_a_rendezvous_is_seen_while_braking_through_it():
    world, _ = unit_world(time_scale=60)
    station = world.spawn(Body("Station", position=(1e9, 0, 0)))
    launch(world, station, (0, 0, 0), (0.5, 0, 0), Rendezvous(station, 1, 1e-3), push=1.0)
    step(world, Command(prograde=FULL, heading=1800))
    assert world.mission.events[0].time == pytest.approx(0.499)


def test_escape_is_an_open_orbit_or_leaving_the_sphere():
    world, centre = unit_world()
    launch(world, centre, (1, 0, 0), (0, 1.415, 0), Escape(centre))
    step(world, Command())
    assert world.mission.outcome == "won"

    world, _, _, moon = sun_earth_moon()
    launch(world, moon, (2000, 0, 0), (0, 2.2, 0), Escape(moon))  # Escape there is 2.214.
    step(world, Command(warp=10))
    assert world.mission.outcome == "flying"
    step(world, Command(warp=1_000_000))
    assert world.mission.outcome == "won"


def test_thrust_holds_warp_to_one_and_max_warp_holds_the_rest():
    world, centre = unit_world()
    launch(world, centre, *CIRCLE, max_warp=50)
    step(world, Command(prograde=1, warp=40))
    step(world, Command(warp=999))
    assert (world.base_ticks, world.ticks) == (51, 2)


def test_all_axes_together_share_one_engine():
    world, centre = unit_world()
    launch(world, centre, *CIRCLE, push=1.0)
    step(world, Command(FULL, FULL, 5 * FULL), 10)
    assert read(world).delta_v_spent == pytest.approx(0.1)


@pytest.mark.parametrize("warp", [1, 1000])
def test_time_runs_out_on_the_first_base_tick_after_the_limit(warp):
    world, centre = unit_world()
    launch(world, centre, *CIRCLE, Escape(centre), time_limit=1.234)
    coast(world, 5000, warp)
    assert (world.mission.outcome, world.base_ticks) == ("out_of_time", 124)


@pytest.mark.parametrize(
    ("goal", "outcome"), [(None, "flying"), (0.1, "won"), (-0.1, "out_of_fuel")]
)
def test_an_empty_tank_loses_only_when_the_coast_cannot_win(goal, outcome):
    world, centre = unit_world()
    far = world.spawn(Body("Far", position=(-2.1, 0, 0)))
    goals = [Reach(far, 0.15 + goal)] if goal else []
    launch(world, centre, *CIRCLE, *goals, fuel=0.1547, push=3.0)
    step(world, BURN, 2000)
    assert world.mission.outcome == outcome
    assert read(world).delta_v_spent == pytest.approx(0.1547)
    if outcome == "out_of_fuel":
        assert world.ticks == 6


@pytest.mark.parametrize("warp", [1, 37])
def test_an_empty_ship_glides_to_a_pickup_and_takes_it_once(warp):
    world, centre = unit_world()
    beacon(world, centre, 2, Fuel(0.5, 0.1))
    launch(world, centre, *CIRCLE, Escape(centre), fuel=0)
    coast(world, 2000, warp)
    assert [event.type for event in world.mission.events] == ["fuel"]
    assert (world.mission.outcome, read(world).delta_v_left) == ("flying", 0.5)


def ellipse_through(kind, dose, warp):
    world, centre = unit_world()
    world.spawn(Hazard(kind, centre, 1.0, 9.0, dose))
    launch(world, centre, *Elements(1, 0.5).state(1))
    coast(world, 3000, warp)
    return world


def test_debris_wrecks_at_once_and_radiation_by_the_dose():
    entry, stay = math.pi / 2 - 0.5, math.pi + 1  # Outside r = a, from Kepler's equation.
    assert ellipse_through("debris", 0, 100).mission.events[-1].time == pytest.approx(entry)
    world = ellipse_through("radiation", stay + 1, 3000)
    assert world.mission.outcome == "crashed"
    assert world.mission.events[-1].time == pytest.approx(math.tau + entry + 1)
    assert fingerprint(world) == fingerprint(ellipse_through("radiation", stay + 1, 7))


@pytest.mark.parametrize(("kind", "dose"), [("debris", 0), ("radiation", 0.5)])
def test_the_forecast_marks_where_a_hazard_wrecks_the_ship(kind, dose):
    # From periapsis 1 with apoapsis 3, r = 2 comes at E = pi / 2: t = sqrt(8) (pi / 2 - 1 / 2).
    world = level_from_document(
        {
            "format": 1,
            "title": "Into the belt",
            "system": {
                "G": 1,
                "bodies": [{"name": "Rock", "mass": 1, "radius": 0.5}],
                "hazards": [{"kind": kind, "around": "Rock", "inner": 2, "outer": 4, "dose": dose}],
            },
            "ship": {
                "orbit": {"around": "Rock", "periapsis": 1, "apoapsis": 3},
                "acceleration": 1,
                "delta_v": 1,
            },
        }
    ).world()
    (marker,) = (marker for marker in read(world).forecast.markers if marker.kind == "hazard")
    assert marker.time == pytest.approx(math.sqrt(8) * (math.pi - 1) / 2 + dose)
    assert (world.mission.events, world.mission.exposure) == ([], {})
    step(world, Command(warp=50), 100)
    assert world.mission.events[-1][:2] == ("hazard", pytest.approx(marker.time))
