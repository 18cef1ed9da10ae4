"""A body's turning surface. Every body turns about +Z, and its ground is its sphere."""

import math

from game.jit import portable
from game.orbit import exact
from game.orbit.vectors import Array, Vector, add, blend, cross, dot, norm, scaled, sub
from game.sim.physics.ephemeris import MERIDIAN, RADIUS, SPIN

_CLEARANCE = 1e-12  # of the radius: a ship stands a hair up, so that lifting off is no impact


@portable
def turned(vector: Vector, angle: float) -> Vector:
    """Anticlockwise about +Z."""
    sine, cosine = exact.sincos(angle)
    x, y, z = vector
    return x * cosine - y * sine, x * sine + y * cosine, z


@portable
def ground_velocity(spin: float, position: Vector) -> Vector:
    """Of the ground, or the air, at a position: ω × r."""
    return -spin * position[1], spin * position[0], 0.0


@portable
def over_ground(rail: Array, position: Vector, velocity: Vector) -> Vector:
    """A velocity relative to the ground and the air."""
    return sub(velocity, ground_velocity(rail[SPIN], position))


@portable
def standing(rail: Array, position: Vector) -> tuple[Vector, Vector]:
    """The state of a ship that stands under a position."""
    place = scaled(position, rail[RADIUS] * (1 + _CLEARANCE) / norm(position))
    return place, ground_velocity(rail[SPIN], place)


@portable
def site(rail: Array, longitude: float, time: float) -> Vector:
    """Where a longitude of the equator is, from the body's centre."""
    return turned((rail[RADIUS], 0.0, 0.0), longitude + rail[MERIDIAN] + rail[SPIN] * time)


def longitude_of(rail: Array, position: Vector, time: float) -> float:
    """In radians east, from 0 to 2π."""
    x, y, _ = turned(position, -float(rail[MERIDIAN] + rail[SPIN] * time))
    return exact.atan2(y, x) % math.tau


@portable
def angle_between(one: Vector, other: Vector) -> float:
    return exact.atan2(norm(cross(one, other)), dot(one, other))


@portable
def surface_axes(position: Vector) -> tuple[Vector, Vector, Vector]:
    """Unit east, up and north. East is +Z × up; over a pole it is +Y."""
    length = norm(position)
    up = scaled(position, 1 / length) if length > 0 else (1.0, 0.0, 0.0)
    level = math.sqrt(up[0] * up[0] + up[1] * up[1])
    east = (-up[1] / level, up[0] / level, 0.0) if level > 0 else (0.0, 1.0, 0.0)
    return east, up, cross(up, east)


@portable
def from_surface_frame(components: Vector, position: Vector) -> Vector:
    """(east, up, north) as a vector in world axes."""
    east, up, north = surface_axes(position)
    return add(blend(east, components[0], up, components[1]), scaled(north, components[2]))
