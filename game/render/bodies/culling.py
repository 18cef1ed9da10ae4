"""The kernels that pick, from up to thousands of bodies and orbits, those worth drawing.

`points` are the pixels of the rails' centres, and `positions` their places in the world.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.jit import kernel, portable
from game.orbit.vectors import ZERO, Array, Vector, dot, load, norm, scaled, store, sub
from game.render.bodies.globes import STUDIO_LIGHT
from game.render.draw import clip

# A body's row: its row of the rails and its parent's, its radius, the least radius that it and its
# parent are drawn with (design units), and how far it paints (its own radii).
_ROW, _PARENT, _RADIUS, _SMALLEST, _PARENT_SMALLEST, _REACH = range(6)
# An orbit's row: the row of the rails at its focus, its apsides, and its pole.
_FOCUS, _PERIAPSIS, _APOAPSIS, _POLE = range(4)
_SMALLEST_ORBIT, _WHOLE_ORBIT = 12, 42  # design units; it fades in from one to the other
_LIGHT_FROM_VIEWER = 0.45  # a planet lit from the side alone would be half black
DEPTH = 4  # in a row of `bodies_shown`


@kernel
def bodies_shown(
    bodies: Array,
    stars: NDArray[np.int64],
    points: Array,
    positions: Array,
    view_axes: Array,
    size: clip.Size,
    zoom: float,
    scale: float,
    icon_scale: float,
) -> Array:
    """A row for each, but for specks on top of what they circle. `stars` are rows of the rails.

    It holds the index, x, y and radius, the depth toward the viewer, and the light.
    """
    shown, count = np.empty((len(bodies), 8)), 0
    for index in range(len(bodies)):
        body = bodies[index]
        row, true_radius = int(body[_ROW]), body[_RADIUS] * zoom
        x, y = points[row, 0], points[row, 1]
        radius = max(true_radius, body[_SMALLEST] * scale * icon_scale)
        apart = norm(sub(load(positions[row], 0), load(positions[int(body[_PARENT])], 0))) * zoom
        under, reach = body[_PARENT_SMALLEST] * scale, radius * body[_REACH]
        merged = under > 0 and radius > true_radius and apart < under + radius / 2
        if not merged and clip.box_shows(
            x - reach, y - reach, x + reach, y + reach, size[0], size[1]
        ):
            shown[count, 0], shown[count, 1], shown[count, 2], shown[count, 3] = index, x, y, radius
            here = load(positions[row], 0)
            shown[count, DEPTH] = dot(load(view_axes[2], 0), here)
            store(shown[count], DEPTH + 1, _light(here, stars, positions, view_axes))
            count += 1
    return shown[:count]


@portable
def _light(here: Vector, stars: NDArray[np.int64], positions: Array, view_axes: Array) -> Vector:
    """Toward the nearest star, in view axes."""
    way = ZERO
    for at in range(len(stars)):
        other = sub(load(positions[stars[at]], 0), here)
        if at == 0 or norm(other) < norm(way):
            way = other
    right, down = dot(load(view_axes[0], 0), way), dot(load(view_axes[1], 0), way)
    light = right, down, dot(load(view_axes[2], 0), way) + _LIGHT_FROM_VIEWER * norm(way)
    return scaled(light, 1 / norm(light)) if norm(light) else STUDIO_LIGHT


@kernel
def orbits_shown(
    orbits: Array, points: Array, toward_viewer: Array, size: clip.Size, zoom: float, scale: float
) -> Array:
    """A row of index and opacity for each."""
    shown, count = np.empty((len(orbits), 2)), 0
    corner = math.hypot(size[0], size[1]) / 2
    for index in range(len(orbits)):
        orbit = orbits[index]
        focus, far = int(orbit[_FOCUS]), orbit[_APOAPSIS] * zoom
        away = math.hypot(points[focus, 0] - size[0] / 2, points[focus, 1] - size[1] / 2)
        near = orbit[_PERIAPSIS] * zoom * abs(dot(load(orbit, _POLE), load(toward_viewer, 0)))
        opacity = (far / scale - _SMALLEST_ORBIT) / (_WHOLE_ORBIT - _SMALLEST_ORBIT)
        if opacity > 0 and far > away - corner and near < away + corner:
            shown[count, 0], shown[count, 1] = index, min(opacity, 1.0)
            count += 1
    return shown[:count]
