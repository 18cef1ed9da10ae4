"""Belts of scenery: up to hundreds of thousands of specks, moved and plotted in one kernel."""

import functools
import math

import numpy as np

from game.jit import kernel, portable
from game.orbit import circular_velocity
from game.orbit.vectors import Array
from game.render.draw import clip
from game.render.draw.canvas import Canvas
from game.render.draw.pixels import Pixels, U, mixed, packed, unit
from game.render.draw.projection import Projection
from game.sim.components import Belt

_THICKNESS = 0.025  # the typical height above the plane, over the radius
_PIXELS_PER_SPECK = 3.0  # where they would be denser, only some are drawn
_BOULDERS = 400  # so many are drawn round, which costs ten times as much,
_ROOMY = 7.0  # if the specks are this many design units apart


def draw_belt(
    canvas: Canvas, projection: Projection, belt: Belt, centre: Array, mu: float, time: float
) -> None:
    """`centre` is the position of what it circles, and `mu` the gravity there."""
    outer = belt.outer * projection.zoom
    middle = projection.point(centre.tolist())
    if outer < 8 or not clip.shows(middle, canvas.size, outer):
        return
    _, lean, upright = np.abs(projection.axes[:, 2]).tolist()
    hole = belt.inner * projection.zoom * (upright - 6 * _THICKNESS * lean)
    if math.dist(middle, projection.middle) + math.hypot(*canvas.size) / 2 < hole:
        return
    area = math.pi * outer * max((belt.outer - belt.inner) * projection.zoom, 1)
    count = int(min(belt.count, area / _PIXELS_PER_SPECK))
    specks = _specks(belt, mu)
    frame = np.vstack([projection.vectors(np.eye(3)), middle])
    xs, ys, brightness = np.empty(count), np.empty(count), specks[5, :count]
    _move(specks, frame, float(time), xs, ys)
    room = math.sqrt(area / max(count, 1)) / canvas.scale  # between neighbours
    if few := _BOULDERS * (room > _ROOMY):
        light = np.outer(brightness[:few] * min(0.9 + room / 40, 1.7), belt.color)
        radii = (1.1 + 1.5 * brightness[:few]) * canvas.scale
        canvas.glows(np.column_stack([xs[:few], ys[:few], radii, light]), 1)
    opacity = min(max(0.3 * room, 0.55), 2.6) * canvas.scale
    _plot(canvas.pixels, xs[few:], ys[few:], brightness[few:], packed(belt.color), opacity)


@functools.lru_cache(maxsize=32)
def _specks(belt: Belt, mu: float) -> Array:
    """Rows of radius, turns at time 0, turns in a unit of time, two slopes, and brightness."""
    random = np.random.default_rng(abs(belt.seed))
    specks = random.random((6, belt.count))
    specks[0] = belt.inner + (belt.outer - belt.inner) * random.beta(2, 2, belt.count)
    speed = circular_velocity(mu, belt.outer) if mu > 0 else 0.0
    specks[2] = speed * np.sqrt(belt.outer / specks[0]) / (math.tau * specks[0])
    specks[3:5] = random.normal(0, _THICKNESS, (2, belt.count))
    specks[5] = 0.4 + 0.6 * specks[5] ** 2
    return specks


@portable
def _sine(turns: float) -> float:
    """sin(2π turns) to 4e-6, in a form that vectorises."""
    t = turns - np.floor(turns + 0.5)
    x = math.tau * math.copysign(min(abs(t), 0.5 - abs(t)), t)
    s = x * x
    return x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * (1 / 362880)))))


@kernel
def _move(specks: Array, frame: Array, time: float, xs: Array, ys: Array) -> None:
    """`frame` holds the world's three axes on the screen, then the belt's centre."""
    for i in range(len(xs)):
        turns = specks[1, i] + specks[2, i] * time
        u, v = specks[0, i] * _sine(turns + 0.25), specks[0, i] * _sine(turns)
        w = u * specks[3, i] + v * specks[4, i]
        xs[i] = u * frame[0, 0] + v * frame[1, 0] + w * frame[2, 0] + frame[3, 0]
        ys[i] = u * frame[0, 1] + v * frame[1, 1] + w * frame[2, 1] + frame[3, 1]


@kernel
def _plot(
    pixels: Pixels, xs: Array, ys: Array, brightness: Array, colour: int, opacity: float
) -> None:
    """Each speck is shared among four pixels, so that it glides and does not hop."""
    rows, columns = pixels.shape
    for i in range(len(xs)):
        x, y = xs[i] - 0.5, ys[i] - 0.5
        if clip.box_shows(x, y, x, y, columns - 1, rows - 1):
            column, row = int(x), int(y)
            for corner in range(4):
                right, down = corner & 1, corner >> 1
                share = abs(1 - right - x + column) * abs(1 - down - y + row)
                at = (U(row + down), U(column + right))
                pixels[at] = mixed(pixels[at], U(colour), unit(share * brightness[i] * opacity))
