import json
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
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
    load_world,
    orbit_system,
    save_world,
)
from game.sim.command import FULL, Command
from game.sim.components import Belt, Fuel, Hazard, Look
from game.sim.mission.objectives import Escape, OrbitGoal, Reach, Rendezvous
from game.sim.mission.state import Mission
from game.sim.mission.targets import Band
from game.sim.readout import read
from game.sim.stepping import step


def through_json(world, types=()):
    return load_world(json.loads(json.dumps(save_world(world), allow_nan=False)), types)


def near_a_moon():
    """A ship beside the moon of a pair of stars, among entities that have come and gone."""
    world = World(Settings(G=1.0, time_scale=0.3, epoch=12.5))
    gone = world.spawn(Body("Gone", 1.0))
    moon = world.spawn(Look("icy", rings=(1.2, 2.0)), Transform())
    first = world.spawn(Body("A", 1.0, 0.05))
    second = world.spawn(Body("B", 0.4, 0.05), Kepler(first, Elements(0.5, 0.1)))
    world.set(moon, Body("Moon", 0.02, 0.01))
    world.set(moon, Kepler((first, second), Elements(5.0, 0.05, 0.2)))
    world.despawn(gone)
    world.spawn(Body("Can"), Kepler(moon, Elements(0.2, true_anomaly=-0.7)), Fuel(0.2, 0.042))
    world.spawn(Hazard("radiation", moon, 0.1, 0.22, 99.0), Belt((first, second), 9, 2.0, 3.0))
    ship = world.spawn(Ship((0.2, 0, 0), (0, 0.32, 0.01), moon, 0.3), Thrust(), Transform())
    goals = (
        Reach(moon, 0.3),
        Escape(moon),
        OrbitGoal((first, second), apoapsis=Band(40.0, 41.0)),
        Rendezvous(moon, 0.1, 0.1),
    )
    world.set(ship, Mission(ship, 0.4, goals))
    return world, ship


@settings(max_examples=20)
@given(st.integers(0, 400))
def test_a_flight_saved_at_any_tick_goes_on_to_the_same_bits(tick):
    flight = [Command(prograde=FULL, normal=FULL // 5)] * 120 + [Command(warp=9)] * 200
    flight += [Command(prograde=FULL, heading=900)] * 80
    (unbroken, _), (world, _) = near_a_moon(), near_a_moon()
    for command, ticks in ((flight[0], 120), (flight[120], 200), (flight[320], 80)):
        step(unbroken, command, ticks)
    for start, end in ((0, 120), (120, 320), (320, 400)):
        step(world, flight[start], min(tick, end) - start)
    read(world)  # The forecast grows the path ahead, which is not saved.
    world = through_json(world)
    for start, end in ((0, 120), (120, 320), (320, 400)):
        step(world, flight[start], end - max(tick, start))
    assert {"fuel", "hazard_out", "leave"} <= {event.type for event in world.mission.events}
    assert world.mission == unbroken.mission
    assert save_world(world) == save_world(unbroken)


def test_a_world_without_a_mission_keeps_its_phase_its_clock_and_its_numbers():
    world, ship = near_a_moon()
    world.remove(world.mission.ship, Mission)
    world.settings.origin = ship
    world.set(ship, Thrust((0.01, 0.0, 0.02), "world"))
    for scale in (0.3, 0.7, 0.7):
        world.settings.time_scale = scale
        orbit_system(world)
    loaded = through_json(world)
    assert loaded.spawn() == world.spawn()
    for _ in range(50):
        orbit_system(world)
        orbit_system(loaded)
    assert loaded.time == world.time
    assert around(loaded, ship) == around(world, ship)
    assert list(loaded.each(Transform)) == list(world.each(Transform))


@dataclass
class Cargo:
    owner: int
    crates: dict[str, float] = field(default_factory=dict)


def test_components_of_a_program_of_its_own_are_saved_too():
    world = World()
    entity = world.spawn(Cargo(3, {"ice": 2.5}))
    assert through_json(world, [Cargo]).get(entity, Cargo) == Cargo(3, {"ice": 2.5})
    with pytest.raises(ValueError, match="Cargo, which is not known"):
        through_json(world)
    world.spawn("a bare string")
    with pytest.raises(ValueError, match="a str cannot be saved"):
        save_world(world)


def places(data, route=()):
    yield route
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*route, key))


def test_damage_anywhere_either_loads_or_is_a_value_error():
    world, _ = near_a_moon()
    step(world, Command(prograde=FULL), 5)
    text, refused = json.dumps(save_world(world)), 0
    routes = list(places(json.loads(text)))[1:]
    for number, (*steps, key) in enumerate(routes):
        data = part = json.loads(text)
        for step_ in steps:
            part = part[step_]
        part[key] = [None, "x", [], {}, -7, 10**400, "nan"][number % 7]
        try:
            load_world(data)
        except ValueError:
            refused += 1
    assert refused > len(routes) / 2


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(ValueError, match="format 3"):
        load_world(save_world(World()) | {"format": 3})
