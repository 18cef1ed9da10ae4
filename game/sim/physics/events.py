"""What cuts a row of a path short: a sphere's edge, the air, the ground, or a wreck."""

import math

from game.jit import portable
from game.orbit.dop853 import STAGES
from game.orbit.vectors import Array, dot, load, norm, sub
from game.sim.physics import conditions, ephemeris, ground
from game.sim.physics import segments as column
from game.sim.physics.conditions import Condition
from game.sim.physics.ephemeris import AIR_TOP, ENTRY, EXIT, HOST, MU, PULL, RADIUS, SOLID
from game.sim.physics.forces import acceleration
from game.sim.physics.gravity import place_bodies
from game.sim.physics.search import first_on_row, top_speed
from game.sim.physics.segments import BODY, END, EVENT, PRIMARY, SPAN, START, state_on


@portable
def cut_at_event(table: Array, row: Array, places: Array, touchable: int) -> int:
    """End a row in flight at its first event. Returns the strides that the search took."""
    end = row[START] + (row[END] - row[START])
    strides = _cut_at_bodies(table, row, places, end)
    for body in range(1, touchable):
        if table[body, SOLID]:
            touch = conditions.within(body, table[body, RADIUS])
            strides += 1 + _cut(table, row, touch, end, column.IMPACT, body)
    strides += _cut_at_air(table, row)
    if row[EVENT] == column.IMPACT and _is_gentle(table, row):
        row[EVENT] = column.LAND
    return strides


@portable
def _cut(table: Array, row: Array, condition: Condition, end: float, event: int, whom: int) -> int:
    time, strides = first_on_row(table, row, condition, row[START], end)
    if time < row[END] or (time == row[END] and event == column.IMPACT):
        row[END], row[EVENT], row[BODY] = time, event, whom
    return strides


@portable
def _cut_at_bodies(table: Array, row: Array, places: Array, until: float) -> int:
    """At an impact on a body with mass, or a change of primary."""
    primary, speed = int(row[PRIMARY]), top_speed(table, row)
    end = load(row, column.POSITION_1)
    strides = 0
    for body in range(1, len(places)):
        rail = table[body]
        if rail[MU] == 0:
            continue
        gap = -math.inf
        if row[SPAN] > 0:
            reach = (speed + ephemeris.motion_bounds(table, body, primary)[0]) * row[SPAN]
            gap = norm(sub(load(places[body, STAGES - 1], 0), end)) - reach
        for event in (column.ENTER, column.LEAVE, column.OUTPULLED, column.IMPACT):
            whom = body
            if event == column.ENTER and rail[HOST] == primary and gap <= rail[ENTRY]:
                condition = conditions.within(body, rail[ENTRY])
            elif event == column.LEAVE and body == primary and rail[HOST] >= 0:
                if row[SPAN] > 0 and norm(end) + speed * row[SPAN] < rail[EXIT]:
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
            strides += _cut(table, row, condition, until, event, whom)
    return strides


@portable
def _cut_at_air(table: Array, row: Array) -> int:
    primary = int(row[PRIMARY])
    top = table[primary, AIR_TOP]
    if top == 0:
        return 0
    if row[column.MEDIUM] == column.VACUUM:
        return _cut(table, row, conditions.within(primary, top), row[END], column.AIR_IN, primary)
    # The way out is a hair wider, so that rounding cannot cross back and forth.
    above = conditions.outside(primary, -math.inf, top * (1 + 1e-12))
    strides = _cut(table, row, above, row[END], column.AIR_OUT, primary)
    if row[column.MAX_DRAG] < math.inf:
        too_hot = conditions.overheated(primary)
        strides += _cut(table, row, too_hot, row[END], column.BURN_UP, primary)
    return strides


@portable
def _is_gentle(table: Array, row: Array) -> bool:
    """Whether the touch that ends `row` is slow enough to be a landing."""
    body = int(row[BODY])
    if row[column.LANDING_SPEED] < 0 or table[body, PULL] == 0 or table[body, RADIUS] == 0:
        return False
    position, velocity = state_on(row, row[END])
    shift, drift = ephemeris.relative(table, body, int(row[PRIMARY]), row[END])
    touch = ground.over_ground(table[body], sub(position, shift), sub(velocity, drift))
    return bool(norm(touch) <= row[column.LANDING_SPEED])


@portable
def cut_at_lift_off(table: Array, row: Array, places: Array) -> None:
    """End a row on the ground where the ship begins to rise."""
    early, late = row[START], row[END]
    if _rises(table, row, places, early):
        late = early
    elif not (column.burning(row) and _rises(table, row, places, late)):
        return
    while early < early + (late - early) / 2 < late:
        middle = early + (late - early) / 2
        early, late = (early, middle) if _rises(table, row, places, middle) else (middle, late)
    row[END], row[EVENT], row[BODY] = late, column.LIFT_OFF, row[PRIMARY]


@portable
def _rises(table: Array, row: Array, places: Array, time: float) -> bool:
    """Whether the distance from the centre would grow: r r'' = r · a + v²."""
    position, velocity = state_on(row, time)
    place_bodies(table, int(row[PRIMARY]), time, 1.0, places, False)
    push = acceleration(table, row, places, 0, position, velocity)
    return dot(position, push) + dot(velocity, velocity) > 0
