"""All clipping, in float64. Nothing else may turn a projected position into a pixel index.

Projected positions reach 1e15 pixels, or NaN; pygame would hang or draw them in the wrong place.
The screen runs from (0, 0) to (width, height), and pixel (i, j) has its centre at (i + ½, j + ½).
"""

import math

import numpy as np
import pygame

from game.jit import portable
from game.orbit.vectors import Array

Point = tuple[float, float]
Size = tuple[int, int]


@portable
def span(low: float, high: float, count: int) -> tuple[int, int]:
    """The range of those pixels, out of `count`, whose centres lie from `low` to `high`."""
    if not (low <= high and low < count and high > 0.0):
        return 0, 0
    return int(max(low, 0.0) + 0.5), int(min(high, count) + 0.5)


@portable
def slab(start: float, step: float, low: float, high: float) -> tuple[float, float]:
    """The range of t in which `start + t * step` lies from `low` to `high`; reversed if none."""
    if abs(step) < 1e-300:
        return (-math.inf, math.inf) if low <= start <= high else (math.inf, -math.inf)
    first, second = (low - start) / step, (high - start) / step
    return min(first, second), max(first, second)


@portable
def segment(
    x: float, y: float, dx: float, dy: float, width: float, height: float, margin: float
) -> tuple[float, float]:
    """The range of t in which (x, y) + t (dx, dy) is within `margin` of the screen."""
    left, right = slab(x, dx, -margin, width + margin)
    top, bottom = slab(y, dy, -margin, height + margin)
    return max(left, top), min(right, bottom)


@portable
def chord(u: float, v: float, du: float, dv: float, radius: float) -> tuple[float, float]:
    """The range of t in which (u, v) + t (du, dv) is within `radius` of the origin.

    Where there is none, both ends are the t of the nearest approach.
    """
    pace = math.sqrt(du * du + dv * dv)
    nearest = -(u * du + v * dv) / (pace * pace)
    miss = abs(u * dv - v * du) / pace
    half = math.sqrt(max((radius - miss) * (radius + miss), 0.0)) / pace
    return nearest - half, nearest + half


@portable
def box_shows(
    left: float, top: float, right: float, bottom: float, width: float, height: float
) -> bool:
    return left < width and right > 0.0 and top < height and bottom > 0.0


def shows(point: Point, size: Size, radius: float = 0.0) -> bool:
    """Whether the square within `radius` of a point touches the screen."""
    x, y = point
    return box_shows(x - radius, y - radius, x + radius, y + radius, *size)


def showing(points: Array, size: Size, radii: Array) -> np.ndarray:
    """`shows` for each row of `points`."""
    x, y = points[:, 0], points[:, 1]
    mask: np.ndarray = (x + radii > 0) & (x - radii < size[0])
    mask &= (y + radii > 0) & (y - radii < size[1])
    return mask


def leaving(point: Point, box: pygame.Rect, obstacles: list[pygame.Rect]) -> Point | None:
    """Where the line from the middle of `box` to a point leaves it or meets an obstacle."""
    x, y = box.center
    dx, dy = point[0] - x, point[1] - y
    _, reach = segment(x - box.x, y - box.y, dx, dy, box.w, box.h, 0.0)
    for area in obstacles:
        enters, leaves = segment(x - area.x, y - area.y, dx, dy, area.w, area.h, 0.0)
        if 0 < enters < leaves:
            reach = min(reach, enters)
    return (x + reach * dx, y + reach * dy) if 0 < reach <= 1 else None
