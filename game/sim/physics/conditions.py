"""Things that can be true of a ship, each as a margin that is zero or less when it is.

A Condition is a kind, a row of the rails and five numbers, so that one compiled search serves
impacts, spheres, objectives, hazards and markers alike.
"""

import math

from game.jit import portable
from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.kepler import shape
from game.orbit.vectors import Array, Vector, dot, norm, sub
from game.sim.physics.ephemeris import MU, relative
from game.sim.physics.segments import PRIMARY, state_on

Condition = tuple[int, int, float, float, float, float, float]

# The first four are distances, which lets the search stride over far stretches.
INSIDE, OUTSIDE, MATCHED, OUTPULLS, RANGE_RATE, PLANE, BAND, OPEN = range(8)

INCLINATION_TOLERANCE = math.pi / 180


@portable
def inside(body: int, inner: float, outer: float) -> Condition:
    """Between two distances from the body."""
    return INSIDE, body, inner, outer, 0.0, 0.0, 0.0


@portable
def within(body: int, distance: float) -> Condition:
    return inside(body, -math.inf, distance)


@portable
def outside(body: int, inner: float, outer: float) -> Condition:
    """Nearer than `inner` or farther than `outer`."""
    return OUTSIDE, body, inner, outer, 0.0, 0.0, 0.0


@portable
def outpulls(body: int, primary_mu: float, mu: float) -> Condition:
    """The body pulls harder than the primary, by a hair."""
    return OUTPULLS, body, math.sqrt(mu / primary_mu) * (1 - 1e-9), 0.0, 0.0, 0.0, 0.0


def matched(body: int, distance: float, speed: float) -> Condition:
    """Near the body and slow beside it."""
    return MATCHED, body, distance, speed, 0.0, 0.0, 0.0


def closing(body: int) -> Condition:
    return RANGE_RATE, body, 1.0, 0.0, 0.0, 0.0, 0.0


def receding(body: int) -> Condition:
    return RANGE_RATE, body, -1.0, 0.0, 0.0, 0.0, 0.0


def below_plane(body: int, normal: Vector) -> Condition:
    """On the far side, from `normal`, of a plane through the body."""
    return PLANE, body, normal[0], normal[1], normal[2], 0.0, 0.0


def in_band(
    body: int, periapsis: tuple[float, float], apoapsis: tuple[float, float], inclination: float
) -> Condition:
    """Coasting around the body with both apsides in range. A negative inclination is any."""
    return BAND, body, periapsis[0], periapsis[1], apoapsis[0], apoapsis[1], inclination


def on_open_orbit(body: int) -> Condition:
    """Coasting around the body, at escape velocity or more."""
    return OPEN, body, 0.0, 0.0, 0.0, 0.0, 0.0


@portable
def margin(table: Array, row: Array, condition: Condition, time: float) -> float:
    kind, body, a, b, c, d, e = condition
    own_position, own_velocity = state_on(row, time)
    shift, drift = relative(table, body, int(row[PRIMARY]), time)
    position, velocity = sub(own_position, shift), sub(own_velocity, drift)
    distance = norm(position)
    if kind == INSIDE:
        return max(a - distance, distance - b)
    if kind == OUTSIDE:
        return min(distance - a, b - distance)
    if kind == MATCHED:
        return max(distance - a, (norm(velocity) / b - 1) * a)
    if kind == OUTPULLS:
        return distance - a * norm(own_position)
    if kind == RANGE_RATE:
        return a * dot(position, velocity)
    if kind == PLANE:
        return dot(position, (a, b, c))
    if kind == OPEN:
        return float(2 * table[body, MU] / distance - dot(velocity, velocity))
    periapsis, apoapsis, _ = shape(position, velocity, table[body, MU])
    apoapsis = min(apoapsis, 1e30 * distance)  # An open orbit is far off, but not by NaN.
    worst = max(max(a - periapsis, periapsis - b), max(c - apoapsis, apoapsis - d))
    if e < 0:
        return worst
    tilt = exact.acos(orbit_normal(position, velocity)[2])
    return max(worst, (abs(tilt - e) - INCLINATION_TOLERANCE) * distance)
