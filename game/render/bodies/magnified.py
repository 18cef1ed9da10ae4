"""A large globe: lit at half size, kept while the view only slides, and magnified into place."""

import math

import numpy as np

from game.jit import kernel
from game.orbit.vectors import vector
from game.render.bodies.shading import Lighting, paint_globe
from game.render.draw import clip
from game.render.draw.clip import Point
from game.render.draw.kept import KeptPicture
from game.render.draw.pixels import Pixels, copy_run, halfway, mixed, unit
from game.render.ground.turning import rounded_turn

_BLEED = 4  # pixels by which the picture overlaps the limb, so that no black is mixed in
_GRID = 64  # pixels; the picture's edges lie on it, so it serves until the globe has slid so far
_LIGHT_STEPS = 512

_kept = KeptPicture()


def paint_magnified(
    pixels: Pixels, face: Pixels, turn: float, at: Point, radius: float, lighting: Lighting
) -> None:
    """As `paint_globe`."""
    reach = round(4 * radius) / 4 + _BLEED
    (left, right), (top, bottom) = (
        _covering(max(-middle, -reach), min(side - middle, reach))
        for middle, side in zip(at, pixels.shape[::-1], strict=True)
    )
    if left >= right or top >= bottom:
        return
    light = vector([round(part * _LIGHT_STEPS) / _LIGHT_STEPS for part in lighting.light])
    view = rounded_turn(turn, radius), (-left / 2, -top / 2), reach / 2
    size = (right - left) // 2, (bottom - top) // 2
    picture = _kept.picture(size, paint_globe, face, *view, lighting._replace(light=light))
    corner = math.floor(at[0] + left + 1), math.floor(at[1] + top + 1)
    magnify(pixels, picture, corner, at, radius)


def _covering(low: float, high: float) -> tuple[int, int]:
    return _GRID * math.floor((low - _BLEED) / _GRID), _GRID * math.ceil((high + _BLEED) / _GRID)


@kernel
def magnify(
    pixels: Pixels, picture: Pixels, corner: tuple[int, int], at: Point, radius: float
) -> None:
    """Paint the disc at `at` from `picture`, doubled, whose first pixel falls on `corner`."""
    rows, columns = pixels.shape
    x, y = at
    doubled = np.empty(2 * picture.shape[1], np.uint32)
    top, bottom = clip.span(y - radius - 1, y + radius + 1, rows)
    for row in range(max(top, corner[1]), min(bottom, corner[1] + 2 * len(picture) - 1)):
        dy, down = row + 0.5 - y, row - corner[1]
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius + 1)
        begin, end = clip.span(low, high, columns)
        first, last = (begin - corner[0]) // 2, (end - corner[0]) // 2 + 2
        if begin >= end or first < 0 or last > picture.shape[1]:
            continue
        above, below = picture[down // 2, first:last], picture[(down + 1) // 2, first:last]
        for i in range(len(above) - 1):
            here, after = halfway(above[i], below[i]), halfway(above[i + 1], below[i + 1])
            doubled[2 * i], doubled[2 * i + 1] = here, halfway(here, after)
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius - 1)
        inner, outer = clip.span(low, high, columns)
        if inner >= outer:
            inner = outer = end
        for a, b, inside in ((begin, inner, False), (inner, outer, True), (outer, end, False)):
            line, colours = pixels[row, a:b], doubled[a - corner[0] - 2 * first :]
            if inside:
                copy_run(line, colours, 0, len(line))
            else:
                for i in range(len(line)):
                    cover = radius + 0.5 - math.sqrt((a + i + 0.5 - x) ** 2 + dy * dy)
                    line[i] = mixed(line[i], colours[i], unit(cover))
