"""Grows a ship's path, a row at a time. Its steps depend on the physics alone."""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.dop853 import COUPLINGS, ERROR_3, ERROR_5, STAGES, WEIGHTS
from game.orbit.kepler import period_of
from game.orbit.vectors import ZERO, Array, Vector, add, blend, dot, load, norm, store
from game.sim.physics import ephemeris, ground
from game.sim.physics import segments as column
from game.sim.physics.ephemeris import AIR_TOP, MU, PULL, SIZE, SPIN
from game.sim.physics.events import cut_at_event, cut_at_lift_off
from game.sim.physics.forces import acceleration, perturbation
from game.sim.physics.gravity import place_bodies
from game.sim.physics.segments import BODY, END, EVENT, GROUND, MEDIUM, PRIMARY, START, state_on

TOLERANCE = 2e-13  # about 60 steps a lap, which keeps energy to 1e-10 over 1,000 near-round laps
_DRAFT_TOLERANCE = 1e-9  # a third of the steps, for a path that is drawn once and never flown


@portable
def _weighted(weights: Array, stages: Array, count: int) -> tuple[Vector, Vector]:
    """A weighted sum of the first stages' velocities, and of their accelerations."""
    velocity, push = ZERO, ZERO
    for stage in range(count):
        velocity = blend(velocity, 1.0, load(stages[stage], 0), weights[stage])
        push = blend(push, 1.0, load(stages[stage], 3), weights[stage])
    return velocity, push


@portable
def _try_step(
    table: Array, row: Array, places: Array, stages: Array, h: float, draft: bool
) -> float:
    """Write the end of a DOP853 step into `row`, and return its error over the tolerance."""
    p0, v0 = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
    place_bodies(table, int(row[PRIMARY]), row[START], h, places, draft)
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
    tolerance = _DRAFT_TOLERANCE if draft else TOLERANCE
    return 0.0 if fifth == 0 else h * fifth / math.sqrt(fifth + 0.01 * third) / tolerance


@portable
def _integrate(
    table: Array, row: Array, places: Array, stages: Array, fresh: bool, draft: bool
) -> None:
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
    flips = push > 0 and row[column.FRAME] == column.ORBIT_FRAME
    shortest = max(scale * (1e-4 if flips else 1e-9), time * 1e-15)
    h = row[column.NEXT_SPAN]
    while True:
        last_resort = not h > shortest  # NaN, from an overflow, must end the loop too.
        h = (time + max(h, shortest)) - time  # so that the step ends on a time that exists
        error = _try_step(table, row, places, stages, h, draft)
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
def _follow(table: Array, previous: Array, row: Array) -> bool:
    """Start `row` where `previous` ends. Returns whether the integrator starts afresh."""
    for at in range(column.COLUMNS):
        row[at] = previous[at]
    time, event = previous[END], previous[EVENT]
    row[START], row[EVENT] = time, column.NOTHING
    if event == column.NOTHING:
        if row[column.SPAN] > 0:
            row[column.ANCHOR] = time
            for at in range(6):
                row[column.POSITION_0 + at] = previous[column.POSITION_1 + at]
        return False
    position, velocity = state_on(previous, time)
    if event != column.RESTART:
        shift, drift = ephemeris.relative(table, int(row[PRIMARY]), int(row[BODY]), time)
        position, velocity = add(position, shift), add(velocity, drift)
        row[PRIMARY] = row[BODY]
        in_air = event == column.AIR_IN or (
            event == column.LIFT_OFF and table[int(row[BODY]), AIR_TOP] > 0
        )
        row[MEDIUM] = GROUND if event == column.LAND else column.AIR if in_air else column.VACUUM
    row[column.GROUND_SPIN] = 0.0
    if row[MEDIUM] == GROUND:
        position, velocity = ground.standing(table[int(row[PRIMARY])], position)
        row[column.GROUND_SPIN] = table[int(row[PRIMARY]), SPIN]
    store(row, column.POSITION_0, position)
    store(row, column.VELOCITY_0, velocity)
    row[column.ANCHOR], row[column.SPAN], row[column.CONIC_MU] = time, 0.0, 0.0
    return True


@portable
def _stand(table: Array, row: Array, places: Array) -> None:
    """Fill `row` with a stay on the ground. Under thrust it is too short to miss a lift-off."""
    position, velocity = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
    scale = column.time_scale(table[int(row[PRIMARY])], position, velocity)
    row[END] = row[START] + max(scale * (0.1 if column.burning(row) else 1000), row[START] * 1e-15)
    if column.burning(row) and row[column.CUTOFF] <= row[END]:
        row[END], row[EVENT] = row[column.CUTOFF], column.RESTART
    cut_at_lift_off(table, row, places)


@kernel
def extend(
    table: Array,
    pulling: int,
    touchable: int,
    rows: Array,
    count: int,
    until: float,
    one_leg: bool,
    draft: bool,
) -> tuple[int, int]:
    """Add rows after the first `count` until one ends past `until`, or there is no more room.

    With `one_leg` it also stops where a leg of a forecast ends. A `draft` takes longer steps.
    Returns the new count, and the work done: about one unit for each body in each step.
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
        crashed = previous[EVENT] == column.IMPACT or previous[EVENT] == column.BURN_UP
        # A massless body has no row in `places`, and is the primary of nothing but a wreck.
        if crashed or row[PRIMARY] >= pulling:
            row[END], row[column.CUTOFF] = math.inf, -math.inf  # A wreck stays where it is.
            break
        work += pulling + 2
        if row[MEDIUM] == GROUND:
            _stand(table, row, places)
            continue
        primary = table[int(row[PRIMARY])]
        position, velocity = load(row, column.POSITION_0), load(row, column.VELOCITY_0)
        free = massive == 1 and not column.burning(row) and norm(position) > 0
        free = free and row[MEDIUM] == column.VACUUM and row[column.SPAN] == 0
        if free and perturbation(table, row, position, velocity) == ZERO:
            first = 8 * column.time_scale(primary, position, velocity)
            doubled = max(first, row[START] - row[column.ANCHOR])
            length = min(doubled, period_of(position, velocity, primary[MU]))
            row[column.CONIC_MU], row[END] = primary[MU], row[START] + length
        else:
            _integrate(table, row, places, stages, fresh, draft)
        work += cut_at_event(table, row, places, touchable)
        if one_leg and row[EVENT] > column.RESTART:
            break
    return count, work
