"""A station from close by, with its docking port facing the viewer at its middle."""

import math

import numpy as np

from game.render.draw.canvas import Canvas, Pen
from game.render.draw.clip import Point
from game.render.ui import theme
from game.render.ui.theme import Colour

_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
_GAP = (math.nan, math.nan)
_DUSK: Colour = (12, 18, 36)
_WINGS = [(x, y) for x in (-0.86, -0.62, 0.62, 0.86) for y in (-0.36, 0.36)]
_WING = (0.095, 0.3)  # half its width and height
# The middle and the half sizes of each pressurised module.
_MODULES = (
    ((0, -0.27), (0.062, 0.16)),
    ((0, 0.25), (0.07, 0.15)),
    ((0, 0.48), (0.045, 0.08)),
    ((0, -0.46), (0.2, 0.052)),
)
_RADIATORS = [(x, 0.2) for x in (-0.38, -0.28, 0.28, 0.38)]
_STEPS = np.linspace(-0.96, 0.96, 33)
_TRUSS = np.vstack(
    [
        np.column_stack([_STEPS, 0.03 * (-1) ** np.arange(len(_STEPS))]),
        [_GAP, (-0.96, 0.03), (0.96, 0.03), _GAP, (-0.96, -0.03), (0.96, -0.03)],
    ]
)
_CELLS = np.array(
    [
        point
        for x, y in _WINGS
        for row in np.linspace(-_WING[1], _WING[1], 7)[1:-1]
        for point in ((x - _WING[0], y + row), (x + _WING[0], y + row), _GAP)
    ]
)
_MASTS = np.array([p for x, _ in _WINGS[::2] for p in ((x, -0.68), (x, 0.68), _GAP)])
_DETAILED_FROM = 70  # design units


def draw_station(canvas: Canvas, at: Point, size: float, colour: Colour, clock: float) -> None:
    """`size` is in pixels, from its middle to the end of its truss."""

    def box(middle: Point, half: Point, fill: Colour) -> None:
        canvas.polygon((_SQUARE * half + middle) * size + at, fill)

    width = max(0.005 * size / canvas.scale, 0.7)
    for x, y in _WINGS:
        box((x, y), _WING, theme.mix(theme.SOLAR_PANEL, _DUSK, 0.64 + 0.1 * x + 0.16 * y))
    for middle in _RADIATORS:
        box(middle, (0.036, 0.16), theme.mix(theme.HULL_SHADE, _DUSK, 0.6))
    if size > _DETAILED_FROM * canvas.scale:
        canvas.stroke(_CELLS * size + at, Pen(theme.SOLAR_PANEL, 0.7 * width, 0.55))
    canvas.stroke(_MASTS * size + at, Pen(theme.STANDARD.bronze, 1.4 * width, 0.6))
    canvas.stroke(_TRUSS * size + at, Pen(theme.mix(theme.HULL_SHADE, _DUSK, 0.4), width))
    for (x, y), (wide, tall) in _MODULES:
        box((x, y), (wide, tall), theme.mix(colour, _DUSK, 0.62))
        if tall > wide:
            box((x - 0.25 * wide, y), (0.6 * wide, tall), theme.mix(colour, _DUSK, 0.3))
        else:
            box((x, y - 0.25 * tall), (wide, 0.6 * tall), theme.mix(colour, _DUSK, 0.3))
    for radius, shade in ((0.125, 0.35), (0.1, 0.6), (0.07, 0.25), (0.052, 0.92)):
        canvas.disc(at, radius * size, theme.mix(colour, _DUSK, shade))
    blink, lamp = max(math.sin(4 * clock), 0.15), 0.03 * size + 4 * canvas.scale
    canvas.glow((at[0] - 0.98 * size, at[1]), lamp, theme.STANDARD.danger, 2 * blink)
    canvas.glow((at[0] + 0.98 * size, at[1]), lamp, theme.STANDARD.target, 2 * blink)
