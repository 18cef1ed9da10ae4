"""The kernels that turn the states of a path into a line on the screen.

`matrix` is a Projection's, and `place` the position that the states are relative to.
"""

import math

import numpy as np

from game.jit import kernel
from game.orbit.vectors import Array, add, dot, load, norm, sub
from game.render.draw import clip
from game.render.draw.projection import pixel_of, projected

_TOLERANCE = 0.2  # pixels between a chord and the path
_MOST_PIECES = 16  # that a chord is cut into at once
_MARGIN = 9.0  # pixels; more than any path's half width
_BEHIND = 0.16  # the opacity of a line where a body hides it


@kernel
def refined(times: Array, states: Array, place: Array, matrix: Array, size: clip.Size) -> Array:
    """`times`, with more of them wherever a chord shows and strays from the path."""
    finer, count = np.empty(_MOST_PIECES * len(times)), 0
    for at in range(len(times) - 1):
        x, y = pixel_of(matrix, add(load(states[at], 0), load(place, 0)))
        dx, dy = projected(matrix, sub(load(states[at + 1], 0), load(states[at], 0)))
        du, dv = projected(matrix, sub(load(states[at + 1], 3), load(states[at], 3)))
        length, step = math.sqrt(dx * dx + dy * dy), times[at + 1] - times[at]
        sag = abs(dx * dv - dy * du) * step / (8 * length + 1e-9)  # a cubic's, from its velocities
        x, y, reach, pieces = x + dx / 2, y + dy / 2, length / 2 + 2 * sag + _MARGIN, 1
        shows = clip.box_shows(x - reach, y - reach, x + reach, y + reach, size[0], size[1])
        if sag > _TOLERANCE and shows:
            pieces = int(min(math.sqrt(sag / _TOLERANCE) + 1, _MOST_PIECES))
        for piece in range(pieces):
            finer[count + piece] = times[at] + step * piece / pieces
        count += pieces
    finer[count] = times[-1]
    return finer[: count + 1]


@kernel
def shaded(
    offsets: Array,
    place: Array,
    matrix: Array,
    toward_viewer: Array,
    radius: float,
    fade: tuple[float, float],
    points: Array,
) -> Array:
    """Fill `points`, and return the opacity at each.

    That runs along the path from `fade[0]` to `fade[1]`, and is faint behind the sphere of
    `radius` at `place`.
    """
    opacity, length = np.empty(len(offsets)), 0.0
    for at in range(len(offsets)):
        length += norm(sub(load(offsets[at], 0), load(offsets[max(at - 1, 0)], 0)))
        opacity[at] = length
    for at in range(len(offsets)):
        offset = load(offsets[at], 0)
        points[at, 0], points[at, 1] = pixel_of(matrix, add(offset, load(place, 0)))
        depth = dot(offset, load(toward_viewer, 0))
        hidden = depth < -1e-6 * radius and dot(offset, offset) - depth * depth < radius * radius
        along = opacity[at] / length if length else 0.0
        opacity[at] = (fade[0] + (fade[1] - fade[0]) * along) * (_BEHIND if hidden else 1.0)
    return opacity
