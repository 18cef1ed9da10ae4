"""Belts of scenery: up to hundreds of thousands of specks, moved and plotted in one kernel."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit import kernel, portable
from game.orbit import circular_velocity
from game.orbit.vectors import Array, Vector, scaled, store
from game.render.draw import clip
from game.render.draw.canvas import Canvas
from game.render.draw.pixels import F, Pixels, Scalar, U, levels, mixed, packed, unit
from game.render.draw.projection import Projection
from game.render.draw.tiles import DIRTY, TILE_HEIGHT, TILE_WIDTH, Tiles
from game.sim.components import Belt

Floats = NDArray[np.float32]

_THICKNESS = 0.025  # the typical height above the plane, over the radius
_PIXELS_PER_SPECK = 3.0  # where they would be denser, only some are drawn
_BATCH = 256  # specks; two that overlap within one batch hide each other, so it is small
_WIDEST = 1e6  # pixels of radius; specks would be a screen apart, and float32 would jitter
_BOULDERS = 400  # so many are drawn round, which costs ten times as much,
_ROOMY = 7.0  # if the specks are this many design units apart


def draw_belt(
    canvas: Canvas, projection: Projection, belt: Belt, centre: Array, mu: float, time: float
) -> None:
    """`centre` is the position of what it circles, and `mu` the gravity there."""
    outer = belt.outer * projection.zoom
    middle = projection.point(centre.tolist())
    if not 8 < outer < _WIDEST or not clip.shows(middle, canvas.size, outer):
        return
    _, lean, upright = np.abs(projection.axes[:, 2]).tolist()
    hole = belt.inner * projection.zoom * (upright - 6 * _THICKNESS * lean)
    if math.dist(middle, projection.middle) + math.hypot(*canvas.size) / 2 < hole:
        return
    area = math.pi * outer * max((belt.outer - belt.inner) * projection.zoom, 1)
    count = int(min(belt.count, area / _PIXELS_PER_SPECK))
    specks = _specks(belt, mu)
    frame = np.vstack([projection.matrix[:3], middle])
    room = math.sqrt(area / max(count, 1)) / canvas.scale  # between neighbours
    few = min(_BOULDERS * (room > _ROOMY), count)
    opacity = min(max(0.3 * room, 0.55), 2.6) * canvas.scale
    canvas.paint(_plot, specks, frame, float(time), few, count, packed(belt.color), opacity)
    light = scaled(levels(belt.color), min(0.9 + room / 40, 1.7))
    canvas.glows(_boulders(specks, frame, float(time), few, light, float(canvas.scale)), 1)


class _Specks(NamedTuple):
    """Radii are over the belt's outer one, so that float32 holds them in any units."""

    outer: float
    turns: Array  # at time 0
    rates: Array  # turns in a unit of time
    radii: Floats
    slopes: Floats  # two rows: the height above the plane, over x and over y
    brightness: Floats


@functools.lru_cache(maxsize=32)
def _specks(belt: Belt, mu: float) -> _Specks:
    random = np.random.default_rng(abs(belt.seed))
    turns, shine = random.random((2, belt.count))
    radii = belt.inner + (belt.outer - belt.inner) * random.beta(2, 2, belt.count)
    speed = circular_velocity(mu, belt.outer) if mu > 0 else 0.0
    rates = speed * np.sqrt(belt.outer / radii) / (math.tau * radii)
    rest = radii / belt.outer, random.normal(0, _THICKNESS, (2, belt.count)), 0.4 + 0.6 * shine**2
    return _Specks(float(belt.outer), turns, rates, *(part.astype(np.float32) for part in rest))


@portable
def _sine(turns: Scalar) -> Scalar:
    """sin(2π turns) to 4e-6, from -¾ to ¾ of a turn, in a form that vectorises."""
    quarter = min(max(turns, F(-0.5) - turns), F(0.5) - turns)
    x = F(math.tau) * quarter
    s = x * x
    return x * (F(1) - s * (F(1 / 6) - s * (F(1 / 120) - s * (F(1 / 5040) - s * F(1 / 362880)))))


@portable
def _move(specks: _Specks, frame: Array, time: float, first: int, xs: Floats, ys: Floats) -> None:
    """`frame` holds the world's three axes on the screen, then the belt's centre."""
    last, size = first + len(xs), specks.outer
    turns, rates, radii = (
        specks.turns[first:last],
        specks.rates[first:last],
        specks.radii[first:last],
    )
    by_x, by_y = specks.slopes[0, first:last], specks.slopes[1, first:last]
    across = F(frame[0, 0] * size), F(frame[1, 0] * size), F(frame[2, 0] * size), F(frame[3, 0])
    down = F(frame[0, 1] * size), F(frame[1, 1] * size), F(frame[2, 1] * size), F(frame[3, 1])
    for i in range(len(xs)):
        turned = turns[i] + rates[i] * time
        xs[i] = turned - np.floor(turned + 0.5)
    for i in range(len(xs)):
        u, v = radii[i] * _sine(xs[i] + F(0.25)), radii[i] * _sine(xs[i])
        w = u * by_x[i] + v * by_y[i]
        xs[i] = u * across[0] + v * across[1] + w * across[2] + across[3]
        ys[i] = u * down[0] + v * down[1] + w * down[2] + down[3]


@kernel
def _plot(
    pixels: Pixels,
    tiles: Tiles,
    specks: _Specks,
    frame: Array,
    time: float,
    few: int,
    count: int,
    colour: int,
    opacity: float,
) -> None:
    """The specks from number `few` up to `count`.

    Each is shared among four pixels, so that it glides and does not hop. A batch's pixels are
    fetched, mixed and put back in separate loops, which lets the mixing vectorise.
    """
    rows, columns = pixels.shape
    flat, marks, width = pixels.reshape(rows * columns), tiles.reshape(tiles.size), U(columns)
    batch = np.empty((3, _BATCH), np.float32)
    xs, ys, lights = batch[0], batch[1], batch[2]
    homes, corners = np.empty(_BATCH, np.uint32), np.empty((4, _BATCH), np.uint32)
    for first in range(few, count, _BATCH):
        size, shown = min(_BATCH, count - first), 0
        _move(specks, frame, time, first, xs[:size], ys[:size])
        for i in range(size):
            x, y, at = xs[i] - F(0.5), ys[i] - F(0.5), U(shown)
            xs[at], ys[at], lights[at] = x, y, specks.brightness[U(first + i)]
            shown += (x > F(0)) & (y > F(0)) & (x < F(columns - 1)) & (y < F(rows - 1))
        for i in range(shown):
            homes[i] = U(np.int32(ys[i])) * width + U(np.int32(xs[i]))
        for i in range(shown):
            for corner in range(4):
                corners[corner, i] = flat[U(homes[i] + U(corner >> 1) * width + U(corner & 1))]
        for corner in range(4):
            left, up, line = F(1 - (corner & 1)), F(1 - (corner >> 1)), corners[corner]
            for i in range(shown):
                share = (left - xs[i] + np.floor(xs[i])) * (up - ys[i] + np.floor(ys[i]))
                line[i] = mixed(line[i], U(colour), unit(abs(share) * lights[i] * F(opacity)))
        for i in range(shown):
            for corner in range(4):
                flat[U(homes[i] + U(corner >> 1) * width + U(corner & 1))] = corners[corner, i]
        for corner in range(4):
            for i in range(shown):
                row, column = np.int32(ys[i]) + (corner >> 1), np.int32(xs[i]) + (corner & 1)
                homes[i] = U(row) // U(TILE_HEIGHT) * U(tiles.shape[1]) + U(column) // U(TILE_WIDTH)
            for i in range(shown):
                marks[homes[i]] = DIRTY


@kernel
def _boulders(
    specks: _Specks, frame: Array, time: float, few: int, light: Vector, scale: float
) -> Array:
    """The first few specks, as rows for `Canvas.glows`."""
    places, spots = np.empty((2, few), np.float32), np.empty((few, 6))
    _move(specks, frame, time, 0, places[0], places[1])
    for i in range(few):
        brightness = float(specks.brightness[i])
        spots[i, 0], spots[i, 1] = places[0, i], places[1, i]
        spots[i, 2] = (1.1 + 1.5 * brightness) * scale
        store(spots[i], 3, scaled(light, brightness))
    return spots
