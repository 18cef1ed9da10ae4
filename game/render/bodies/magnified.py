"""A large globe: lit at half size, kept while the view only slides, and magnified into place."""

import math
from typing import Any

import numpy as np

from game.jit import kernel
from game.orbit.vectors import vector
from game.render.bodies.shading import Lighting, paint_globe
from game.render.draw import clip
from game.render.draw.clip import Point
from game.render.draw.kept import KeptPicture
from game.render.draw.pixels import Pixels, U, double_run, halfway, mixed, unit
from game.render.draw.tiles import (
    Runs,
    Tiles,
    dirty_tiles,
    mark,
    run_count,
    run_within,
    uncovered_runs,
)
from game.render.ground.turning import rounded_turn

_BLEED = 4  # pixels by which the picture overlaps the limb, so that no black is mixed in
_GRID = 64  # pixels; the picture's edges lie on it, so it serves until the globe has slid so far
_LIGHT_STEPS = 512

_kept = KeptPicture()


def paint_magnified(
    pixels: Pixels,
    tiles: Tiles,
    face: Pixels,
    turn: float,
    at: Point,
    radius: float,
    lighting: Lighting,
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
    picture = _kept.picture(size, _paint_apart, face, *view, lighting._replace(light=light))
    corner = math.floor(at[0] + left + 1), math.floor(at[1] + top + 1)
    uncovered = uncovered_runs(tiles.view(np.uint64), pixels.shape[1])
    magnify(pixels, tiles, uncovered, picture, corner, at, radius)


def _paint_apart(picture: Pixels, *globe: Any) -> None:
    paint_globe(picture, dirty_tiles((picture.shape[1], len(picture))), *globe)


def _covering(low: float, high: float) -> tuple[int, int]:
    return _GRID * math.floor((low - _BLEED) / _GRID), _GRID * math.ceil((high + _BLEED) / _GRID)


@kernel
def magnify(
    pixels: Pixels,
    tiles: Tiles,
    uncovered: Runs,
    picture: Pixels,
    corner: tuple[int, int],
    at: Point,
    radius: float,
) -> None:
    """Paint the disc at `at` from `picture`, doubled, whose first pixel falls on `corner`."""
    (rows, columns), (x, y) = pixels.shape, at
    top, bottom = clip.span(y - radius - 1, y + radius + 1, rows)
    top, bottom = max(top, corner[1]), min(bottom, corner[1] + 2 * len(picture) - 1)
    for row in range(top, bottom):
        dy, down = row + 0.5 - y, row - corner[1]
        above, below = picture[down // 2], picture[(down + 1) // 2]
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius + 1)
        low, high = max(low, corner[0]), min(high, corner[0] + 2 * len(above) - 2)
        left, right = clip.span(low, high, columns)
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius - 1)
        inner, outer = clip.span(low, high, columns)
        for run in range(run_count(uncovered, row)):
            begin, end = run_within(uncovered, row, run, left, right)
            mark(tiles, row, begin, end)
            # From `first` to `last` it is opaque, and each texel makes a pair of pixels.
            first = min(max(begin, inner), end)
            first = min(first + ((first - corner[0]) & 1), end)
            last = first + max(min(end, outer) - first, 0) // 2 * 2
            texel = (first - corner[0]) // 2
            double_run(pixels[row, first:last], above[texel:], below[texel:])
            for a, b in ((begin, first), (last, end)):
                for column in range(a, b):
                    here, after = U((column - corner[0]) // 2), U((column - corner[0] + 1) // 2)
                    colour = halfway(
                        halfway(above[here], below[here]), halfway(above[after], below[after])
                    )
                    cover = radius + 0.5 - math.sqrt((column + 0.5 - x) ** 2 + dy * dy)
                    pixels[row, column] = mixed(pixels[row, column], colour, unit(cover))
