"""Small things drawn as shapes: the ship, its plume, ghosts, stations, pickups and tails."""

import math

import numpy as np

from game.render.draw import clip
from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point
from game.render.ui import theme
from game.sim.components import Colour

_OUTLINE = np.array([(1, 0), (-0.8, 0.62), (-0.45, 0), (-0.8, -0.62), (1, 0)])
_WING = np.array([(1, 0), (-0.8, 0.62), (-0.45, 0)])
_MIRROR = np.array([1, -1])
_WINGS = (_WING, _WING * _MIRROR)
_NOZZLE = -0.5
# What shows once the ship is large enough, from back to front. Each is drawn on both sides.
_DETAILS = (
    ([(-0.42, -0.01), (-0.42, 0.08), (-0.62, 0.13), (-0.62, -0.01)], theme.NOZZLE),
    ([(-0.36, 0.468), (-0.8, 0.62), (-0.72, 0.48), (-0.4, 0.39)], theme.FLAME),
    ([(0.98, 0), (0.4, 0.13), (-0.46, 0.15), (-0.5, 0.0)], theme.HULL_SPINE),
    ([(0.62, -0.004), (0.38, 0.075), (0.14, 0.065), (0.08, -0.004)], theme.CANOPY),
)
_DETAILED_FROM = 20  # design units
_FLAME = np.array(
    [(0, 0.7), (-0.22, 1), (-0.6, 0.6), (-1, 0), (-0.6, -0.6), (-0.22, -1), (0, -0.7)]
)
# The lights of a plume: how far along it each is, its radius in the ship's size, and its colour.
_PLUME = [
    (step, 1.35 - 0.75 * step, [(0.62 - 0.42 * step) * part for part in theme.FLAME])
    for step in np.linspace(0, 1, 7).tolist()
]
# The lights of a comet's tail, as rows for `Canvas.glows` in the comet's radii.
_TAIL = np.array(
    [
        (13 * step, 0, 2.6 + 1.6 * step, *(0.3 * (1.05 - step) ** 2 * np.array(theme.COMET_TAIL)))
        for step in np.linspace(0, 1, 14)
    ]
)
_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def draw_ship(
    canvas: Canvas, at: Point, facing: Point, size: float, hull: Colour = theme.HULL
) -> None:
    """`size` is in pixels, from its middle to its nose."""
    if not clip.shows(at, canvas.size, 2 * size):
        return
    canvas.stroke(placed(_OUTLINE, at, facing, size), Pen(theme.SHADOW, 2.6, 0.7))
    for wing, colour in zip(_WINGS, (theme.mix(hull, theme.NOZZLE, 0.42), hull), strict=True):
        canvas.polygon(placed(wing, at, facing, size), colour)
    if size > _DETAILED_FROM * canvas.scale:
        for shape, colour in _DETAILS:
            for side in (1, _MIRROR):
                canvas.polygon(placed(np.array(shape) * side, at, facing, size), colour)


def draw_plume(
    canvas: Canvas, at: Point, facing: Point, size: float, throttle: float, flicker: float
) -> None:
    """`throttle` runs from 0 to 1 and `flicker` from -1 to 1."""
    if throttle <= 0 or not clip.shows(at, canvas.size, 6 * size):
        return
    power = 0.35 + 0.65 * math.sqrt(throttle)
    length = power * (3.0 + 0.35 * flicker)
    dx, dy = facing[0] * size, facing[1] * size
    x, y = at[0] + _NOZZLE * dx, at[1] + _NOZZLE * dy
    canvas.glows(
        [
            (x - dx * (back := 0.15 + length * step), y - dy * back, size * power * radius, *light)
            for step, radius, light in _PLUME
        ]
    )
    for reach, girth, opacity in ((0.72, 0.2, 0.4), (0.46, 0.12, 0.95)):
        flame = _FLAME * (length * reach, girth * power)
        canvas.polygon(placed(flame, (x, y), facing, size), theme.FLAME_CORE, opacity)


def nozzle(facing: Point, size: float) -> Point:
    """Where the exhaust leaves, from the ship's middle."""
    return facing[0] * size * _NOZZLE, facing[1] * size * _NOZZLE


def draw_ghost(canvas: Canvas, at: Point, facing: Point, size: float, colour: Colour) -> None:
    canvas.stroke(placed(_OUTLINE, at, facing, size), Pen(colour, 1.6, halo=0.15))


def draw_station(canvas: Canvas, at: Point, size: float, colour: Colour) -> None:
    """A truss with four solar wings, all within `size` pixels."""
    facing = (math.cos(0.5), -math.sin(0.5))
    parts = [((0.0, 0), (0.85, 0.06), theme.HULL_SHADE), ((0.0, 0), (0.15, 0.36), colour)]
    parts += [((x, 0), (0.115, 0.5), theme.SOLAR_PANEL) for x in (-0.75, -0.44, 0.44, 0.75)]
    for middle, half, shade in parts:
        canvas.polygon(placed(_SQUARE * half + middle, at, facing, size), shade)


def draw_fuel(canvas: Canvas, at: Point, size: float, colour: Colour) -> None:
    """A canister with a plus on it."""
    canvas.glow(at, 3 * size, colour, 0.5)
    canister = [(0.75, -0.7), (0.75, 0.7), (0.4, 1), (-0.4, 1), (-0.75, 0.7), (-0.75, -0.7)]
    canvas.polygon(placed([*canister, (-0.4, -1), (0.4, -1)], at, (1, 0), size), colour)
    for half in ((0.48, 0.14), (0.14, 0.48)):
        canvas.polygon(placed(_SQUARE * half, at, (1, 0), size), theme.SHADOW)


def draw_gate(canvas: Canvas, at: Point, size: float, colour: Colour, turn: float) -> None:
    """The four lamps of a ring to fly through, `size` pixels from its middle."""
    for quarter in range(4):
        angle = turn + quarter * math.pi / 2
        facing = (math.cos(angle), math.sin(angle))
        lamp = (at[0] + facing[0] * size, at[1] + facing[1] * size)
        canvas.polygon(
            placed([(-0.7, 0), (1, 0.8), (1, -0.8)], lamp, facing, 4 * canvas.scale), colour
        )


def draw_tail(canvas: Canvas, at: Point, radius: float, away: Point) -> None:
    """A comet's tail, blown along `away` from its star."""
    if radius < 40 * canvas.scale:
        spots = _TAIL * (radius, radius, radius, 1, 1, 1)
        spots[:, :2] = placed(spots[:, :2], at, away, 1)
        canvas.glows(spots, focus=1)
