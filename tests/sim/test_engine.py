"""The registry, the rails and the queries, as a script would use them."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import Elements
from game.sim import (
    Body,
    Kepler,
    Settings,
    Ship,
    Thrust,
    Transform,
    World,
    around,
    orbit_system,
    predict,
    predict_relative,
    queries,
)
from tests.sim.worlds import AU, earth_alone, sun_earth_moon, unit_world
from tests.support import ROOT


@pytest.mark.parametrize("page", ["engine.md", "orbit.md"])
def test_the_manuals_scripts_run(page):
    scripts = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert scripts
    names = {}
    for script in scripts:
        exec(script, names)


def chain(world, centre, depth):
    for level in range(depth):
        centre = world.spawn(Body(mass=1), Kepler(centre, Elements(0.5**level), mu=0.125**level))
    return centre


def test_rails_chain_sixteen_deep():
    world, centre = unit_world(time_scale=60)
    last = chain(world, centre, 16)
    world.set(last, Transform())
    orbit_system(world)
    reach = 2 - 0.5**15  # Every link turns a radian in unit time.
    assert world.get(last, Transform).position == pytest.approx(
        (reach * math.cos(1), reach * math.sin(1), 0)
    )
    chain(world, last, 1)
    with pytest.raises(ValueError, match="more than 16"):
        orbit_system(world)


@given(st.floats(0, 0.999) | st.floats(1.001, 3), st.floats(-1, 1), st.floats(0, 300))
def test_a_rail_follows_its_conic(e, anomaly, time):
    world, centre = unit_world()
    world.settings.epoch = -40
    elements = Elements(1 if e < 1 else -1, e, 1, 2, 3, anomaly)
    body = world.spawn(Body(mass=3), Kepler(centre, elements))
    state = world.rails.state(body, time)
    np.testing.assert_allclose(state, elements.at_time(4, time - 40), rtol=1e-6, atol=1e-7)
    assert world.rails.track(body, [time], None)[0].tolist() == [*state[0], *state[1]]


def test_a_cycle_is_named():
    world = World()
    a = world.spawn(Body("A", mass=1))
    b = world.spawn(Body("B", mass=1), Kepler(a, Elements(1)))
    world.set(a, Kepler(b, Elements(1)))
    with pytest.raises(ValueError, match=r"cycle: \w around \w around \w"):
        orbit_system(world)


def test_a_ship_cannot_ride_rails():
    world, centre = unit_world()
    with pytest.raises(ValueError, match="one of the two"):
        world.spawn(Ship((1, 0, 0), (0, 1, 0)), Kepler(centre, Elements(1)))


def test_a_pair_circles_its_barycentre():
    world = World(Settings(G=1))
    a = world.spawn(Body("A", mass=3, position=(5, 0, 0)))
    b = world.spawn(Body("B", mass=1), Kepler(a, Elements(1)))
    planet = world.spawn(Body("b"), Kepler((b, a), Elements(4)))
    rails = world.rails
    assert [rails.state(body, 0).position[0] for body in (a, b, planet)] == [4.75, 5.75, 9]
    assert [rails.period(body) for body in (a, b, planet)] == [math.pi, math.pi, 8 * math.pi]
    assert rails.soi(a) + rails.soi(b) < 0.8


def test_transforms_hold_millimetres_at_neptune():
    world, sun, _, _ = sun_earth_moon()
    neptune = world.spawn(
        Body(mu=6.8e6), Kepler(sun, Elements(30 * AU, true_anomaly=1)), Transform()
    )
    ships = [
        world.spawn(Ship((50_000 + gap, 0, 0), (0, 11, 0), neptune), Transform())
        for gap in (0, 1e-6)
    ]
    world.settings.origin, world.settings.scale = ships[0], 1e6
    for _ in range(5):
        orbit_system(world)
        assert world.get(ships[0], Transform).position == (0, 0, 0)
        assert world.get(ships[1], Transform).position == pytest.approx((1, 0, 0), abs=1e-3)
    world.settings.origin, world.settings.scale = (AU, 0, 0), 2
    world.set(sun, Transform())
    orbit_system(world)
    assert world.get(sun, Transform).position == (-2 * AU, 0, 0)


def test_ships_and_massless_bodies_pull_on_nothing_and_cost_nothing():
    def flight(crowded):
        world, _, earth, _ = sun_earth_moon()
        if crowded:
            for at in range(200):
                world.spawn(Body(radius=50), Kepler(earth, Elements(7000, true_anomaly=at)))
        ship = world.spawn(Body(mass=1e20), Ship((7000, 0, 0), (0, 8, 0), earth))
        world.settings.warp = 10_000
        orbit_system(world)
        work = world.budget.used
        if crowded:
            world.spawn(Body(mass=1e30), Ship((7001, 0, 0), (0, 8, 0), earth))
        orbit_system(world)
        return around(world, ship), work

    (crowded, crowded_work), (alone, work) = flight(True), flight(False)
    assert crowded_work == work
    assert crowded.state.position == pytest.approx(alone.state.position, abs=1e-3)


def test_fuel_is_a_budget_that_ends_between_ticks():
    world = World(Settings(time_scale=60, warp=10))
    ship = world.spawn(Ship((0, 0, 0), (0, 0, 0), delta_v=5), Thrust((0, 0, 2), "world"))
    ahead = predict(world, ship, 10, 3, thrust=True)
    assert not predict(world, ship, 10, 3).any()
    orbit_system(world)
    now = around(world, ship)
    assert (now.delta_v, now.primary) == (0, None)
    assert now.state.position[2] == pytest.approx(6.25 + 5 * 7.5)
    assert tuple(ahead[-1]) == now.state.position


def test_a_prediction_fills_its_buffer_and_is_not_computed_twice():
    world, _, earth, _ = sun_earth_moon()
    ship = world.spawn(Ship((7000, 0, 0), (0, 8, 0), earth), Thrust((1e-5, 0, 0)))
    buffer = np.empty((50, 3))
    for thrust in (False, True):
        assert predict_relative(world, ship, earth, 1e4, 50, thrust=thrust, out=buffer) is buffer
        work, first = world.budget.used, buffer.copy()
        predict_relative(world, ship, earth, 1e4, 50, thrust=thrust, out=buffer)
        assert world.budget.used == work
        assert (buffer == first).all()


def test_a_prediction_too_long_to_keep_has_the_same_bits(monkeypatch):
    def far():
        world, _, earth, _ = sun_earth_moon()
        return predict(world, world.spawn(Ship((7000, 0, 0), (0, 8, 0), earth)), 3e5, 40)

    kept = far()
    monkeypatch.setattr(queries, "KEPT_ROWS", 10)
    assert (far() == kept).all()


def test_a_flight_goes_on_through_changes_to_the_world():
    world, earth = earth_alone()
    ship = world.spawn(Ship((7000, 0, 0), (0, 8, 0), earth, delta_v=1), Thrust((0.1, 0, 0)))
    orbit_system(world)
    before = around(world, ship)
    world.spawn(Body("Moon", mu=4902.8), Kepler(earth, Elements(384400)))
    world.settings.time_scale = 120
    assert around(world, ship) == before
    orbit_system(world)
    assert (world.time, around(world, ship).delta_v) == (3, pytest.approx(0.7))
    world.despawn(ship)
    orbit_system(world)
    assert list(world.each(Ship)) == []


@pytest.mark.parametrize("name", ["position", "velocity", "thrust"])
def test_a_figure_whose_square_would_overflow_is_refused(name):
    figures = {"position": (1, 0, 0), "velocity": (0, 1, 0), "thrust": (0, 0, 0)}
    position, velocity, thrust = {**figures, name: (1e200, 0, 0)}.values()
    world = World()
    world.spawn(Ship(position, velocity, world.spawn(Body(mu=1))), Thrust(thrust))
    with pytest.raises(ValueError, match=f"{name} can be 1e\\+100 at most"):
        orbit_system(world)
