"""Sparks that live for a moment of real time, in design units around the ship."""

import numpy as np

from game.orbit.vectors import Array
from game.render.draw.canvas import Canvas
from game.render.draw.clip import Point
from game.sim.components import Colour

_MOST = 400
_DRAG = 1.6  # per second
_PLACE, _VELOCITY, _AGE, _LIFE, _RADIUS, _COLOUR = slice(0, 2), slice(2, 4), 4, 5, 6, slice(7, 10)


class Sparks:
    def __init__(self) -> None:
        self._rows: Array = np.empty((0, 10))
        self._random = np.random.default_rng(0)

    def __len__(self) -> int:
        return len(self._rows)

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
        rows = np.zeros((count, 10))
        rows[:, _PLACE] = start
        rows[:, _VELOCITY] = self._random.normal(velocity, scatter, (count, 2))
        rows[:, _LIFE] = life * self._random.uniform(0.4, 1, count)
        rows[:, _RADIUS] = radius * self._random.uniform(0.6, 1.2, count)
        rows[:, _COLOUR] = colour
        self._rows = np.vstack([self._rows, rows])[-_MOST:]

    def advance(self, dt: float) -> None:
        if len(self):
            rows = self._rows
            rows[:, _PLACE] += rows[:, _VELOCITY] * dt
            rows[:, _VELOCITY] *= np.exp(-_DRAG * dt)
            rows[:, _AGE] += dt
            self._rows = rows[rows[:, _AGE] < rows[:, _LIFE]]

    def draw(self, canvas: Canvas, ship: Point, zoom: float) -> None:
        """`zoom` is the pixels in a unit of their positions."""
        if len(self):
            rows = self._rows
            left = 1 - rows[:, _AGE] / rows[:, _LIFE]
            places = rows[:, _PLACE] * zoom + ship
            radii = rows[:, _RADIUS] * np.sqrt(zoom * canvas.scale)
            canvas.glows(np.column_stack([places, radii, rows[:, _COLOUR] * left[:, None] * 1.4]))
