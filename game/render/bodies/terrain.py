"""The face of a body, unlit, painted from a seed at any resolution.

The alpha channel is the finish: above 128 it shines like water, below it has lights at night.
"""

import math
import mmap

import numpy as np

from game.jit import kernel, portable
from game.orbit.vectors import Vector
from game.render.draw.pixels import F, Pixels, levels, pack
from game.render.ui import theme
from game.sim.components import Colour, Look

EARTHLIKE, ROCKY, DESERT, ICY, GAS, STAR = range(6)
_STYLES = {"earthlike": EARTHLIKE, "desert": DESERT, "icy": ICY, "gas": GAS, "star": STAR}

# Every globe leans alike, as seen on the screen, so that bands and rings read at a glance.
ROLL = 0.38  # radians, anticlockwise
PITCH = 0.42  # radians, north pole toward the viewer
_WHITE = (228.0, 234.0, 242.0)
_BLACK = (0.0, 0.0, 0.0)
_SAND = (196.0, 170.0, 116.0)
_SHALLOWS = (70.0, 190.0, 215.0)
_MATT = 128.0
_MAPPED_FROM = 256  # pixels across


def paint(look: Look, size: int) -> Pixels:
    """A square whose inscribed disc is the face. It releases the GIL, so a thread can do it."""
    # A large one is mapped, since the allocator would keep its room after it is forgotten.
    room = mmap.mmap(-1, 4 * size * size) if size >= _MAPPED_FROM else None
    face: Pixels = np.ndarray((size, size), np.uint32, room)
    style = _STYLES.get(look.kind, ROCKY)
    accent = look.accent or _accent(style, look.color)
    seed = look.seed % 1_000_003
    _paint(face, style, seed, levels(look.color), levels(accent), int(math.log2(size)) - 2)
    return face


def _accent(style: int, colour: Colour) -> Colour:
    if style == EARTHLIKE:
        return theme.LAND
    if style in (GAS, STAR):
        return theme.mix(colour, theme.CREAM, 0.6)
    return theme.mix(colour, theme.SHADOW, 0.42)


@portable
def _chance(i: int, j: int, k: int, seed: int) -> float:
    """A number from -1 to 1 for each point of the integer lattice."""
    bits = (i * 374761393 + j * 668265263 + k * 1440662683 + seed * 1274126177) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 15) * 1103515245) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 13) * 1597334677) & 0xFFFFFFFF
    return bits / 2147483648.0 - 1.0


@portable
def _step(low: float, high: float, value: float) -> float:
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)


@portable
def _mix(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t


@portable
def _noise(x: float, y: float, z: float, seed: int, octaves: int, roughness: float) -> float:
    """Fractal value noise, mostly within ±0.6. Each octave is turned to hide the lattice."""
    total, weight = 0.0, 0.6
    for octave in range(octaves):
        x, y, z = 0.8 * y + 0.6 * z, 0.36 * y - 0.8 * x - 0.48 * z, 0.64 * z - 0.6 * x - 0.48 * y
        i, j, k = math.floor(x), math.floor(y), math.floor(z)
        u, v, w = _step(0.0, 1.0, x - i), _step(0.0, 1.0, y - j), _step(0.0, 1.0, z - k)
        for corner in range(8):
            a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
            share = (u if a else 1.0 - u) * (v if b else 1.0 - v) * (w if c else 1.0 - w)
            total += weight * share * _chance(i + a, j + b, k + c, seed + octave)
        x, y, z, weight = 2.03 * x + 5.2, 2.03 * y + 1.3, 2.03 * z, weight * roughness
    return total


@portable
def _craters(x: float, y: float, z: float, seed: int, scales: int) -> float:
    """Brightness from -1 to 1: dark floors and bright rims, at most one to a lattice cell."""
    total = 0.0
    for scale in range(scales):
        x, y, z = 1.9 * y + 0.37, 1.9 * z + 0.71, 1.9 * x + 0.13
        i, j, k = math.floor(x), math.floor(y), math.floor(z)
        dx = x - i - 0.5 - 0.16 * _chance(i, j, k, seed + scale)
        dy = y - j - 0.5 - 0.16 * _chance(j, k, i, seed + scale)
        dz = z - k - 0.5 - 0.16 * _chance(k, i, j, seed + scale)
        size = 0.19 + 0.07 * _chance(k, j, i, seed + scale)
        d = math.sqrt(dx * dx + dy * dy + dz * dz) / size
        rim = _step(0.7, 0.98, d) * _step(1.3, 1.0, d)
        total += 0.5 * rim + _step(0.98, 0.8, d) * (0.5 * (dx + dy + dz) / size * d - 0.35)
    return total


@portable
def _earthlike(
    x: float, y: float, z: float, seed: int, sea: Vector, land: Vector, octaves: int
) -> tuple[Vector, float]:
    swirl = _noise(2.4 * x, 2.4 * y, 2.4 * z, seed + 40, 3, 0.5)
    height = _noise(1.9 * x + 0.5 * swirl, 1.9 * y, 1.9 * z, seed, octaves + 1, 0.55) - 0.07
    grain = _noise(9.0 * x, 9.0 * y, 9.0 * z, seed + 20, octaves - 1, 0.7)
    water = _mix(_mix(sea, _BLACK, 0.36), sea, _step(-0.4, 0.0, height))
    water = _mix(water, _SHALLOWS, 0.45 * _step(-0.07, 0.0, height))
    dry = _step(0.1, 0.55, height + 0.6 * swirl + 0.35 * grain + 0.2 - 0.45 * abs(y))
    ground = _mix(_mix(land, _SAND, dry), _BLACK, 0.14 + 0.24 * grain)
    shore = _step(-0.6, 0.6, height * (1 << octaves))
    ice = _step(0.935, 0.965, abs(y) + 0.07 * height + 0.04 * grain)
    vapour = _noise(2.6 * x + 1.7 * swirl, 5.5 * y + 1.3 * swirl, 2.6 * z, seed + 60, octaves, 0.6)
    cloud = 0.92 * _step(0.08, 0.55, vapour)
    cover = max(ice, cloud)
    towns = shore * _step(0.28, 0.62, grain) * _step(0.3, 0.02, height)
    colour = _mix(_mix(water, ground, shore), _WHITE, cover)
    return colour, _MATT + 127.0 * (1.0 - shore - towns) * (1.0 - cover)


@portable
def _barren(
    x: float, y: float, z: float, style: int, seed: int, base: Vector, accent: Vector, octaves: int
) -> Vector:
    broad = _noise(1.9 * x, 1.9 * y, 1.9 * z, seed, octaves + 1, 0.58)
    grain = _noise(11.0 * x, 11.0 * y, 11.0 * z, seed + 20, octaves - 2, 0.7)
    if style == STAR:
        return _mix(accent, base, _step(-0.7, 0.9, grain + 0.3 * broad))
    colour = _mix(base, accent, _step(0.0, 0.3, broad))
    shade = 0.13 * grain + (0.3 if style == ROCKY else 0.1) * _craters(x, y, z, seed, octaves - 1)
    if style == DESERT:
        colour = _mix(colour, _WHITE, _step(0.95, 0.97, abs(y) + 0.05 * broad + 0.03 * grain))
    if style == ICY:
        cracks = max(_step(0.035, 0.0, abs(broad)), 0.6 * _step(0.025, 0.0, abs(broad + 0.25)))
        colour = _mix(_mix(base, _WHITE, _step(-0.3, 0.7, broad)), accent, 0.7 * cracks)
    return _mix(colour, _BLACK, min(-shade, 0.9))


@portable
def _gas(
    x: float, y: float, z: float, seed: int, base: Vector, accent: Vector, octaves: int
) -> Vector:
    eddies = _noise(5.0 * x, 11.0 * y, 5.0 * z, seed + 20, octaves - 1, 0.55)
    east, north = (x - 0.5 * _chance(1, 2, 3, seed)) / 0.2, (y + 0.2) / 0.095
    storm = math.sqrt(east * east + north * north) + 0.3 * eddies
    latitude = y + 0.04 * eddies - 0.05 * north * _step(2.2, 0.8, storm)
    bands = _noise(0.3, 6.5 * latitude, 0.7, seed, 4, 0.62) + 0.22 * math.sin(15.0 * latitude)
    colour = _mix(_mix(base, accent, _step(-0.2, 0.4, bands)), _BLACK, 0.3 * _step(0, -0.7, bands))
    eye = _mix(base, (base[0], 0.6 * base[1], 0.5 * base[2]), 0.6 + 0.25 * math.sin(7.0 * storm))
    return _mix(colour, eye, 0.85 * _step(1.0, 0.75, storm))


@kernel
def _paint(face: Pixels, style: int, seed: int, base: Vector, accent: Vector, octaves: int) -> None:
    size = len(face)
    for row in range(size):
        for column in range(size):
            right, up = (2 * column + 1) / size - 1.0, 1.0 - (2 * row + 1) / size
            out = math.sqrt(right * right + up * up)
            if out > 1.0 + 6.0 / size:  # beyond the reach of interpolation at the limb
                face[row, column] = 0
                continue
            near = math.sqrt(max(1.0 - out * out, 0.0))
            x = right * math.cos(ROLL) + up * math.sin(ROLL)
            up = up * math.cos(ROLL) - right * math.sin(ROLL)
            y = up * math.cos(PITCH) + near * math.sin(PITCH)
            z = near * math.cos(PITCH) - up * math.sin(PITCH)
            finish = _MATT
            if style == EARTHLIKE:
                colour, finish = _earthlike(x, y, z, seed, base, accent, octaves)
            elif style == GAS:
                colour = _gas(x, y, z, seed, base, accent, octaves)
            else:
                colour = _barren(x, y, z, style, seed, base, accent, octaves)
            face[row, column] = pack(F(colour[0]), F(colour[1]), F(colour[2]), F(finish))
