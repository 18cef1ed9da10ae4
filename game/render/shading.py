"""The kernels that light a globe, its air and its rings, at any size, in one pass over the screen.

`light` is a unit vector toward the sun: x right, y down, z toward the viewer.
"""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.vectors import Vector
from game.render import clip
from game.render.pixels import F, Pixels, Scalar, U, channel, lit, mixed, pack, unit
from game.render.terrain import PITCH, ROLL

SCRATCH_ROWS = 4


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


@kernel
def globe(
    pixels: Pixels,
    face: Pixels,
    x: float,
    y: float,
    radius: float,
    light: Vector,
    air: Vector,
    ambient: float,
    scratch: Pixels,
) -> None:
    """Two rows of `scratch` hold the rows of `face` above and below, stretched to fit."""
    rows, columns = pixels.shape
    left, right = clip.span(x - radius - 1, x + radius + 1, columns)
    top, bottom = clip.span(y - radius - 1, y + radius + 1, rows)
    middle, texels = (len(face) - 1) / 2, len(face) / (2 * radius)
    lx, ly, lz = F(light[0]), F(light[1]), F(light[2])
    glint = F(1 / math.sqrt(2 + 2 * light[2]))  # normalises the vector half-way to the viewer
    places, after = scratch[2, left:right], scratch[3, left:right]
    for i in range(len(places)):
        at = middle + (left + i + 0.5 - x) * texels
        places[i] = 256 * min(max(at, 0.0), len(face) - 1.001)
    held = -2
    for row in range(top, bottom):
        dy = row + 0.5 - y
        at = min(max(middle + dy * texels, 0.0), len(face) - 1.001)
        index = int(at)
        for source in range(max(index, held + 2), index + 2):
            _stretch(face[source], places, scratch[source & 1, left:right], after)
        held = index
        low, high = clip.chord(-x, dy, 1.0, 0.0, radius + 1)
        begin, end = clip.span(low, high, columns)
        line = pixels[row, begin:end]
        above, below = scratch[index & 1, begin:end], scratch[~index & 1, begin:end]
        u0, v = (begin + 0.5 - x) / radius, dy / radius
        # 1 - u² - v² is expanded about the row's start, so float32 holds at any radius.
        depth0, step, between = F(1 - u0 * u0 - v * v), F(1 / radius), F(at - index)
        for i in range(len(line)):
            du = step * F(i)
            depth = depth0 - du * (F(2 * u0) + du)
            near = np.sqrt(max(depth, F(0)))
            facing = (F(u0) + du) * lx + F(v) * ly + near * lz
            sun = unit(facing + F(0.06))
            sun = F(ambient) + sun * (F(1.75) - F(0.68) * sun) * F(1 - ambient)
            texel = mixed(above[i], below[i], between)
            finish = channel(texel, 24) - F(128)
            shine = unit((facing + near) * glint)
            shine *= shine
            shine *= shine
            shine *= shine
            shine *= shine
            shine *= shine * max(finish, F(0)) * F(0.6)
            lamps = max(-finish, F(0)) * unit(F(0.2) - F(5) * facing)
            rim = F(1) - near
            haze = (rim * rim * rim * F(0.85) + F(0.04)) * (_daylight(facing) + F(0.1))
            colour = pack(
                channel(texel, 16) * sun + shine + F(air[0]) * haze + lamps * F(1.9),
                channel(texel, 8) * sun + shine + F(air[1]) * haze + lamps * F(1.4),
                channel(texel, 0) * sun + shine + F(air[2]) * haze + lamps * F(0.6),
                F(255),
            )
            line[i] = mixed(line[i], colour, unit(depth * F(radius / 2) + F(0.5)))


@kernel
def halo(
    pixels: Pixels, x: float, y: float, radius: float, height: float, light: Vector, air: Vector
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
            line = pixels[row, begin:end]
            u0, v = (begin + 0.5 - x) / radius, dy / radius
            out0, step = F(u0 * u0 + v * v - 1), F(1 / radius)
            for i in range(len(line)):
                du = step * F(i)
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
            line = pixels[row, begin:end]
            a1, b1 = F(a0 + da * (begin + 0.5 - x)), F(b0 + db * (begin + 0.5 - x))
            for i in range(len(line)):
                a, b = a1 + F(da) * F(i), b1 + F(db) * F(i)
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
