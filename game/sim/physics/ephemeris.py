"""Where the bodies are: the table of rails, and the kernels that read it.

The table has a row for each body and barycentre, parents first. Row 0 is the system's origin.
"""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit import exact
from game.orbit.kepler import coast
from game.orbit.vectors import ZERO, Array, Vector, add, blend, load, scaled, store, sub

PARENT = 0  # the row that this one moves around; -1 for the origin
RAIL = 1  # FIXED, ELLIPSE or CONIC
ECCENTRICITY = 2
MOTION = 3  # ELLIPSE: the mean motion. CONIC: the orbit's mu
PHASE = 4  # at time 0. ELLIPSE: the mean anomaly. CONIC: the time since periapsis
MAJOR = 5  # vector. FIXED: the position. ELLIPSE: the semi-major axis. CONIC: the periapsis
MINOR = 8  # vector. ELLIPSE: the semi-minor axis. CONIC: the velocity at periapsis
SHARE = 11  # the part of the conic that it travels: 1, but for the members of a pair
TOP_SPEED = 12  # relative to the parent
PACE = 13  # the time in which it turns a radian, at its quickest
PULL = 14  # its own mu; a barycentre has none
MU = 15  # its mu as a primary: a barycentre has its members'
RADIUS = 16
SIZE = 17  # the least length scale of a flight around it
ENTRY = 18  # the radius of its sphere of influence
EXIT = 19  # a hair wider, so that rounding cannot cross back and forth
HOST = 20  # the primary outside that sphere; -1 if the sphere has no edge
TREE = 21  # the fixed row that it hangs from
FIRST = 22  # a barycentre's members; otherwise -1
SECOND = 23
ORBIT_MU = 24  # the pull toward the parent that keeps it on its rail
SPIN = 25  # radians in unit time, about +Z
MERIDIAN = 26  # the angle from +X to longitude 0, at time 0
AIR_TOP = 27  # from the centre; 0 with no air
AIR_DENSITY = 28  # at the surface
SCALE_HEIGHT = 29
SOLID = 30  # 1 for a massless body that can be hit
COLUMNS = 31

FIXED, ELLIPSE, CONIC = 0, 1, 2
MAX_ELLIPSE_ECCENTRICITY = 0.8  # past it, the quick solver below loses digits


@portable
def _eccentric_anomaly(mean: float, e: float) -> tuple[float, float]:
    """sin E and cos E, where E - e sin E = mean. Halley's method, from E = mean."""
    sine, cosine = exact.sincos(mean)
    lead = 0.0  # E - mean
    for _ in range(12):
        miss = lead - e * sine
        slope = 1 - e * cosine
        turn = min(max(-miss * slope / (slope * slope - miss * e * sine / 2), -e), e)
        lead += turn
        if abs(turn) < 1e-3:
            turn_sine = turn * (1 - turn * turn * (1 / 6))
            turn_cosine = 1 - turn * turn * (0.5 - turn * turn * (1 / 24))
        else:
            turn_sine, turn_cosine = exact.sincos(turn)
        sine, cosine = (
            sine * turn_cosine + cosine * turn_sine,
            cosine * turn_cosine - sine * turn_sine,
        )
        if abs(turn) < 4e-6:  # The next correction is of the order of its cube.
            break
    return sine, cosine


@portable
def offset(rail: Array, time: float) -> tuple[Vector, Vector]:
    """A row's position and velocity relative to its parent."""
    major, minor = load(rail, MAJOR), load(rail, MINOR)
    if rail[RAIL] == ELLIPSE:
        e = rail[ECCENTRICITY]
        sine, cosine = _eccentric_anomaly(rail[PHASE] + rail[MOTION] * time, e)
        rate = rail[SHARE] * rail[MOTION] / (1 - e * cosine)
        return (
            blend(major, rail[SHARE] * (cosine - e), minor, rail[SHARE] * sine),
            blend(major, -rate * sine, minor, rate * cosine),
        )
    if rail[RAIL] == CONIC:
        position, velocity = coast(major, minor, rail[MOTION], rail[PHASE] + time)
        return scaled(position, rail[SHARE]), scaled(velocity, rail[SHARE])
    return major, ZERO


@portable
def rough_offset(rail: Array, time: float) -> Vector:
    """The position of `offset` on an ELLIPSE: quicker, and out by up to e² of its major axis."""
    e = rail[ECCENTRICITY]
    sine, cosine = exact.sincos(rail[PHASE] + rail[MOTION] * time)
    x, y = cosine - e * (1 + sine * sine), sine * (1 + e * cosine)
    return blend(load(rail, MAJOR), rail[SHARE] * x, load(rail, MINOR), rail[SHARE] * y)


@portable
def relative(table: Array, body: int, origin: int, time: float) -> tuple[Vector, Vector]:
    """One row's state relative to another. What they share never enters, so no digits are lost."""
    position, velocity = ZERO, ZERO
    while body != origin:
        step, rate = offset(table[max(body, origin)], time)
        if body > origin:
            position, velocity = add(position, step), add(velocity, rate)
            body = int(table[body, PARENT])
        else:
            position, velocity = sub(position, step), sub(velocity, rate)
            origin = int(table[origin, PARENT])
    return position, velocity


@portable
def motion_bounds(table: Array, body: int, origin: int) -> tuple[float, float]:
    """The top speed of one row relative to another, and the quickest pace between them."""
    speed, pace = 0.0, math.inf
    while body != origin:
        body, origin = max(body, origin), min(body, origin)
        speed += table[body, TOP_SPEED]
        pace = min(pace, table[body, PACE])
        body = int(table[body, PARENT])
    return speed, pace


@portable
def place(table: Array, origin: int, time: float, places: Array) -> None:
    """Fill `places` with the positions of as many rows as it holds, relative to `origin`."""
    for row in range(len(places)):
        places[row, 0] = math.nan
    position = ZERO
    while origin >= 0:
        store(places[origin], 0, position)
        position = sub(position, offset(table[origin], time)[0])
        origin = int(table[origin, PARENT])
    for row in range(len(places)):
        if math.isnan(places[row, 0]):
            parent = load(places[int(table[row, PARENT])], 0)
            store(places[row], 0, add(parent, offset(table[row], time)[0]))


@kernel
def positions(table: Array, origin: int, time: float) -> Array:
    """Every row's position relative to `origin`."""
    places = np.empty((len(table), 3))
    place(table, origin, time, places)
    return places


@kernel
def track(table: Array, body: int, origin: int, times: Array) -> Array:
    """One row's position and velocity relative to `origin`, six numbers for each time."""
    states = np.empty((len(times), 6))
    for at in range(len(times)):
        position, velocity = relative(table, body, origin, times[at])
        store(states[at], 0, position)
        store(states[at], 3, velocity)
    return states
