"""The orthographic map from the world to the screen.

Positions are relative to the floating origin, the point at the middle of the picture.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.jit import portable
from game.orbit.vectors import Array, Vector, dot
from game.render.draw.clip import Point, Size


def view_axes(yaw: float, tilt: float, roll: float = 0.0) -> Array:
    """Rows: right, down and toward the viewer, in world axes. At (0, 0) +X is right, +Y up."""
    cos, sin, upright, lean = math.cos(yaw), math.sin(yaw), math.cos(tilt), math.sin(tilt)
    axes: Array = np.array(
        [
            [cos, sin, 0.0],
            [sin * upright, -cos * upright, -lean],
            [sin * lean, -cos * lean, upright],
        ]
    )
    if roll:  # The camera turns anticlockwise about its line of sight.
        cos, sin = math.cos(roll), math.sin(roll)
        axes[:2] = np.array([[cos, -sin], [sin, cos]]) @ axes[:2]
    return axes


class Projection:
    """`zoom` is pixels to a unit of length. `shake` moves the whole picture, in pixels.

    `matrix` is for kernels: the world's three axes on the screen, and then its origin.
    """

    def __init__(
        self,
        size: Size,
        zoom: float,
        yaw: float = 0.0,
        tilt: float = 0.0,
        shake: Point = (0, 0),
        roll: float = 0.0,
    ) -> None:
        self.size = size
        self.zoom = zoom
        self.axes = view_axes(yaw, tilt, roll)
        (a, b, c), (d, e, f), _ = self.axes.tolist()
        self._across, self._down = (a * zoom, b * zoom, c * zoom), (d * zoom, e * zoom, f * zoom)
        self._x, self._y = size[0] / 2 + shake[0], size[1] / 2 + shake[1]
        self.matrix = np.array([*zip(self._across, self._down, strict=True), (self._x, self._y)])
        self._to_screen, self.middle = self.matrix[:3], self.matrix[3]

    def vectors(self, vectors: ArrayLike) -> Array:
        """Displacements, (3,) or (n, 3), in pixels."""
        projected: Array = np.asarray(vectors) @ self._to_screen
        return projected

    def points(self, positions: ArrayLike) -> Array:
        points: Array = self.vectors(positions) + self.middle
        return points

    def point(self, position: Vector) -> Point:
        """`points` for one position, without numpy's overhead."""
        (x, y, z), (a, b, c), (d, e, f) = position, self._across, self._down
        return a * x + b * y + c * z + self._x, d * x + e * y + f * z + self._y

    def direction(self, vector: Vector) -> Point:
        """The unit vector on the screen; up, for a vector along the line of sight."""
        x, y = dot(self._across, vector), dot(self._down, vector)
        length = math.hypot(x, y)
        return (x / length, y / length) if 0 < length < math.inf else (0.0, -1.0)

    def depths(self, vectors: ArrayLike) -> Array:
        """How far each displacement comes toward the viewer, in the world's units."""
        depths: Array = np.asarray(vectors) @ self.axes[2]
        return depths


@portable
def projected(matrix: Array, vector: Vector) -> Point:
    """`Projection.vectors` for kernels."""
    x, y, z = vector
    return (
        x * matrix[0, 0] + y * matrix[1, 0] + z * matrix[2, 0],
        x * matrix[0, 1] + y * matrix[1, 1] + z * matrix[2, 1],
    )


@portable
def pixel_of(matrix: Array, position: Vector) -> Point:
    """`Projection.point` for kernels."""
    x, y = projected(matrix, position)
    return x + matrix[3, 0], y + matrix[3, 1]
