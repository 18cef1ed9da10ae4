"""Grows a ship's path, a row at a time. Its steps depend on the physics alone."""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.dop853 import COUPLINGS, ERROR_3, ERROR_5, STAGES, WEIGHTS
from game.orbit.kepler import period_of
from game.orbit.vectors import ZERO, Array, Vector, add, blend, dot, load, norm, store, sub
from game.sim.physics import conditions, ephemeris
from game.sim.physics import segments as column
from game.sim.physics.ephemeris import ENTRY, EXIT, HOST, MU, PULL, RADIUS, SIZE
from game.sim.physics.forces import acceleration, place_bodies
from game.sim.physics.search import first_on_row, top_speed
from game.sim.physics.segments import BODY, END, EVENT, PRIMARY, START, state_on

TOLERANCE = 2e-13  # about 60 steps a lap, which keeps energy to 1e-10 over 1,000 near-round laps


@portable
def _weighted(weights: Array, stages: Array, count: int) -> tuple[Vector, Vector]:
    """A weighted sum of the first stages' velocities, and of their accelerations."""
    velocity, push = ZERO, ZERO
    for stage in range(count):
        velocity = blend(velocity, 1.0, load(stages[stage], 0), weights[stage])
        push = blend(push, 1.0, load(stages[stage], 3), weights[stage])
    return velocity, push


@portable
def _try_step(table: Array, row: Array, places: Array, stages: Array, h: float) -> float:
    """Write the end of a DOP853 step into `row`, and return its error over the tolerance."""
    p0, v0 = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
    place_bodies(table, int(row[PRIMARY]), row[START], h, places)
    p, v, a = p0, v0, ZERO
    for stage in range(STAGES + 1):  # The extra stage is the end of the step.
        last = stage == STAGES
        mean_v, mean_a = _weighted(WEIGHTS if last else COUPLINGS[stage], stages, stage)
        p, v = blend(p0, 1.0, mean_v, h), blend(v0, 1.0, mean_a, h)
        a = acceleration(table, row, places, min(stage, STAGES - 1), p, v)
        store(stages[stage], 0, v)
        store(stages[stage], 3, a)
    store(row, column.ACCELERATION_0, load(stages[0], 3))
    store(row, column.POSITION_1, p)
    store(row, column.VELOCITY_1, v)
    store(row, column.ACCELERATION_1, a)

    primary = table[int(row[PRIMARY])]
    length = max(max(norm(p0), norm(p)), max(primary[SIZE], 1e-100))
    speed_squared = max(max(dot(v0, v0), dot(v, v)), max(primary[MU] / length, 1e-200))
    p5, v5 = _weighted(ERROR_5, stages, STAGES)
    p3, v3 = _weighted(ERROR_3, stages, STAGES)
    fifth = dot(p5, p5) / (length * length) + dot(v5, v5) / speed_squared
    third = dot(p3, p3) / (length * length) + dot(v3, v3) / speed_squared
    return 0.0 if fifth == 0 else h * fifth / math.sqrt(fifth + 0.01 * third) / TOLERANCE


@portable
def _integrate(table: Array, row: Array, places: Array, stages: Array, fresh: bool) -> None:
    """Fill `row` with one accepted step from its first state."""
    time, primary = row[START], table[int(row[PRIMARY])]
    position, velocity = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
    scale = column.time_scale(primary, position, velocity)
    push = norm(load(row, column.THRUST)) if column.burning(row) else 0.0
    if push > 0 and scale < math.inf:
        scale = min(scale, max(norm(position), primary[SIZE]) / scale / push)
    elif push > 0 and dot(velocity, velocity) > 0:
        scale = norm(velocity) / push
    if scale == math.inf:
        scale = 1.0
    if fresh:
        row[column.NEXT_SPAN] = 0.08 * scale
    # Thrust against the velocity flips at a standstill, where no step is short enough.
    shortest = max(scale * (1e-4 if push > 0 and row[column.ORBIT_FRAME] else 1e-9), time * 1e-15)
    h = row[column.NEXT_SPAN]
    while True:
        last_resort = not h > shortest  # NaN, from an overflow, must end the loop too.
        h = (time + max(h, shortest)) - time  # so that the step ends on a time that exists
        error = _try_step(table, row, places, stages, h)
        factor = 0.2
        if error < math.inf:
            factor = min(max(0.9 / math.sqrt(math.sqrt(math.sqrt(error + 1e-30))), 0.2), 4.0)
        if error <= 1 or last_resort:
            break
        h *= factor
    row[column.SPAN], row[column.NEXT_SPAN], row[END] = h, h * factor, time + h
    if push > 0 and row[column.CUTOFF] <= row[END]:
        row[END], row[EVENT] = row[column.CUTOFF], column.RESTART
    if not error < math.inf or (error > 1 and push == 0):  # It fell into a point mass.
        row[column.SPAN], row[END] = 0.0, time
        row[EVENT], row[BODY] = column.IMPACT, row[PRIMARY]


@portable
def _find_event(table: Array, row: Array, places: Array) -> int:
    """Cut `row` short at its first impact or change of primary. Returns the strides taken."""
    primary = int(row[PRIMARY])
    end = load(row, column.POSITION_1)
    length, speed = row[END] - row[START], top_speed(table, row)
    total = 0
    for body in range(1, len(places)):
        rail = table[body]
        if rail[MU] == 0:
            continue
        gap = -math.inf
        if row[column.SPAN] > 0:
            reach = (speed + ephemeris.motion_bounds(table, body, primary)[0]) * row[column.SPAN]
            gap = norm(sub(load(places[body, STAGES - 1], 0), end)) - reach
        for event in (column.ENTER, column.LEAVE, column.OUTPULLED, column.IMPACT):
            whom = body
            if event == column.ENTER and rail[HOST] == primary and gap <= rail[ENTRY]:
                condition = conditions.within(body, rail[ENTRY])
            elif event == column.LEAVE and body == primary and rail[HOST] >= 0:
                if row[column.SPAN] > 0 and norm(end) + speed * row[column.SPAN] < rail[EXIT]:
                    continue
                condition, whom = conditions.outside(body, -math.inf, rail[EXIT]), int(rail[HOST])
            elif event == column.OUTPULLED and body != primary:
                if rail[HOST] >= 0 or table[primary, HOST] >= 0:
                    continue
                condition = conditions.outpulls(body, table[primary, MU], rail[MU])
            elif event == column.IMPACT and rail[PULL] > 0 and gap <= rail[RADIUS]:
                condition = conditions.within(body, rail[RADIUS])
            else:
                continue
            time, strides = first_on_row(table, row, condition, row[START], row[START] + length)
            total += strides
            if time < row[END] or (time == row[END] and event == column.IMPACT):
                row[END], row[EVENT], row[BODY] = time, event, whom
    return total


@portable
def _follow(table: Array, previous: Array, row: Array) -> bool:
    """Start `row` where `previous` ends. Returns whether the integrator starts afresh."""
    for at in range(column.COLUMNS):
        row[at] = previous[at]
    time, event = previous[END], previous[EVENT]
    row[START], row[EVENT] = time, column.NOTHING
    if event == column.NOTHING:
        if row[column.CONIC_MU] == 0:
            row[column.ANCHOR] = time
            for at in range(6):
                row[column.POSITION_0 + at] = previous[column.POSITION_1 + at]
        return False
    position, velocity = state_on(previous, time)
    if event != column.RESTART:
        shift, drift = ephemeris.relative(table, int(row[PRIMARY]), int(row[BODY]), time)
        position, velocity = add(position, shift), add(velocity, drift)
        row[PRIMARY] = row[BODY]
    store(row, column.POSITION_0, position)
    store(row, column.VELOCITY_0, velocity)
    row[column.ANCHOR], row[column.SPAN], row[column.CONIC_MU] = time, 0.0, 0.0
    return True


@kernel
def extend(
    table: Array, pulling: int, rows: Array, count: int, until: float, one_primary: bool
) -> tuple[int, int]:
    """Add rows after the first `count` until one ends past `until`, or there is no more room.

    With `one_primary` it also stops where the primary changes. Returns the new count, and the
    work done: about one unit for each body in each step.
    """
    places = np.empty((pulling, STAGES, 3))
    stages = np.empty((STAGES + 1, 6))
    massive = 0
    for body in range(pulling):
        massive += table[body, PULL] > 0
    work = 0
    while count < len(rows) and rows[count - 1, END] <= until:
        previous, row = rows[count - 1], rows[count]
        count += 1
        fresh = _follow(table, previous, row)
        if previous[EVENT] == column.IMPACT:  # A wreck rests on what it hit.
            row[END], row[column.CUTOFF] = math.inf, -math.inf
            break
        primary = table[int(row[PRIMARY])]
        position, velocity = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
        if massive == 1 and not column.burning(row) and norm(position) > 0:
            first = 8 * column.time_scale(primary, position, velocity)
            doubled = max(first, row[START] - row[column.ANCHOR])
            length = min(doubled, period_of(position, velocity, primary[MU]))
            row[column.CONIC_MU], row[END] = primary[MU], row[START] + length
        else:
            _integrate(table, row, places, stages, fresh)
        work += pulling + 2 + _find_event(table, row, places)
        if one_primary and row[EVENT] > column.RESTART:
            break
    return count, work
