"""Compiles the flight's kernels, or loads them from the cache, so that no frame waits for one."""

import numpy as np

from game.orbit import Elements
from game.sim.command import FULL, Command
from game.sim.components import Body, Kepler, Settings, Ship
from game.sim.mission.objectives import Reach
from game.sim.mission.state import Mission
from game.sim.readout import read
from game.sim.stepping import step
from game.sim.world import World


def warm_up() -> None:
    """Fly one tick of a small mission, and ask all that a frame asks."""
    world = World(Settings(G=1.0))
    planet = world.spawn(Body(mass=1.0))
    moon = world.spawn(Body(mass=0.01), Kepler(planet, Elements(9.0)))
    ship = world.spawn(Ship((1.0, 0.0, 0.0), (0.0, 1.1, 0.0), planet))
    world.set(ship, Mission(ship, 1.0, (Reach(moon, 1.0),)))
    step(world, Command(prograde=FULL))
    leg = read(world).forecast.legs[0]
    leg.positions(leg.times())
    world.rails.positions(0.0)
    world.rails.track(moon, np.zeros(1), planet)
