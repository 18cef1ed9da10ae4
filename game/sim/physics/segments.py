"""A ship's path as rows of an array: a step of the integrator, a conic or a stay on the ground.

A row holds all that is needed to compute the next, so a flight goes on from any row to the same
bits. States are relative to the row's primary.
"""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.kepler import coast
from game.orbit.vectors import Array, Vector, add, blend, dot, load, norm, scaled, store, sub
from game.sim.physics.ephemeris import MU, SIZE, relative
from game.sim.physics.ground import turned

START = 0
END = 1  # short of START + SPAN when an event cuts the step
PRIMARY = 2  # a row of the rails
EVENT = 3  # what happens at END
BODY = 4  # whom it happens with: the body hit, or the next primary
ANCHOR = 5  # the time of the first state: START, but for a conic
SPAN = 6  # the length of the step; 0 for a conic, and on the ground
NEXT_SPAN = 7
CONIC_MU = 8  # 0 unless the row is a closed-form coast
CUTOFF = 9  # the engine runs until then; -inf if it is off
FRAME = 10  # of THRUST
THRUST = 11
POSITION_0, VELOCITY_0, ACCELERATION_0 = 14, 17, 20
POSITION_1, VELOCITY_1, ACCELERATION_1 = 23, 26, 29
MEDIUM = 32
GROUND_SPIN = 33  # on the ground, the primary's
DRAG, MAX_DRAG, LANDING_SPEED = 34, 35, 36  # the ship's Hull; -1 if it cannot land
COLUMNS = 37

# Events above RESTART end a leg of a forecast.
LIFT_OFF, AIR_IN, NOTHING, RESTART = -2, -1, 0, 1
ENTER, LEAVE, OUTPULLED, IMPACT, BURN_UP, LAND, AIR_OUT = 2, 3, 4, 5, 6, 7, 8

# A thrust is x, y and z; prograde, radial and normal; or east, up and north.
WORLD_FRAME, ORBIT_FRAME, SURFACE_FRAME = 0, 1, 2
VACUUM, AIR, GROUND = 0, 1, 2

Curve = tuple[Vector, Vector, Vector, Vector, Vector, Vector]


@portable
def burning(row: Array) -> bool:
    return bool(row[START] < row[CUTOFF])


@portable
def fit(p0: Vector, v0: Vector, a0: Vector, p1: Vector, v1: Vector, a1: Vector, h: float) -> Curve:
    """The quintic with the given position, velocity and acceleration at both ends of a step."""
    # What the end of the step has beyond the parabola of its start, as three velocities.
    gap = sub(blend(sub(p1, p0), 1 / h, a0, -h / 2), v0)
    lead = blend(sub(v1, v0), 1.0, a0, -h)
    bend = blend(a1, h, a0, -h)
    cubic = add(blend(gap, 10.0, lead, -4.0), scaled(bend, 0.5))
    quartic = sub(blend(gap, -15.0, lead, 7.0), bend)
    quintic = add(blend(gap, 6.0, lead, -3.0), scaled(bend, 0.5))
    return p0, v0, a0, cubic, quartic, quintic


@portable
def along(curve: Curve, h: float, s: float) -> tuple[Vector, Vector]:
    """Position and velocity at the fraction `s` of a step."""
    p0, v0, a0, cubic, quartic, quintic = curve
    mean = blend(blend(cubic, 1.0, blend(quartic, 1.0, quintic, s), s), s * s, a0, h * s / 2)
    gain = blend(blend(cubic, 3.0, blend(quartic, 4.0, quintic, 5 * s), s), s * s, a0, h * s)
    return blend(p0, 1.0, add(v0, mean), h * s), add(v0, gain)


@portable
def state_on(row: Array, time: float) -> tuple[Vector, Vector]:
    """The state at a time within a row; within a step, by quintic Hermite interpolation."""
    p0, v0 = load(row, POSITION_0), load(row, VELOCITY_0)
    if row[CONIC_MU] > 0 and time != row[ANCHOR]:
        return coast(p0, v0, row[CONIC_MU], time - row[ANCHOR])
    if row[GROUND_SPIN] != 0:
        angle = row[GROUND_SPIN] * (time - row[ANCHOR])
        return turned(p0, angle), turned(v0, angle)
    h = row[SPAN]
    if h == 0 or time == row[ANCHOR]:
        return p0, v0
    p1, v1, a1 = load(row, POSITION_1), load(row, VELOCITY_1), load(row, ACCELERATION_1)
    curve = fit(p0, v0, load(row, ACCELERATION_0), p1, v1, a1, h)
    return along(curve, h, (time - row[ANCHOR]) / h)


@portable
def time_scale(primary: Array, position: Vector, velocity: Vector) -> float:
    """The time in which the view from the primary changes by about a radian."""
    r = max(norm(position), primary[SIZE])
    if primary[MU] == 0 or r == 0:
        return math.inf
    return r / math.sqrt(max(dot(velocity, velocity), primary[MU] / r))


@portable
def row_at(rows: Array, time: float) -> int:
    """The first row that ends after `time`, or else the last."""
    low, high = 0, len(rows) - 1
    while low < high:
        middle = (low + high) // 2
        if rows[middle, END] > time:
            high = middle
        else:
            low = middle + 1
    return low


@kernel
def state_at(rows: Array, time: float) -> tuple[int, Vector, Vector]:
    """The primary and the state at `time`, or at the nearer end of the rows."""
    row = rows[row_at(rows, time)]
    position, velocity = state_on(row, min(max(time, row[START]), row[END]))
    return int(row[PRIMARY]), position, velocity


@kernel
def sample(table: Array, rows: Array, origin: int, times: Array) -> Array:
    """Position and velocity relative to a row of the rails, six numbers for each time."""
    states = np.empty((len(times), 6))
    for at in range(len(times)):
        row = rows[row_at(rows, times[at])]
        time = min(max(times[at], row[START]), row[END])
        position, velocity = state_on(row, time)
        shift, drift = relative(table, int(row[PRIMARY]), origin, time)
        store(states[at], 0, add(position, shift))
        store(states[at], 3, add(velocity, drift))
    return states


@kernel
def knots(table: Array, rows: Array, start: float, end: float, turn: float, most: int) -> Array:
    """Times from `start` to `end`, between which the path turns by about `turn` radians."""
    times = np.empty(most)
    count, time = 0, start
    while time < end and count < most - 1:
        times[count] = time
        count += 1
        row = rows[row_at(rows, time)]
        position, velocity = state_on(row, time)
        scale = time_scale(table[int(row[PRIMARY])], position, velocity)
        if row[SPAN] > 0:  # Short steps tell of a bend that the primary does not explain.
            scale = min(scale, 12 * row[SPAN])
        time += max(turn * scale, (end - start) / (64 * most))
    times[count] = end
    return times[: count + 1]
