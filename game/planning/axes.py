"""Vectors on the orbit's own axes: prograde, radial and normal."""

from game.orbit.frames import orbit_axes
from game.orbit.vectors import State, Vector, dot

PROGRADE, RADIAL, NORMAL = range(3)


def on_orbit_axes(vector: Vector, state: State) -> Vector:
    """A vector in world axes as (prograde, radial, normal)."""
    prograde, radial, normal = orbit_axes(*state)
    return dot(vector, prograde), dot(vector, radial), dot(vector, normal)


def largest_axis(vector: Vector) -> int:
    return max(range(3), key=lambda axis: abs(vector[axis]))


def along_axis(axis: int, size: float) -> Vector:
    parts = [0.0, 0.0, 0.0]
    parts[axis] = size
    return parts[0], parts[1], parts[2]
