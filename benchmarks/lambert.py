"""A compiled porkchop grid from Earth's orbit to Mars's."""

import math
import timeit

from game.jit import kernel
from game.orbit import exact
from game.orbit.lambert_solver import SOLVED, solve_lambert

SIDE = 200
MARS = 1.524


@kernel
def solved_cells():
    solved = 0
    for row in range(SIDE):
        sine, cosine = exact.sincos(math.tau * (row + 0.5) / SIDE)
        for column in range(SIDE):
            arrival, time = (MARS * cosine, MARS * sine, 0.03), 0.5 + 10 * column / SIDE
            solved += solve_lambert(1.0, (1.0, 0.0, 0.0), arrival, time, True)[0] == SOLVED
    return solved


def main():
    solved = solved_cells()
    seconds = min(timeit.repeat(solved_cells, number=1, repeat=5))
    print(f"Lambert, {SIDE} by {SIDE} grid: {solved} solved in {seconds * 1000:.1f} ms")


if __name__ == "__main__":
    main()
