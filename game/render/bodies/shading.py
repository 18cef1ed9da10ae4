"""The kernels that light a globe, its air and its rings, at any size, in one pass over the screen.

`light` is a unit vector toward the sun: x right, y down, z toward the viewer.
"""

import math
from typing import NamedTuple

import numpy as np

from game.jit import kernel, portable
from game.orbit.vectors import Vector
from game.render.bodies.terrain import PITCH, ROLL
from game.render.draw import clip
from game.render.draw.clip import Point
from game.render.draw.pixels import F, Pixels, Scalar, U, channel, lane, lit, mixed, pack, unit
from game.render.draw.tiles import Tiles, mark
from game.render.ground.turning import turned_face

_SCRATCH_ROWS = 6
_RADIUS_PER_SHARED_ROW = 200  # pixels; the light then changes by a level or two between them
_MOST_SHARED_ROWS = 5
_LIMB = 12  # pixels at the edge, for each shared row, that are lit row by row


class Lighting(NamedTuple):
    """`air` is the colour of the haze, and `ambient` the brightness of the night side."""

    light: Vector
    air: Vector
    ambient: float


def paint_globe(
    pixels: Pixels,
    tiles: Tiles,
    face: Pixels,
    turn: float,
    at: Point,
    radius: float,
    lighting: Lighting,
) -> None:
    """`turn` is the angle of the face, anticlockwise."""
    (height, width), (light, air, ambient) = pixels.shape, lighting
    face = turned_face(face, turn, at, radius, (width, height))
    scratch = np.empty((_SCRATCH_ROWS, width), np.uint32)
    globe(pixels, tiles, face, *at, radius, light, air, ambient, scratch)


@portable
def _stretch(source: Pixels, places: Pixels, line: Pixels, after: Pixels) -> None:
    """Fill `line` from `source` at `places`, in 256ths. Fetching apart lets the mix vectorise."""
    for i in range(len(line)):
        index = U(places[i] >> U(8))
        line[i], after[i] = source[index], source[index + U(1)]
    for i in range(len(line)):
        line[i] = mixed(line[i], after[i], channel(places[i], 0) * F(1 / 256))


@portable
def _daylight(facing: Scalar) -> Scalar:
    """0 at night to 1 by day, with a wide dusk, as air scatters it."""
    t = unit(facing * F(1.1) + F(0.42))
    return t * t


@portable
def _light(
    hazes: Pixels,
    gains: Pixels,
    u0: float,
    v: float,
    radius: float,
    light: Vector,
    air: Vector,
    ambient: float,
) -> None:
    """Light a run of pixels that starts at (u0, v) radii from the middle, whatever its face.

    `hazes` get the air's colour and the cover; `gains` get sunlight, shine and night.
    """
    lx, ly, lz = F(light[0]), F(light[1]), F(light[2])
    glint = F(1 / math.sqrt(2 + 2 * light[2]))  # normalises the vector half-way to the viewer
    # 1 - u² - v² is expanded about the run's start, so float32 holds at any radius.
    depth0, step = F(1 - u0 * u0 - v * v), F(1 / radius)
    for i in range(len(hazes)):
        du = step * lane(i)
        depth = depth0 - du * (F(2 * u0) + du)
        near = np.sqrt(max(depth, F(0)))
        facing = (F(u0) + du) * lx + F(v) * ly + near * lz
        sun = unit(facing + F(0.06))
        sun = F(255 * ambient) + sun * (F(1.85) - F(0.85) * sun) * F(255 - 255 * ambient)
        shine = unit((facing + near) * glint)
        shine *= shine
        shine *= shine
        shine *= shine
        shine *= shine
        night = unit(F(0.2) - F(5) * facing)
        gains[i] = pack(sun, shine * shine * F(154), night * F(255), F(0))
        rim = F(1) - near
        haze = (rim * rim * rim * F(0.85) + F(0.04)) * (_daylight(facing) + F(0.1))
        cover = unit(depth * F(radius / 2) + F(0.5)) * F(255.5)
        hazes[i] = pack(F(air[0]) * haze, F(air[1]) * haze, F(air[2]) * haze, cover)


@portable
def _byte(pixel: Scalar, shift: int) -> Scalar:
    return U(U(pixel >> U(shift)) & U(255))


@portable
def _lit_texel(texel: Scalar, haze: Scalar, gain: Scalar) -> Scalar:
    """A texel's top byte is its finish: above 128 it shines by day, and below it has lamps."""
    finish, sun = _byte(texel, 24), _byte(gain, 16)
    shine = U(U(U(max(finish, U(128)) - U(128)) * _byte(gain, 8)) >> U(8))
    lamps = U(U(U(U(128) - min(finish, U(128))) * _byte(gain, 0)) >> U(9))
    sides = U(U(texel & U(0xFF00FF)) * sun)
    red = U(U(sides >> U(24)) + _byte(haze, 16) + shine + U(4) * lamps)
    green = U(U(U(_byte(texel, 8) * sun) >> U(8)) + _byte(haze, 8) + shine + U(3) * lamps)
    blue = U(_byte(sides, 8) + _byte(haze, 0) + shine + lamps)
    top = U(255)
    return U(U(0xFF000000) | min(red, top) << U(16) | min(green, top) << U(8) | min(blue, top))


@kernel
def globe(
    pixels: Pixels,
    tiles: Tiles,
    face: Pixels,
    x: float,
    y: float,
    radius: float,
    light: Vector,
    air: Vector,
    ambient: float,
    scratch: Pixels,
) -> None:
    """Two rows of `scratch` hold the rows of `face` above and below, stretched to fit.

    Away from its limb the light on a large globe changes slowly, so several rows share it.
    """
    rows, columns = pixels.shape
    left, right = clip.span(x - radius - 1, x + radius + 1, columns)
    top, bottom = clip.span(y - radius - 1, y + radius + 1, rows)
    middle, texels = (len(face) - 1) / 2, len(face) / (2 * radius)
    places, after, hazes, gains = scratch[2], scratch[3], scratch[4], scratch[5]
    for column in range(left, right):
        at = middle + (column + 0.5 - x) * texels
        places[column] = 256 * min(max(at, 0.0), len(face) - 1.001)
    sharing, held = 1 + int(min(radius / _RADIUS_PER_SHARED_ROW, _MOST_SHARED_ROWS - 1)), -2
    for row in range(top, bottom):
        dy = row + 0.5 - y
        at = min(max(middle + dy * texels, 0.0), len(face) - 1.001)
        index, between = int(at), F(at - int(at))
        # A stretched row must be as wide as the widest row of pixels that will use it.
        low, high = clip.chord(-x, max(abs(dy) - 3 / texels - 1, 0.0), 1.0, 0.0, radius + 1)
        begin, end = clip.span(low, high, columns)
        for source in range(max(index, held + 2), index + 2):
            _stretch(face[source], places[begin:end], scratch[source & 1, begin:end], after)
        held = index
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius + 1)
        begin, end = clip.span(low, high, columns)
        mark(tiles, row, begin, end)
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius - _LIMB * sharing)
        first, last = clip.span(low, high, columns)
        if sharing == 1 or first >= last:
            first = last = end
        for a, b, inside in ((begin, first, False), (first, last, True), (last, end, False)):
            haze, gain, line = hazes[a:b], gains[a:b], pixels[row, a:b]
            if not inside or (row - top) % sharing == 0:
                v = (dy + inside * (sharing - 1) / 2) / radius
                _light(haze, gain, (a + 0.5 - x) / radius, v, radius, light, air, ambient)
            above, below = scratch[index & 1, a:b], scratch[~index & 1, a:b]
            if inside:
                for i in range(len(line)):
                    line[i] = _lit_texel(mixed(above[i], below[i], between), haze[i], gain[i])
            else:
                for i in range(len(line)):
                    colour = _lit_texel(mixed(above[i], below[i], between), haze[i], gain[i])
                    line[i] = mixed(line[i], colour, channel(haze[i], 24) * F(1 / 255))


@kernel
def halo(
    pixels: Pixels,
    tiles: Tiles,
    x: float,
    y: float,
    radius: float,
    height: float,
    light: Vector,
    air: Vector,
) -> None:
    """The glow of the air, out to `height` above the limb."""
    rows, columns = pixels.shape
    top, bottom = clip.span(y - radius - height, y + radius + height, rows)
    thinning = F(radius * radius / (height * (2 * radius + height)))
    for row in range(top, bottom):
        dy = row + 0.5 - y
        outer_low, outer_high = clip.chord(-x, dy, 1.0, 0.0, radius + height)
        inner_low, inner_high = clip.chord(-x, dy, 1.0, 0.0, radius - 1)
        for low, high in ((outer_low, inner_low), (inner_high, outer_high)):
            begin, end = clip.span(low, high, columns)
            mark(tiles, row, begin, end)
            line = pixels[row, begin:end]
            u0, v = (begin + 0.5 - x) / radius, dy / radius
            out0, step = F(u0 * u0 + v * v - 1), F(1 / radius)
            for i in range(len(line)):
                du = step * lane(i)
                thick = unit(F(1) - (out0 + du * (F(2 * u0) + du)) * thinning)
                thick *= thick
                facing = (F(u0) + du) * F(light[0]) + F(v * light[1])
                glow = thick * (F(0.3) + F(0.5) * thick * thick) * (_daylight(facing) + F(0.14))
                line[i] = lit(line[i], F(air[0]) * glow, F(air[1]) * glow, F(air[2]) * glow)


@portable
def _ripple(value: Scalar) -> Scalar:
    """A triangle wave from 0 to 1, of period 1, for values from 0 up."""
    return abs(value - F(np.int32(value)) - F(0.5)) * F(2)


@kernel
def rings(
    pixels: Pixels,
    tiles: Tiles,
    x: float,
    y: float,
    radius: float,
    inner: float,
    outer: float,
    light: Vector,
    colour: Vector,
) -> None:
    """Rings from `inner` to `outer` radii, drawn after the globe, which hides and shades them."""
    rows, columns = pixels.shape
    cos, sin, squash = math.cos(ROLL), math.sin(ROLL), math.sin(PITCH)
    da, db = cos / radius, sin / radius / squash
    # The sun's direction along the rings' long axis, and toward their near side.
    sun_a = F(light[0] * cos - light[1] * sin)
    sun_b = F((light[0] * sin + light[1] * cos) * squash + light[2] * math.cos(PITCH))
    breadth = (outer - inner) * radius * squash  # pixels, where the rings are narrowest
    fine = unit(breadth / 60 - 0.3) * F(0.16)
    top, bottom = clip.span(y - outer * radius, y + outer * radius, rows)
    for row in range(top, bottom):
        dy = (row + 0.5 - y) / radius
        a0, b0 = -dy * sin, dy * cos / squash
        outer_low, outer_high = clip.chord(a0, b0, da, db, outer)
        inner_low, inner_high = clip.chord(a0, b0, da, db, inner)
        for low, high in ((outer_low, inner_low), (inner_high, outer_high)):
            begin, end = clip.span(x + low, x + high, columns)
            mark(tiles, row, begin, end)
            line = pixels[row, begin:end]
            a1, b1 = F(a0 + da * (begin + 0.5 - x)), F(b0 + db * (begin + 0.5 - x))
            for i in range(len(line)):
                a, b = a1 + F(da) * lane(i), b1 + F(db) * lane(i)
                square = a * a + b * b
                t = unit((np.sqrt(square) - F(inner)) * F(1 / (outer - inner)))
                grooves = F(0.25) * _ripple(t * F(3.3)) + fine * _ripple(t * (F(11) + F(9) * t))
                dense = (F(0.3) + min(t * F(1.5), F(0.6)) - grooves) * unit(
                    F(0.15) + abs(t - F(0.68)) * F(40) * abs(t - F(0.68)) * F(20)
                )
                dense *= unit(min(t, F(1) - t) * F(breadth))
                clear = (a * a + b * b * F(squash * squash) - F(1)) * F(radius / 2) + F(0.5)
                dense *= unit(clear) if b < 0 else F(1)
                behind = min(a * sun_a + b * sun_b, F(0))
                sun = F(0.14) + unit((square - behind * behind - F(0.95)) * F(10)) * F(0.86)
                ice = pack(F(colour[0]) * sun, F(colour[1]) * sun, F(colour[2]) * sun, F(255))
                line[i] = mixed(line[i], ice, unit(dense))
