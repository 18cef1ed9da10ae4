"""Compiles the porkchop plot's kernel, or loads it from the cache."""

import numpy as np

from game.pilot.computer.transfer_costs import price
from game.sim.physics.ephemeris import COLUMNS


def warm_up() -> None:
    times, states = np.zeros(0), np.zeros((0, 6))
    price(np.zeros((1, COLUMNS)), 0, 0, times, states, times, 0.0, states, 0.0, 0.0)
