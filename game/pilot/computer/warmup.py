"""Compiles the porkchop plot's kernel, or loads it from the cache."""

import numpy as np

from game.planning.transfers.porkchop import Terms, price_cells
from game.sim.physics.ephemeris import COLUMNS


def warm_up() -> None:
    table, empty, terms = (
        np.zeros((1, COLUMNS)),
        np.zeros((0, 7)),
        Terms(0, 0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, False),
    )
    price_cells(table, terms, empty, empty, np.zeros(0), empty)
