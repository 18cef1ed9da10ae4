"""The kernels that paint a landscape: the sky, the plain in perspective, and a line of hills.

The world's curve is drawn by moving columns down. Each row of `bands` is the first column, the
end column and the drop in pixels of one run of columns. They paint only what is `uncovered`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.jit import kernel, portable
from game.orbit.vectors import Array
from game.render.draw import clip
from game.render.draw.pixels import F, Pixels, Scalar, U, copy_run, double_run, mixed, unit
from game.render.draw.tiles import Runs, run_count, run_within

Bands = NDArray[np.int64]
Floats = NDArray[np.float32]

TILE = 512  # texels along a side of the plain's texture
PROFILE = 4096  # samples in a line of hills
_DETAIL_STEP = 3.0  # The texture is laid at every power of this size, two of them showing at once.
_FINEST_TEXEL = 0.9  # pixels
_BLOCK = 128  # columns of hills that are painted together, from the highest crest among them
_ROWS_PER_SHARED = 1000  # From this height on, the plain is painted half as finely each way.


@kernel
def sky(
    pixels: Pixels, uncovered: Runs, bands: Bands, first: int, colours: Pixels, opacities: Floats
) -> None:
    """One colour and opacity for each row from `first` down."""
    for index in range(len(colours)):
        colour, opacity = U(colours[index]), opacities[index]
        if opacity < 0.004:
            continue
        for band in range(len(bands)):
            row = first + index + bands[band, 2]
            for run in range(run_count(uncovered, row) if 0 <= row < len(pixels) else 0):
                begin, end = run_within(uncovered, row, run, bands[band, 0], bands[band, 1])
                line = pixels[row, begin:end]
                if opacity > 0.996:
                    for i in range(len(line)):
                        line[i] = colour
                else:
                    for i in range(len(line)):
                        line[i] = mixed(line[i], colour, opacity)


@portable
def _add_texels(
    shades: Floats, tile: Floats, strip: Floats, x: float, step: float, z: float, weight: float
) -> None:
    """Add a row of the tile, from `x` in steps of `step` and at `z`, all in texels."""
    below = math.floor(z)
    near, far = tile[below & (TILE - 1)], tile[(below + 1) & (TILE - 1)]
    far_weight = F(weight * (z - below))
    near_weight = F(weight) - far_weight
    for i in range(TILE):
        strip[i] = near[i] * near_weight + far[i] * far_weight
    strip[TILE] = strip[0]
    place, stride = U((x % TILE) * 65536), U(step * 65536)  # in 65,536ths, wrapping with the tile
    for i in range(len(shades)):
        index = U(U(place >> U(16)) & U(TILE - 1))
        between = F(np.int32(place & U(65535))) * F(1 / 65536)
        shades[i] += strip[index] + (strip[index + U(1)] - strip[index]) * between
        place = U(place + stride)


@kernel
def plain(
    pixels: Pixels,
    uncovered: Runs,
    bands: Bands,
    tile: Floats,
    horizon: float,
    rise: float,
    along: float,
    zoom: float,
    focal: float,
    colours: Pixels,
    scratch: Floats,
) -> None:
    """Level ground, from the row `horizon` down. `colours` are its shade, its light and the haze.

    `rise` rows below the horizon it has `zoom` pixels to a unit, and the middle is at `along`.
    """
    rows, columns = pixels.shape
    first, bottom = clip.span(horizon - 1, math.inf, rows)
    sharing = 1 + rows // _ROWS_PER_SHARED
    stride = 1 << sharing  # pixels from one sample to the next
    shades, strip = scratch[0, : columns // stride + 2], scratch[1]
    lines = np.empty((2, len(shades) * stride), np.uint32)
    for row in range(first, bottom, sharing):
        nearness = max(row + sharing / 2 - horizon, 0.5) / rise
        pixel, depth = 1 / (zoom * nearness), focal / zoom * (1 / nearness - 1)
        squash = focal / (rise * nearness)
        level = math.log(_FINEST_TEXEL * pixel * math.sqrt(max(squash, 1.0)))
        level /= math.log(_DETAIL_STEP)
        contrast = min(0.25 + nearness, 1.0)
        shades[:] = 0.5
        for finest in range(math.ceil(level), math.ceil(level) + 2):
            texel = _DETAIL_STEP ** float(finest)
            weight = contrast * math.sin(math.pi / 2 * (finest - level))
            x = (along - pixel * columns / 2) / texel + 97 * finest
            _add_texels(shades, tile, strip, x, stride * pixel / texel, depth / texel, weight)
        haze, dusk = 0.8 * math.exp(-2.2 * nearness), min(0.11 * max(nearness - 1, 0.0), 0.45)
        shade = mixed(mixed(colours[0], colours[2], haze), U(0xFF000000), dusk)
        light = mixed(mixed(colours[1], colours[2], haze), U(0xFF000000), dusk)
        line, spare = lines[0], lines[1]
        for i in range(len(shades)):
            line[i] = mixed(shade, light, unit(shades[i]))
        for doubling in range(sharing):
            last = (len(shades) - 1) << doubling
            double_run(spare[: 2 * last], line, line)
            spare[2 * last] = line[last]
            line, spare = spare, line
        for band in range(len(bands)):
            begin, end, drop = bands[band]
            for shared in range(row + drop, min(row + drop + sharing, rows)):
                for run in range(run_count(uncovered, shared)):
                    left, right = run_within(uncovered, shared, run, begin, end)
                    copy_run(pixels[shared], line, left, right)


@kernel
def hills(
    pixels: Pixels,
    uncovered: Runs,
    profile: Floats,
    start: float,
    step: float,
    feet: Array,
    height: float,
    colours: Pixels,
    opacity: float,
    scratch: Floats,
) -> None:
    """Hills that stand on the row `feet[column]`. `colours` are their shade, light and mist.

    `profile` has their heights, and how far down from the crest the sun reaches, from 0 to 1.
    """
    rows, columns = pixels.shape
    crests, sunlit, floors = scratch[0], scratch[1], scratch[2]
    for column in range(columns):
        at = (start + step * column) % PROFILE
        index = int(at) & (PROFILE - 1)
        after, between = (index + 1) & (PROFILE - 1), at - int(at)
        tall = profile[0, index] + (profile[0, after] - profile[0, index]) * between
        lit = profile[1, index] + (profile[1, after] - profile[1, index]) * between
        floors[column] = feet[column]
        crests[column] = feet[column] - height * tall
        sunlit[column] = crests[column] + height * lit
    skirt = 2 + 0.06 * height  # pixels over which they melt into the plain
    per_height, per_skirt, most = F(1 / height), F(1 / skirt), F(opacity)
    shade, light, mist = U(colours[0]), U(colours[1]), U(colours[2])
    shared, fades = np.empty(_BLOCK, np.uint32), np.empty(_BLOCK, np.float32)
    for begin in range(0, columns, _BLOCK):
        end = min(begin + _BLOCK, columns)
        crest, sun, floor = crests[begin:end], sunlit[begin:end], floors[begin:end]
        top, bottom = math.inf, -math.inf
        for i in range(len(crest)):
            top, bottom = min(top, crest[i] - 1), max(bottom, floor[i] + skirt)
        first, last = clip.span(top, bottom, rows)
        for pair in range(first - first % 2, last, 2):  # Two rows share their colours.
            middle = F(pair + 1)
            for i in range(len(crest)):
                low = unit(F(1) - (floor[i] - middle) * per_height * F(1.5))
                colour = mixed(shade, light, unit((sun[i] - middle) * F(0.4)))
                shared[i] = mixed(colour, mist, low * low)
                fades[i] = most * unit(F(1) - (middle - floor[i]) * per_skirt)
            for row in range(pair, min(pair + 2, rows)):
                for run in range(run_count(uncovered, row)):
                    left, right = run_within(uncovered, row, run, begin, end)
                    line, part = pixels[row, left:right], slice(left - begin, right - begin)
                    _cover(line, shared[part], crest[part], fades[part], F(row + 1))


@portable
def _cover(line: Pixels, colours: Pixels, crests: Floats, fades: Floats, under: Scalar) -> None:
    """One row of hills, whose lower edge is at `under`."""
    for i in range(len(line)):
        line[i] = mixed(line[i], colours[i], unit(under - crests[i]) * fades[i])
