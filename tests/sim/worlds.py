"""Small worlds, in km and s unless they say otherwise."""

import math

from game.orbit import Elements
from game.sim import Body, Kepler, Settings, Ship, Thrust, World
from game.sim.command import Command
from game.sim.mission.state import Mission
from game.sim.stepping import step

SUN, EARTH, MOON = 132712442099.0, 398600.4418, 4902.8
AU = 149597870.7


def earth_alone(time_scale=60):
    world = World(Settings(time_scale=time_scale))
    return world, world.spawn(Body("Earth", mu=EARTH, radius=6371))


def sun_earth_moon(time_scale=60):
    world = World(Settings(time_scale=time_scale))
    sun = world.spawn(Body("Sun", mu=SUN, radius=695700))
    earth = world.spawn(Body("Earth", mu=EARTH, radius=6371), Kepler(sun, Elements(AU, 0.0167)))
    moon = world.spawn(
        Body("Moon", mu=MOON, radius=1737.4),
        Kepler(earth, Elements(384400, 0.055, 0.02, true_anomaly=math.radians(112))),
    )
    return world, sun, earth, moon


def unit_world(radius=0.0, time_scale=0.6):
    """mu = 1."""
    world = World(Settings(G=1, time_scale=time_scale))
    return world, world.spawn(Body("Centre", mass=1, radius=radius))


def launch(world, primary, position, velocity, *objectives, fuel=math.inf, push=0.02, **rules):
    ship = world.spawn(Ship(position, velocity, primary, fuel), Thrust())
    world.set(ship, Mission(ship, push, objectives, **rules))
    return ship


def coast(world, base_ticks, warp):
    whole, rest = divmod(base_ticks, warp)
    step(world, Command(warp=warp), whole)
    step(world, Command(warp=rest), min(rest, 1))


def fingerprint(world):
    """All that warp must not change."""
    mission = world.mission
    path = world.path(mission.ship)
    return (
        world.time,
        path.state(world.time),
        path.spent(world.time),
        mission.events,
        mission.outcome,
    )
