"""Sparks that live for a moment of real time, in design units around the ship."""

import math
import random

import numpy as np

from game.jit import kernel
from game.orbit.vectors import Array
from game.render.draw.canvas import Canvas
from game.render.draw.clip import Point
from game.sim.components import Colour

_MOST = 400
_DRAG = 1.6  # per second
_BRIGHTNESS = 1.4  # of a new spark, over its colour
_X, _Y, _VX, _VY, _AGE, _LIFE, _RADIUS, _COLOUR, _COLUMNS = *range(8), 10


class Sparks:
    """A new spark takes the row of the oldest."""

    def __init__(self) -> None:
        self._rows: Array = np.zeros((_MOST, _COLUMNS))
        self._emitted = 0
        self._alive = 0
        self._random = random.Random(0)

    def __len__(self) -> int:
        return self._alive

    def emit(
        self,
        count: int,
        start: Point,
        velocity: Point,
        scatter: float,
        life: float,
        radius: float,
        colour: Colour,
    ) -> None:
        """`scatter` is the typical speed added in any direction; `life` the longest, in seconds."""
        gauss, uniform = self._random.gauss, self._random.uniform
        for number in range(self._emitted, self._emitted + count):
            thrown = gauss(velocity[0], scatter), gauss(velocity[1], scatter)
            lasts, size = life * uniform(0.4, 1), radius * uniform(0.6, 1.2)
            self._rows[number % _MOST] = (*start, *thrown, 0.0, lasts, size, *colour)
        self._emitted += count
        self._alive = min(self._alive + count, _MOST)

    def advance(self, dt: float) -> None:
        if self._alive:
            self._alive = _fly(self._rows, float(dt), math.exp(-_DRAG * dt))

    def draw(self, canvas: Canvas, ship: Point, zoom: float) -> None:
        """`zoom` is the pixels in a unit of their positions."""
        if self._alive:
            x, y, size = float(ship[0]), float(ship[1]), math.sqrt(zoom * canvas.scale)
            canvas.glows(_lights(self._rows, x, y, float(zoom), size))


@kernel
def _fly(rows: Array, dt: float, slowing: float) -> int:
    """Returns how many are still alive."""
    alive = 0
    for at in range(len(rows)):
        if rows[at, _AGE] < rows[at, _LIFE]:
            for axis in range(2):
                rows[at, _X + axis] += rows[at, _VX + axis] * dt
                rows[at, _VX + axis] *= slowing
            rows[at, _AGE] += dt
            alive += rows[at, _AGE] < rows[at, _LIFE]
    return alive


@kernel
def _lights(rows: Array, x: float, y: float, zoom: float, size: float) -> Array:
    """The rows for `Canvas.glows`."""
    spots, count = np.empty((len(rows), 6)), 0
    for at in range(len(rows)):
        if rows[at, _AGE] < rows[at, _LIFE]:
            spots[count, 0], spots[count, 1] = x + rows[at, _X] * zoom, y + rows[at, _Y] * zoom
            spots[count, 2] = rows[at, _RADIUS] * size
            light = _BRIGHTNESS * (1 - rows[at, _AGE] / rows[at, _LIFE])
            for part in range(3):
                spots[count, 3 + part] = rows[at, _COLOUR + part] * light
            count += 1
    return spots[:count]
