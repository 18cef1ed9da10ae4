"""Landings and dives, in SI units, against SciPy and closed forms."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game.orbit import Elements
from game.sim import Body, Kepler, Settings, Ship, World, around, load_world, save_world, step
from game.sim.command import FULL, Command
from game.sim.components import Air, Fuel, Hull, Rotation, Solid
from game.sim.mission.objectives import Land, Reach
from game.sim.mission.state import Mission
from tests.sim.worlds import coast, fingerprint

MU, RADIUS, DAY = 3.986004418e14, 6371e3, 86164.0
AIR = Air(1.225, 7200.0, 120e3)
UP = Command(radial=FULL, surface=True)


def flight(position, velocity, hull, *goals, air=AIR, day=DAY, landed=False, push=20.0, **rules):
    world = World(Settings(time_scale=6))
    parts = filter(None, (air, day and Rotation(day)))
    earth = world.spawn(Body("Earth", mu=MU, radius=RADIUS), *parts)
    ship = world.spawn(Ship(position, velocity, earth, 20e3, landed), hull)
    world.set(ship, Mission(ship, push, goals, **rules))
    return world


def entry(periapsis_altitude, hull, **keys):
    periapsis, apoapsis = RADIUS + periapsis_altitude, 60_000e3
    orbit = Elements((periapsis + apoapsis) / 2, (apoapsis - periapsis) / (apoapsis + periapsis))
    tilted = Elements(orbit.semi_major_axis, orbit.eccentricity, 0.6, true_anomaly=-0.6)
    return flight(*tilted.state(MU), hull, **keys)


def state(world):
    return np.ravel(around(world, world.mission.ship).state)


def times(world):
    return {event.type: event.time for event in reversed(world.mission.events)}


def braking(y, drag):
    wind = y[3:] - np.cross([0, 0, math.tau / DAY], y[:3])
    altitude = np.linalg.norm(y[:3]) - RADIUS
    density = AIR.density * math.exp(-altitude / AIR.scale_height) * (altitude < AIR.height)
    return -0.5 * density * drag * np.linalg.norm(wind) * wind


def reference(start, end, drag, up=0.0, east=0.0, event=None):
    def rate(_, y):
        r = np.linalg.norm(y[:3])
        eastward = np.cross([0, 0, 1], y[:3])
        push = up * y[:3] / r + east * eastward / np.linalg.norm(eastward)
        return [*y[3:], *(-MU * y[:3] / r**3 + braking(y, drag) + push)]

    return solve_ivp(rate, (0, end), start, "DOP853", rtol=1e-12, atol=1e-7, events=event)


def agree(ours, theirs):
    for part in (slice(0, 3), slice(3, 6)):
        assert np.linalg.norm(ours[part] - theirs[part]) < 1e-6 * np.linalg.norm(theirs[part])


def test_a_dive_that_skips_out_agrees_with_scipy():
    world = entry(68e3, Hull(0.004))
    start = state(world)
    coast(world, 12_000, 1000)
    crossings = reference(start, 1200, 0.004, event=lambda _, y: np.linalg.norm(y[:3]) - 6491e3)
    agree(state(world), crossings.y[:, -1])
    assert [event.type for event in world.mission.events] == ["air_in", "air_out"]
    assert list(times(world).values())[::-1] == pytest.approx(crossings.t_events[0], rel=1e-6)
    assert around(world, world.mission.ship).elements.apoapsis < 40_000e3


def test_a_dive_to_the_ground_lands_when_scipy_does():
    def ground(_, y):
        return np.linalg.norm(y[:3]) - RADIUS

    ground.terminal = True
    world = entry(30e3, Hull(0.004, landing_speed=70.0))
    theirs = reference(state(world), 3000, 0.004, event=ground)
    coast(world, 30_000, 1000)
    assert times(world)["land"] == pytest.approx(theirs.t[-1], rel=1e-6)
    assert around(world, world.mission.ship).landed


def test_a_ship_burns_up_where_the_braking_reaches_its_limit():
    world = entry(30e3, Hull(0.004, max_drag=78.0))

    def limit(_, y):
        return np.linalg.norm(braking(y, 0.004)) - 78

    limit.terminal = True
    theirs = reference(state(world), 3000, 0.004, event=limit)
    coast(world, 30_000, 1000)
    assert times(world)["burn_up"] == pytest.approx(theirs.t[-1], rel=1e-6)
    assert (world.mission.outcome, world.mission.reason) == (
        "crashed",
        "The ship burned up over Earth.",
    )


@pytest.mark.parametrize(("allowed", "outcome"), [(1.01, "won"), (0.99, "crashed")])
def test_a_ship_dropped_in_still_air_falls_at_its_terminal_speed(allowed, outcome):
    terminal = math.sqrt(2 * MU / RADIUS**2 / (AIR.density * 0.2))
    hull = Hull(0.2, landing_speed=allowed * terminal)
    world = flight((RADIUS + 500, 0, 0), (0, 0, 0), hull, Land(0), day=None)
    coast(world, 2000, 100)
    assert world.mission.outcome == outcome


def test_an_ascent_through_air_agrees_with_scipy():
    world = flight((RADIUS, 0, 0), (0, 0, 0), Hull(0.001), landed=True)
    start = [RADIUS, 0, 0, 0, math.tau / DAY * RADIUS, 0]
    step(world, Command(600_000, 800_000, surface=True), 2000)
    agree(state(world), reference(start, 200, 0.001, up=16, east=12).y[:, -1])
    assert times(world) == {"lift_off": 0}


@pytest.mark.parametrize("day", [DAY, -DAY])
def test_a_landed_ship_turns_with_the_ground(day):
    world = flight((RADIUS, 0, 0), (0, 0, 0), Hull(), day=day, landed=True)
    coast(world, 1000 * 861_640 + 215_410, 10**6)  # a thousand turns and a quarter
    speed = math.tau * RADIUS / DAY
    assert state(world) == pytest.approx([0, math.copysign(RADIUS, day), 0, -speed, 0, 0], abs=1e-3)
    assert (world.mission.outcome, world.mission.events) == ("flying", [])


@pytest.mark.parametrize(("share", "lifts"), [(0.9999, False), (1.0001, True)])
def test_a_ship_lifts_off_once_its_thrust_beats_its_weight(share, lifts):
    weight = MU / RADIUS**2 - (math.tau / DAY) ** 2 * RADIUS
    world = flight((RADIUS, 0, 0), (0, 0, 0), Hull(), landed=True, push=share * weight)
    step(world, UP, 100)
    assert around(world, world.mission.ship).landed != lifts
    assert world.path(world.mission.ship).spent(world.time) == pytest.approx(10 * share * weight)


def test_thrust_along_a_heading_lifts_off_when_the_ground_has_turned_to_it():
    day, weight = 20_000.0, MU / RADIUS**2 - (math.tau / 20_000) ** 2 * RADIUS
    start = (RADIUS, 0, 0), (0, 0, 0)
    world = flight(*start, Hull(), air=None, day=day, landed=True, push=10.0, burn_warp=100)
    step(world, Command(FULL, heading=500, warp=100), 200)
    angle = math.radians(50) - math.acos(weight / 10)
    assert times(world)["lift_off"] == pytest.approx(angle / math.tau * day, rel=1e-9)


@pytest.mark.parametrize(
    ("speed", "longitude", "outcome"),
    [(None, None, "crashed"), (13.9, None, "crashed"), (14.1, None, "won"), (14.1, 0.001, "won"),
     (14.1, 0.002, "flying")],
)  # fmt: skip
def test_a_landing_needs_its_speed_and_its_place(speed, longitude, outcome):
    """A fall of 10 m ends at 13.99 m/s over the ground, and 0.001 radians are 6,371 m."""
    start = (RADIUS + 10, 0, 0), (0, math.tau / DAY * (RADIUS + 10), 0)
    world = flight(*start, Hull(landing_speed=speed), Land(0, longitude, 7e3), air=None)
    coast(world, 100, 1)
    assert world.mission.outcome == outcome
    if outcome == "won":
        assert [event.type for event in world.mission.events] == ["land", "objective"]


def test_a_lift_off_breaks_the_hold_of_a_landing():
    world = flight((RADIUS, 0, 0), (0, 0, 0), Hull(landing_speed=99), Land(0, hold=5), landed=True)
    coast(world, 40, 1)
    step(world, UP, 10)
    coast(world, 1000, 1000)
    assert times(world)["objective"] == pytest.approx(times(world)["land"] + 5)


def hop():
    world = flight((RADIUS, 0, 0), (0, 0, 0), Hull(0.01, 500, 60), landed=True, burn_warp=50)
    world.spawn(Body("Tank", position=(RADIUS + 500, 5e3, 0)), Fuel(100, 3e3))
    return world


def fly_hop(world, warp, since=0, until=6000):
    for command, end in ((UP, 600), (Command(), 5000), (UP, 5300), (Command(), 6000)):
        while since <= world.base_ticks < min(end, until):
            step(world, command._replace(warp=min(warp, min(end, until) - world.base_ticks)))
    return fingerprint(world)


@given(st.integers(2, 3000), st.integers(1, 5999))
def test_neither_warp_nor_a_save_changes_a_bit_of_a_hop(warp, saved_at):
    whole = fly_hop(hop(), 40)
    assert [event.type for event in whole[3]][:3] == ["lift_off", "fuel", "land"]
    fly_hop(world := hop(), warp, until=saved_at)
    assert fly_hop(load_world(json.loads(json.dumps(save_world(world)))), warp) == whole


def inside_a_rock(*solid):
    world = World(Settings(G=1, time_scale=0.6))
    centre = world.spawn(Body(mass=1, radius=0.1))
    rock = world.spawn(Body("Rock", radius=0.1), Kepler(centre, Elements(1)), *solid)
    ship = world.spawn(Ship((1.01, 0, 0), (0, 1, 0), centre))
    world.set(ship, Mission(ship, 1, (Reach(centre, 0.2),)))
    return world, ship, rock


def test_thrust_does_not_free_a_ship_that_starts_inside_a_rock():
    world, ship, _ = inside_a_rock(Solid())
    step(world, Command(prograde=FULL))
    assert (world.mission.outcome, times(world)) == ("crashed", {"impact": 0})
    assert world.path(ship).spent(world.time) == 0


def test_a_save_that_makes_a_massless_rock_the_primary_is_flown_no_further():
    world, ship, rock = inside_a_rock()
    step(world, Command())
    saved = json.loads(json.dumps(save_world(world)))
    saved["courses"][0]["primary"] = rock
    step(world := load_world(saved), Command(prograde=FULL), 5)
    assert world.path(ship).wrecked


@pytest.mark.parametrize(("solid", "outcome"), [((Solid(),), "crashed"), ((), "flying")])
def test_a_solid_rock_is_hit_at_any_warp(solid, outcome):
    world = World(Settings(G=1, time_scale=0.6))
    centre = world.spawn(Body(mass=1, radius=0.1))
    world.spawn(Body("Marker"), Kepler(centre, Elements(3)))
    world.spawn(Body("Rock", radius=1e-3), Kepler(centre, Elements(1, 0, math.pi, 0, 0, 2)), *solid)
    ship = world.spawn(Ship((1, 0, 0), (0, 1, 0), centre))
    world.set(ship, Mission(ship, 1, (Reach(centre, 0.2),)))
    step(world, Command(warp=10**5))
    assert world.mission.outcome == outcome
    if solid:  # They close head on from an angle of 2π - 2.
        assert times(world) == {"impact": pytest.approx(math.pi - 1 - math.asin(5e-4))}
