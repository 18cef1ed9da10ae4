"""The ship with its legs out, and its parachute. Shapes have +x at the nose and feet at x = -1."""

import math
from itertools import pairwise

import numpy as np

from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point
from game.render.flight import craft
from game.render.ui import theme
from game.render.ui.theme import Colour

_FOIL: Colour = (236, 180, 70)
_FOIL_SHADE: Colour = (164, 112, 44)
_GAP = (math.nan, math.nan)
_LEG = np.array([(-0.12, 0.5), (-0.3, 0.76), (-0.96, 0.98), _GAP, (-0.5, 0.5), (-0.66, 0.88), _GAP])
_FOOT = np.array([(-0.98, 0.84), (-0.98, 1.12), _GAP])
_MAST = np.array([(0.7, 0.2), (1.02, 0.32), _GAP])
_STRUTS = np.vstack([_LEG, _FOOT, _LEG * (1, -1), _FOOT * (1, -1), _MAST])
OUTLINE = np.array(
    [(-1, -1), (-0.2, -0.6), (0.8, -0.3), (0.8, 0.3), (-0.2, 0.6), (-1, 1), (-0.5, 0), (-1, -1)]
)
# From back to front. The sun is on the side of negative y.
_PARTS: tuple[tuple[list[Point], Colour], ...] = (
    ([(-0.5, -0.11), (-0.5, 0.11), (-0.78, 0.22), (-0.78, -0.22)], theme.NOZZLE),
    ([(0, -0.56), (0, 0.56), (-0.54, 0.56), (-0.54, -0.56)], _FOIL_SHADE),
    ([(0, -0.56), (0, 0.2), (-0.54, 0.2), (-0.54, -0.56)], _FOIL),
    ([(0.06, -0.6), (0.06, 0.6), (-0.04, 0.6), (-0.04, -0.6)], theme.NOZZLE),
    (
        [(0.06, -0.36), (0.06, 0.36), (0.34, 0.5), (0.8, 0.27), (0.8, -0.27), (0.34, -0.5)],
        theme.HULL_SHADE,
    ),
    (
        [(0.06, -0.36), (0.06, 0.14), (0.34, 0.22), (0.8, 0.1), (0.8, -0.27), (0.34, -0.5)],
        theme.HULL,
    ),
    ([(0.6, -0.24), (0.6, 0.04), (0.34, 0.08), (0.34, -0.32)], theme.CANOPY),
)
_BELOW_CABIN = 4  # of those parts
_CANOPY_ANGLES = np.linspace(-1.35, 1.35, 6)
_CANOPY_RIM = np.column_stack([3.0 + 1.5 * np.cos(_CANOPY_ANGLES), 1.9 * np.sin(_CANOPY_ANGLES)])
_GORES = np.array([(a, b, (3.3, b[1]), (3.3, a[1])) for a, b in pairwise(_CANOPY_RIM)])


def draw_lander(canvas: Canvas, at: Point, facing: Point, size: float, cabin: bool = True) -> None:
    """`size` is in pixels, from its middle to its feet."""
    struts = placed(_STRUTS if cabin else _STRUTS[: -len(_MAST)], at, facing, size)
    width = 0.06 * size / canvas.scale
    canvas.stroke(struts, Pen(theme.SHADOW, width + 1.8, 0.55))
    canvas.stroke(struts, Pen(theme.HULL_SPINE, max(width, 1.2)))
    for shape, colour in _PARTS if cabin else _PARTS[:_BELOW_CABIN]:
        canvas.polygon(placed(shape, at, facing, size), colour)


def draw_puff(canvas: Canvas, at: Point, push: Point, size: float, flicker: float) -> None:
    """The jet of a small thruster that pushes along the unit vector `push`."""
    steps = np.linspace(0.7, 1.9 + 0.25 * flicker, 5)
    places = np.outer(steps * -size, push) + at
    light = np.outer((2.3 - steps) / 2.2, theme.COMET_TAIL)
    canvas.glows(np.column_stack([places, 0.24 * size * steps, light]), focus=2)


def draw_engine(
    canvas: Canvas, at: Point, facing: Point, size: float, push: Point, flicker: float, room: float
) -> None:
    """The main engine gives the part of `push` along the nose, and a thruster the rest.

    `room` is the way to the ground, in sizes, which the flame does not pass.
    """
    main = max(push[0] * facing[0] + push[1] * facing[1], 0.0)
    rest = (push[0] - main * facing[0], push[1] - main * facing[1])
    nozzle = (at[0] - 0.45 * size * facing[0], at[1] - 0.45 * size * facing[1])
    craft.draw_plume(
        canvas, nozzle, facing, min(0.9, room / 3) * size, main if main > 1e-6 else 0.0, flicker
    )
    if (length := math.hypot(*rest)) > 0.25 * math.hypot(*push):
        draw_puff(canvas, at, (rest[0] / length, rest[1] / length), size, flicker)


def draw_parachute(canvas: Canvas, at: Point, facing: Point, size: float) -> None:
    cords = [(0.8, 0), (3.3, -1.85), _GAP, (0.8, 0), (3.3, 0), _GAP, (0.8, 0), (3.3, 1.85)]
    canvas.stroke(placed(cords, at, facing, size), Pen(theme.HULL, 1, 0.7))
    for number, gore in enumerate(_GORES):
        canvas.polygon(placed(gore, at, facing, size), theme.HULL if number % 2 else theme.FLAME)
