import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from game.orbit import Elements, State, propagate
from game.sim import Body, Kepler, Settings, Thrust, World, around, predict_relative
from game.sim.command import FULL, Command
from game.sim.mission.objectives import Reach
from game.sim.physics.trajectory import OverBudget
from game.sim.readout import read
from game.sim.stepping import step
from tests.sim.worlds import (
    EARTH,
    MOON,
    coast,
    earth_alone,
    fingerprint,
    launch,
    sun_earth_moon,
    unit_world,
)

WARPS = [1, 7, 1000, 1_000_000]


def integrated(world, primary):
    """Adds a speck of mass, which turns the closed form off and changes nothing else."""
    world.spawn(Body("Speck", mu=1e-30), Kepler(primary, Elements(1e9)))


def lunar_flyby():
    world, _, earth, moon = sun_earth_moon()
    ship = launch(world, earth, (-7000, 0, 0), (0, -10.575, 0), Reach(moon, 1.0))
    world.set(moon, Kepler(earth, Elements(384400, 0.01, 0.02, true_anomaly=-0.83)))
    return world, ship, earth


@pytest.mark.parametrize("warp", WARPS)
@pytest.mark.parametrize("closed_form", [True, False])
def test_no_warp_jumps_through_a_planet(warp, closed_form):
    world, earth = earth_alone()
    if not closed_form:
        integrated(world, earth)
    launch(world, earth, (400_000, 0, 0), (0, math.sqrt(EARTH * (2 / 400e3 - 1 / 203e3)), 0))
    coast(world, 2_000_000, warp)
    (impact,) = world.mission.events
    assert (impact.type, impact.body, world.mission.outcome) == ("impact", "Earth", "crashed")
    assert impact.time == pytest.approx(454_850.8, abs=0.05)
    assert world.time == 454_851
    assert world.ticks == math.ceil(454_851 / warp)


@pytest.mark.parametrize("make", [earth_alone, sun_earth_moon])
def test_changing_warp_does_not_shift_the_orbit(make):
    def day(warps):
        world, *bodies = make()
        launch(world, bodies[-2] if len(bodies) > 1 else bodies[0], (7000, 0, 0), (0, 8, 0))
        for warp in warps:
            for _ in range(864 // warp):
                step(world, Command(warp=warp))
        return fingerprint(world)

    chance = random.Random(1)
    assert day([chance.choice([2, 27, 96, 432, 864]) for _ in range(100)]) == day([4] * 100)


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(1, 900), st.integers(1, 200_000)), max_size=3),
    st.integers(2, 1_000_000),
)
def test_burns_encounters_and_forecasts_leave_the_same_bits_at_any_warp(legs, warp):
    def fly(warp, watched):
        world, _, _ = lunar_flyby()
        for throttle, wait in [*legs, (1, 600_000)]:
            for _ in range(3 if watched else 1):
                step(world, Command(throttle, -throttle, 40, warp=warp), 1 if watched else 3)
            if watched:
                read(world)
            coast(world, wait, warp)
        return fingerprint(world)

    assert fly(warp, watched=True) == fly(1, watched=False)


def test_the_path_predicted_is_the_path_flown():
    world, ship, earth = lunar_flyby()
    predicted = predict_relative(world, ship, earth, 700_000, 8)
    markers = [
        (m.kind, m.time) for m in read(world).forecast.markers if m.kind in ("enter", "leave")
    ]
    assert [kind for kind, _ in markers] == ["enter", "leave"]
    for expected in predicted[1:]:
        coast(world, 100_000, 999)
        assert tuple(predict_relative(world, ship, earth, 1, 2)[0]) == tuple(expected)
    assert [(event.type, event.time) for event in world.mission.events][:2] == markers


@pytest.mark.parametrize("warp", WARPS)
@pytest.mark.parametrize("closed_form", [True, False])
def test_a_short_encounter_is_not_missed(warp, closed_form):
    world, centre = unit_world()
    if not closed_form:
        integrated(world, centre)
    rail = Elements(1.02, inclination=math.pi, true_anomaly=math.pi)
    target = world.spawn(Body("Target"), Kepler(centre, rail))
    launch(world, centre, (1, 0, 0), (0, 1, 0), Reach(target, 0.05), fuel=0)
    coast(world, 2_000_000, warp)
    assert world.mission.outcome == "won"
    assert world.mission.events[0].time == pytest.approx(1.57110, abs=1e-5)


@given(st.floats(0.001, 0.2), st.sampled_from([-1e-6, 1e-6]), st.booleans())
def test_the_slightest_graze_is_an_impact_and_the_nearest_miss_is_not(height, depth, closed_form):
    world, centre = unit_world(radius=1)
    if not closed_form:
        integrated(world, centre)
    low, high = 1 + depth, 1 + height * 50
    orbit = Elements((low + high) / 2, (high - low) / (high + low), true_anomaly=math.pi)
    launch(world, centre, *orbit.state(1))
    step(world, Command(warp=20_000))
    assert world.mission.outcome == ("crashed" if depth < 0 else "flying")


def test_a_circle_shows_no_apsides():
    world, earth = earth_alone()
    launch(world, earth, (7000, 0, 0), (0, math.sqrt(EARTH / 7000) + 1e-6, 0))
    readout = read(world)
    assert readout.orbit.circular
    assert readout.forecast.markers == ()
    assert readout.orbit.to_apoapsis == readout.orbit.to_periapsis == math.inf


def test_markers_and_countdowns_stand_at_the_apsides():
    world, centre = unit_world()
    launch(world, centre, *Elements(1, 0.5, true_anomaly=2 * math.pi / 3).state(1))
    mean = math.pi / 2 - 0.5  # The eccentric anomaly there is a right angle.
    readout = read(world)
    assert readout.orbit.to_apoapsis == pytest.approx(math.pi - mean)
    assert readout.orbit.to_periapsis == pytest.approx(math.tau - mean)
    far, near = readout.forecast.markers
    assert (far.kind, near.kind) == ("apoapsis", "periapsis")
    assert [*far.position, *near.position] == pytest.approx([-1.5, 0, 0, 0.5, 0, 0], abs=1e-9)


@pytest.mark.parametrize("closed_form", [True, False])
def test_a_radial_fall_lands(closed_form):
    world, centre = unit_world(radius=1)
    if not closed_form:
        integrated(world, centre)
    launch(world, centre, (2, 0, 0), (0, 0, 0))
    assert read(world).forecast.markers[-1].kind == "impact"
    step(world, Command(warp=1000))
    assert world.mission.events[0].time == pytest.approx(2.570796, abs=1e-6)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("sign", [1, -1])
def test_thrust_is_defined_at_rest_and_through_a_standstill(axis, sign):
    world, centre = unit_world(radius=1)
    ship = launch(world, centre, (2, 0, 0), (0, 0, 0), push=1.0)
    world.budget.limit = 1e6
    step(world, Command(*(sign * FULL * (at == axis) for at in range(3))), 50)
    assert np.isfinite(around(world, ship).state).all()
    assert read(world).delta_v_spent == pytest.approx(0.5)


@pytest.mark.parametrize("distance", [500_000, 920_000, 930_000])
def test_the_primary_is_by_sphere_and_not_by_pull(distance):
    world, sun, earth, _ = sun_earth_moon()
    position = np.add(world.rails.state(earth, 0).position, (distance, 0, 0))
    ship = launch(world, None, tuple(position), (0, 30, 0))
    assert around(world, ship).primary == (earth if distance < 925_000 else sun)
    step(world, Command())
    assert world.mission.events == []


def test_prograde_is_relative_to_a_moving_moon():
    world, _, _, moon = sun_earth_moon(time_scale=0.6)
    speed = math.sqrt(MOON / 2000)
    ship = launch(world, moon, (2000, 0, 0), (0, 0, speed), push=1.0)
    step(world, Command(prograde=FULL))
    assert around(world, ship).state.velocity == pytest.approx((0, 0, speed + 0.01), abs=2e-5)


def test_a_burn_in_three_bodies_agrees_with_an_independent_integrator():
    world, sun, earth, moon = sun_earth_moon()
    start, throttle = State((9000, 0, 500), (0, 7, 1)), np.array([0.6, 0.3, -0.2])
    ship = launch(world, earth, *start, push=1e-4)
    step(world, Command(*(int(part * FULL) for part in throttle)), 20_000)

    def motion(time, y):
        r, v = y[:3], y[3:]
        a = -EARTH * r / np.linalg.norm(r) ** 3
        for body in (sun, moon):
            there, mu = (
                np.array(world.rails.state(body, time, earth).position),
                world.rails.mu(body),
            )
            a += mu * (
                (there - r) / np.linalg.norm(there - r) ** 3 - there / np.linalg.norm(there) ** 3
            )
        prograde, normal = v / np.linalg.norm(v), np.cross(r, v) / np.linalg.norm(np.cross(r, v))
        return [*v, *(a + 1e-4 * throttle @ [prograde, np.cross(prograde, normal), normal])]

    expected = solve_ivp(motion, (0, 20_000), np.ravel(start), "DOP853", rtol=1e-13, atol=1e-12)
    assert math.dist(around(world, ship).state.position, expected.y[:3, -1]) < 1e-5


def test_energy_drifts_less_than_1e_10_in_a_thousand_laps():
    for closed_form in (True, False):
        world, centre = unit_world()
        if not closed_form:
            integrated(world, centre)
        start = Elements(1, 0.1).state(1)
        ship = launch(world, centre, *start)
        step(world, Command(warp=628_319))
        # At a step's end, since between steps the interpolation's own error shows.
        path = world.path(ship)
        position, velocity = path.state(world.time if closed_form else path.row_end)[1]
        assert np.dot(velocity, velocity) - 2 / math.hypot(*position) == pytest.approx(
            -1, abs=1e-10
        )
        assert math.dist(around(world, ship).state[0], propagate(start, 1, world.time)[0]) < 1e-6


def test_a_circumbinary_ship_agrees_with_a_plain_sum():
    world = World(Settings(G=1, time_scale=60))
    a = world.spawn(Body("A", mass=3))
    b = world.spawn(Body("B", mass=1), Kepler(a, Elements(1)))
    ship = launch(world, (a, b), (4, 0, 0), (0, 1, 0))
    step(world, Command(warp=30))

    def motion(time, y):
        line = np.array([math.cos(2 * time), math.sin(2 * time), 0])
        pulls = [(3, -0.25 * line - y[:3]), (1, 0.75 * line - y[:3])]
        return [*y[3:], *sum(mu * d / np.linalg.norm(d) ** 3 for mu, d in pulls)]

    expected = solve_ivp(motion, (0, 30), [4, 0, 0, 0, 1, 0], "DOP853", rtol=1e-12, atol=1e-13)
    assert read(world).primary_name == "A+B"
    assert math.dist(around(world, ship).state.position, expected.y[:3, -1]) < 1e-8


def test_fixed_bodies_pull_directly_and_the_strongest_is_the_primary():
    world = World(Settings(G=1, time_scale=0.6))
    big = world.spawn(Body("Big", mass=4))
    world.spawn(Body("Small", mass=1, position=(9, 0, 0), radius=0.5))
    ship = launch(world, big, (3, 0, 0), (2, 0, 0))
    step(world, Command(warp=1000))
    assert [(e.type, e.body) for e in world.mission.events] == [
        ("leave", "Big"),
        ("enter", "Small"),
        ("impact", "Small"),
    ]
    energy = 2 - 4 / 3 - 1 / 6
    speed = math.sqrt(2 * (energy + 4 / 8.5 + 1 / 0.5))
    assert around(world, ship).state.velocity[0] == pytest.approx(speed, rel=1e-7)


def test_a_heading_pushes_along_world_axes():
    world = World(Settings(time_scale=60))
    ship = launch(world, None, (0, 0, 0), (0, 0, 0), push=2.0)
    step(world, Command(prograde=FULL, heading=900), 10)
    assert world.get(ship, Thrust).frame == "world"
    np.testing.assert_allclose(around(world, ship).state, [(0, 100, 0), (0, 20, 0)], atol=1e-9)


def test_a_flight_stops_at_its_budget():
    world, _, earth, _ = sun_earth_moon()
    launch(world, earth, (7000, 0, 0), (0, 8, 0))
    world.budget.limit = 10_000
    with pytest.raises(OverBudget):
        step(world, Command(warp=1_000_000), 10**12)
