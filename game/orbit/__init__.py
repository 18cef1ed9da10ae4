"""Orbital mechanics in any consistent units: float64, radians, XY the reference plane."""

from game.orbit import sol
from game.orbit.elements import Elements, elements_of
from game.orbit.figures import circular_velocity, escape_velocity, sphere_of_influence, vis_viva
from game.orbit.kepler import propagate
from game.orbit.lambert_solver import lambert
from game.orbit.nbody.simulation import Simulation
from game.orbit.runge_kutta import rk4
from game.orbit.transfers import bielliptic, hohmann
from game.orbit.vectors import State

__all__ = [
    "Elements",
    "Simulation",
    "State",
    "bielliptic",
    "circular_velocity",
    "elements_of",
    "escape_velocity",
    "hohmann",
    "lambert",
    "propagate",
    "rk4",
    "sol",
    "sphere_of_influence",
    "vis_viva",
]
