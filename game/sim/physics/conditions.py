"""Things that can be true of a ship, each as a margin that is zero or less when it is.

A Condition is a kind, a row of the rails and some numbers, so that one compiled search serves
impacts, spheres, objectives, hazards and markers alike.
"""

import math

from game.jit import portable
from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.kepler import eccentricity_vector, shape
from game.orbit.vectors import Array, Vector, blend, cross, dot, norm, sub
from game.sim.physics import ground
from game.sim.physics.ephemeris import MU, relative
from game.sim.physics.forces import drag
from game.sim.physics.segments import GROUND, MAX_DRAG, MEDIUM, PRIMARY, burning, state_on

Pair = tuple[float, float]
# An orbit's further limits: the least and greatest semi-major axis, the node, the argument of
# periapsis, and how far those two may be off.
Limits = tuple[float, float, float, float, float]
Condition = tuple[int, int, float, float, float, float, float, Limits]

# The first four are distances, which lets the search stride over far stretches. The last three
# can hold only around the body itself.
INSIDE, OUTSIDE, MATCHED, OUTPULLS, RANGE_RATE, PLANE, HEAT, BAND, OPEN, LANDED = range(10)
NOT = 16  # is added to a kind

INCLINATION_TOLERANCE = math.pi / 180

_ANY = -1.0  # in place of an angle
_NO_LIMITS: Limits = (-math.inf, math.inf, _ANY, _ANY, 0.0)


@portable
def _condition(kind: int, body: int, a: float, b: float, c: float) -> Condition:
    return kind, body, a, b, c, 0.0, 0.0, _NO_LIMITS


@portable
def inside(body: int, inner: float, outer: float) -> Condition:
    """Between two distances from the body."""
    return _condition(INSIDE, body, inner, outer, 0.0)


@portable
def within(body: int, distance: float) -> Condition:
    return inside(body, -math.inf, distance)


@portable
def outside(body: int, inner: float, outer: float) -> Condition:
    """Nearer than `inner` or farther than `outer`."""
    return _condition(OUTSIDE, body, inner, outer, 0.0)


@portable
def outpulls(body: int, primary_mu: float, mu: float) -> Condition:
    """The body pulls harder than the primary, by a hair."""
    return _condition(OUTPULLS, body, math.sqrt(mu / primary_mu) * (1 - 1e-9), 0.0, 0.0)


@portable
def matched(body: int, distance: float, speed: float) -> Condition:
    """Near the body and slow beside it."""
    return _condition(MATCHED, body, distance, speed, 0.0)


@portable
def overheated(body: int) -> Condition:
    """The body's air brakes the ship as hard as it can bear."""
    return _condition(HEAT, body, 0.0, 0.0, 0.0)


def closing(body: int) -> Condition:
    return _condition(RANGE_RATE, body, 1.0, 0.0, 0.0)


def receding(body: int) -> Condition:
    return _condition(RANGE_RATE, body, -1.0, 0.0, 0.0)


def below_plane(body: int, normal: Vector) -> Condition:
    """On the far side, from `normal`, of a plane through the body."""
    return _condition(PLANE, body, *normal)


def in_band(
    body: int,
    periapsis: Pair | None,
    apoapsis: Pair | None,
    axis: Pair | None,
    inclination: float | None,
    node: float | None,
    argument: float | None,
    angle: float,
) -> Condition:
    """Coasting around the body with each element that is given in range."""
    limits = *_range(axis), _angle(node), _angle(argument), float(angle)
    return BAND, body, *_range(periapsis), *_range(apoapsis), _angle(inclination), limits


def _range(band: Pair | None) -> Pair:
    return (float(band[0]), float(band[1])) if band else (-math.inf, math.inf)


def _angle(angle: float | None) -> float:
    return _ANY if angle is None else float(angle) % math.tau


def on_open_orbit(body: int) -> Condition:
    """Coasting around the body, at escape velocity or more."""
    return _condition(OPEN, body, 0.0, 0.0, 0.0)


def landed(body: int, longitude: float, distance: float) -> Condition:
    """Standing on the body, within a distance along the ground of a longitude of its equator."""
    return _condition(LANDED, body, longitude, distance, 0.0)


def negated(condition: Condition) -> Condition:
    """Holds just when `condition` does not."""
    return condition[0] + NOT, *condition[1:]


@portable
def is_possible(row: Array, kind: int, body: int) -> bool:
    """Whether a condition can hold on a row at all."""
    if kind < BAND:
        return True
    on_ground = row[MEDIUM] == GROUND
    return bool(
        row[PRIMARY] == body and (on_ground if kind == LANDED else not (on_ground or burning(row)))
    )


@portable
def margin(table: Array, row: Array, condition: Condition, time: float) -> float:
    value = _margin(table, row, condition, time)
    # The tiny term makes a margin of exactly zero count for the condition, not for its negation.
    return value if condition[0] < NOT else 1e-300 - value


@portable
def _margin(table: Array, row: Array, condition: Condition, time: float) -> float:
    kind, body, a, b, c, _, _, _ = condition
    kind %= NOT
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
    if kind == HEAT:
        return float(row[MAX_DRAG] - norm(drag(table, row, position, velocity)))
    if kind == OPEN:
        return float(2 * table[body, MU] / distance - dot(velocity, velocity))
    if kind == LANDED:
        return distance * ground.angle_between(position, ground.site(table[body], a, time)) - b
    return _band_margin(position, velocity, table[body, MU], condition)


@portable
def _band_margin(position: Vector, velocity: Vector, mu: float, condition: Condition) -> float:
    """How far the worst element is out, with angles as arcs at the ship's distance."""
    _, _, a, b, c, d, inclination, (least, most, node, argument, angle) = condition
    distance = norm(position)
    periapsis, apoapsis, _ = shape(position, velocity, mu)
    apoapsis = min(apoapsis, 1e30 * distance)  # An open orbit is far off, but not by NaN.
    axis = (periapsis + apoapsis) / 2
    worst = max(max(a - periapsis, periapsis - b), max(c - apoapsis, apoapsis - d))
    worst = max(worst, max(least - axis, axis - most))
    if inclination < 0 and node < 0 and argument < 0:
        return worst
    pole = orbit_normal(position, velocity)
    if inclination >= 0:
        off = abs(exact.acos(pole[2]) - inclination)
        worst = max(worst, (off - INCLINATION_TOLERANCE) * distance)
    ascending = ascending_node(pole)
    if node >= 0:
        off = ground.angle_between(ascending, ground.turned((1.0, 0.0, 0.0), node))
        worst = max(worst, (off - angle) * distance)
    if argument >= 0:
        sine, cosine = exact.sincos(argument)
        wanted = blend(ascending, cosine, cross(pole, ascending), sine)
        off = ground.angle_between(eccentricity_vector(position, velocity, mu), wanted)
        worst = max(worst, (off - angle) * distance)
    return worst


@portable
def ascending_node(pole: Vector) -> Vector:
    """Toward where an orbit rises through the XY plane; +X for one that lies in it."""
    if pole[0] * pole[0] + pole[1] * pole[1] < 1e-12:
        return 1.0, 0.0, 0.0
    return -pole[1], pole[0], 0.0
