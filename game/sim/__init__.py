"""The simulation: an entity registry, bodies on rails, and ships in their gravity."""

from game.sim.components import (
    Air,
    Body,
    Hull,
    Kepler,
    Rotation,
    Settings,
    Ship,
    Solid,
    Thrust,
    Transform,
)
from game.sim.queries import around, predict, predict_relative, state_of
from game.sim.snapshot import load_world, save_world
from game.sim.stepping import add_system, step
from game.sim.systems import orbit_system
from game.sim.world import World

__all__ = [
    "Air",
    "Body",
    "Hull",
    "Kepler",
    "Rotation",
    "Settings",
    "Ship",
    "Solid",
    "Thrust",
    "Transform",
    "World",
    "add_system",
    "around",
    "load_world",
    "orbit_system",
    "predict",
    "predict_relative",
    "save_world",
    "state_of",
    "step",
]
