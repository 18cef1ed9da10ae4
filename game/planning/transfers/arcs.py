"""Lambert arcs that a ship can fly: the right way round, and clear of the ground."""

import math

from game.jit import portable
from game.orbit.kepler import shape
from game.orbit.lambert_solver import SOLVED, solve_lambert
from game.orbit.vectors import ZERO, Vector, add, blend, cross, dot, norm, scaled


def lambert_arc(
    mu: float,
    pole: Vector,
    start: Vector,
    end: Vector,
    time: float,
    floor: float = 0.0,
    ceiling: float = math.inf,
    branch: int = 0,
) -> tuple[Vector, Vector] | None:
    """The velocities at the ends of an arc that goes anticlockwise round the unit vector `pole`.

    None if it would pass a periapsis below `floor` or an apoapsis above `ceiling`. `branch` is 0
    for under one lap; 2n - 1 and 2n are the low and the high arc with n whole laps more.
    Branch -1 goes clockwise, in under one lap.
    """
    found, first, last = solve_arc(mu, pole, start, end, time, floor, ceiling, branch)
    return (first, last) if found else None


@portable
def solve_arc(
    mu: float,
    pole: Vector,
    start: Vector,
    end: Vector,
    time: float,
    floor: float,
    ceiling: float,
    branch: int,
) -> tuple[bool, Vector, Vector]:
    """`lambert_arc` for kernels."""
    if branch < 0:
        pole, branch = scaled(pole, -1.0), 0
    x = blend(start, 1.0, pole, -dot(start, pole))
    if norm(x) == 0.0:
        return False, ZERO, ZERO
    x = scaled(x, 1 / norm(x))
    y = cross(pole, x)
    r1 = (dot(start, x), dot(start, y), dot(start, pole))
    r2 = (dot(end, x), dot(end, y), dot(end, pole))
    status, v1, v2 = solve_lambert(mu, r1, r2, time, True, (branch + 1) // 2, branch % 2 == 0)
    if status != SOLVED:
        return False, ZERO, ZERO
    rising1, rising2 = dot(r1, v1) > 0, dot(r2, v2) > 0
    both = branch > 0 or (rising1 == rising2 and (norm(r2) < norm(r1)) == rising1)
    dips, peaks = both or (rising2 and not rising1), both or (rising1 and not rising2)
    if dips or (peaks and ceiling < math.inf):
        periapsis, apoapsis, _ = shape(r1, v1, mu)
        if (dips and periapsis < floor) or (peaks and apoapsis > ceiling):
            return False, ZERO, ZERO
    first = add(blend(x, v1[0], y, v1[1]), scaled(pole, v1[2]))
    return True, first, add(blend(x, v2[0], y, v2[1]), scaled(pole, v2[2]))


@portable
def likely_branches(mu: float, r1: float, r2: float, time: float) -> tuple[int, int]:
    """The range of branches whose laps take about as long as a Hohmann ellipse's between radii."""
    axis = (r1 + r2) / 2
    laps = min(time / (math.tau * axis * math.sqrt(axis / mu)), 1e6)
    return max(2 * int(0.8 * laps - 0.3) - 1, 0), 2 * int(1.15 * laps + 0.2) + 1
