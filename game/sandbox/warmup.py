"""Compiles, or loads from the cache, every N-body kernel."""

import numpy as np

from game.orbit import Simulation
from game.orbit.nbody.simulation import THREADED_FROM


def warm_up() -> None:
    """After this, no Simulation waits for the compiler."""
    pair = Simulation([1, 1], [(0, 0, 0), (1, 0, 0)], [(0, 0, 0), (0, 1, 0)], G=1)
    pair.advance(0.01)
    pair.energy()
    at_rest = np.zeros((THREADED_FROM, 3))
    crowd = Simulation(np.ones(THREADED_FROM), at_rest, at_rest)
    crowd.threads = 2
    crowd.step(1)
