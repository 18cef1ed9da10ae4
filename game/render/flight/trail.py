"""The fading marks that a ship leaves behind it, in real time."""

import math

import numpy as np

from game.jit import kernel
from game.orbit.vectors import Array, Vector, add, load, scaled, store
from game.render.draw.pixels import levels
from game.render.draw.projection import pixel_of
from game.render.flight.frame import Pose
from game.render.stage import Stage
from game.sim.components import Centre

_LIFE, _INTERVAL = 1.1, 0.04  # s
_APART = 5  # design units; marks that are closer share their light, or they would make a blot


class Trail:
    """It starts afresh at each new primary. `clock` is in real seconds."""

    def __init__(self) -> None:
        # A row is the time that a mark was made, and its position. The oldest is first.
        self._marks: Array = np.full((math.ceil(_LIFE / _INTERVAL) + 1, 4), -math.inf)
        self._primary: Centre | None = None

    def extend(self, pose: Pose, clock: float) -> None:
        if pose.primary != self._primary:
            self._primary = pose.primary
            self._marks.fill(-math.inf)
        if clock - self._marks.item(-1, 0) >= _INTERVAL:
            self._marks[:-1] = self._marks[1:]
            self._marks[-1] = clock, *pose.state.position

    def draw(self, stage: Stage, primary: Centre | None, clock: float) -> None:
        if primary == self._primary:
            view = stage.position(primary), stage.projection.matrix, float(stage.scale)
            spots = lights(self._marks, clock, levels(stage.palette.trail), *view)
            stage.canvas.glows(spots, focus=1)


@kernel
def lights(
    marks: Array, clock: float, colour: Vector, centre: Vector, matrix: Array, scale: float
) -> Array:
    """The rows for `Canvas.glows`."""
    spots, count = np.empty((len(marks), 6)), 0
    for at in range(len(marks)):
        left = 1 - (clock - marks[at, 0]) / _LIFE
        if left > 0:
            x, y = pixel_of(matrix, add(centre, load(marks[at], 1)))
            store(spots[count], 0, (x, y, (1.6 + 2.2 * left) * scale))
            before = spots[max(count - 1, 0)]
            gap = math.sqrt((x - before[0]) ** 2 + (y - before[1]) ** 2)
            store(spots[count], 3, scaled(colour, left * min(gap / (_APART * scale), 1.0)))
            count += 1
    return spots[:count]
