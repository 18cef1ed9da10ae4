"""The first moment at which a condition holds, found along a path's rows and never at ticks.

The answer for a row depends only on that row and on where the search starts, so warp cannot
change it.
"""

import math

from game.jit import kernel, portable
from game.orbit.kepler import shape
from game.orbit.vectors import Array, dot, load, norm
from game.sim.physics import segments
from game.sim.physics.conditions import (
    BAND,
    INSIDE,
    LANDED,
    MATCHED,
    NOT,
    OUTPULLS,
    Condition,
    is_possible,
    margin,
    matched,
)
from game.sim.physics.ephemeris import MU, RADIUS, motion_bounds
from game.sim.physics.segments import CONIC_MU, END, GROUND, MEDIUM, PRIMARY, SPAN, START

_GOLDEN = 0.3819660112501051
_STRIDE = 0.2  # radians: short enough that a margin has at most one dip in it
_MOST_STRIDES = 1e5  # in one row


@portable
def top_speed(table: Array, row: Array) -> float:
    """A bound on the ship's speed within a row, relative to its primary."""
    position, velocity = load(row, segments.POSITION_0), load(row, segments.VELOCITY_0)
    if row[CONIC_MU] == 0:
        push = max(
            norm(load(row, segments.ACCELERATION_0)), norm(load(row, segments.ACCELERATION_1))
        )
        return max(norm(velocity), norm(load(row, segments.VELOCITY_1))) + push * float(row[SPAN])
    primary = table[int(row[PRIMARY])]
    lowest = max(shape(position, velocity, primary[MU])[0], primary[RADIUS])
    if lowest == 0:
        return math.inf
    gain = 2 * primary[MU] * (1 / lowest - 1 / norm(position))
    return 1.000001 * math.sqrt(dot(velocity, velocity) + max(gain, 0.0))


@portable
def _dip(table: Array, row: Array, condition: Condition, low: float, high: float) -> float:
    """A time in a single dip at which the condition holds, by golden section; else infinity."""
    best = low + _GOLDEN * (high - low)
    least = margin(table, row, condition, best)
    for _ in range(60):
        if least <= 0:
            return best
        far = high if high - best > best - low else low
        trial = best + _GOLDEN * (far - best)
        value = margin(table, row, condition, trial)
        if value < least:
            best, trial, least = trial, best, value
        if trial < best:
            low = trial
        elif trial > best:
            high = trial
    return math.inf


@portable
def first_on_row(
    table: Array, row: Array, condition: Condition, start: float, end: float
) -> tuple[float, int]:
    """The first time from `start` to `end` that meets the condition, and the strides taken."""
    kind, body = condition[0], condition[1]
    primary = int(row[PRIMARY])
    body_speed, pace = motion_bounds(table, body, primary)
    rate = math.inf  # the fastest that the margin can fall
    if kind <= OUTPULLS or kind == NOT + INSIDE:
        rate = body_speed + top_speed(table, row) * (1 + condition[2] if kind == OUTPULLS else 1.0)
    least_stride = max((end - start) / _MOST_STRIDES, abs(end) * 1e-15)
    time, strides = start, 0
    value = margin(table, row, condition, time)
    while not value <= 0:
        gap = value
        if kind == MATCHED:  # Only the distance is bounded by speed.
            gap = margin(table, row, matched(body, condition[2], math.inf), time)
        clear = gap / rate if gap > 0 else 0.0
        if not time + clear < end:  # NaN, from an overflow, must end the loop too.
            return math.inf, strides
        strides += 1
        position, velocity = segments.state_on(row, time)
        scale = min(segments.time_scale(table[primary], position, velocity), pace)
        later = min(time + max(max(clear, _STRIDE * scale), least_stride), end)
        ahead = margin(table, row, condition, later)
        if ahead > 0 and later > time + clear:
            # It may have dipped through zero between: falling fast enough here, rising there.
            nudge = max((later - time) * 1e-6, abs(later) * 4e-16)
            slope = (margin(table, row, condition, time + nudge) - value) / nudge
            if value + 4 * slope * (later - time) < 0 and (
                margin(table, row, condition, later - nudge) <= ahead
            ):
                dip = _dip(table, row, condition, time, later)
                if dip < math.inf:
                    later, ahead = dip, 0.0
        if ahead <= 0:
            for _ in range(64):
                middle = time + (later - time) / 2
                if not time < middle < later:
                    break
                if margin(table, row, condition, middle) <= 0:
                    later = middle
                else:
                    time = middle
        time, value = later, ahead
    return time, strides


@kernel
def first_time(table: Array, rows: Array, condition: Condition, since: float) -> tuple[float, int]:
    """The first time from `since` that meets the condition, or infinity, and the strides taken."""
    total, kind = 0, condition[0] % NOT
    for at in range(len(rows)):
        row = rows[at]
        if row[END] < since or (row[SPAN] == 0 and row[CONIC_MU] == 0 and row[MEDIUM] != GROUND):
            continue
        start, end = max(row[START], since), row[END]
        if not is_possible(row, kind, condition[1]):
            if condition[0] >= NOT and start < end:
                return start, total
            continue
        if kind == LANDED or (kind >= BAND and row[CONIC_MU] > 0):
            end = start  # A ship keeps its place on the ground, and a conic its elements.
        time, strides = first_on_row(table, row, condition, start, end)
        total += strides
        if time < math.inf:
            return time, total
    return math.inf, total
