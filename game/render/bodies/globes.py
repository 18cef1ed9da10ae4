"""A planet or a star at a place on the screen, at any size."""

import numpy as np

from game.orbit.vectors import ZERO, Vector
from game.render.bodies import faces, shading
from game.render.bodies.magnified import magnify, paint_magnified
from game.render.bodies.shading import Lighting, paint_globe
from game.render.draw import clip
from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point
from game.render.draw.pixels import Pixels, levels
from game.render.ground.turning import LARGEST_TURNED
from game.render.ui import theme
from game.sim.components import Look

STUDIO_LIGHT: Vector = (-0.74, -0.42, 0.525)  # where a system has no star
_NIGHT = 0.075
_SPIKE = np.outer(np.linspace(-1, 1, 9), (1, 0))
_SPIKE_FADE = (1 - np.abs(_SPIKE[:, 0])) ** 2
_HEAD_ON: Vector = (0.0, 0.0, 1.0)
_MAGNIFIED_FROM = 560  # pixels of radius


def draw_globe(
    canvas: Canvas,
    look: Look,
    at: Point,
    radius: float,
    light: Vector,
    wait: bool = False,
    turn: float = 0.0,
) -> None:
    """`light` points at the sun, in view axes. With `wait`, the face is sharp at once.

    `turn` is the angle of its ground, anticlockwise on the screen.
    """
    x, y, radius = float(at[0]), float(at[1]), float(radius)
    air, ambient = levels(look.atmosphere) if look.atmosphere else ZERO, _NIGHT
    if look.kind == "star":
        _corona(canvas, look, at, radius)
        air, light, ambient = levels(look.color), _HEAD_ON, 0.8
    elif radius < 8 * canvas.scale:
        ambient = 0.4  # a speck that is half dark is hard to find
    if air != ZERO:
        height = min(0.42 * radius, 0.022 * radius + 20 * canvas.scale)
        canvas.paint(shading.halo, x, y, radius, height, light, air)
    if clip.shows(at, canvas.size, radius + 1):
        face = _face_for(look, radius, bool(turn), wait)
        magnified = radius > _MAGNIFIED_FROM and (wait or magnify.ready)
        paint = paint_magnified if magnified else paint_globe
        canvas.paint(paint, face, turn, (x, y), radius, Lighting(light, air, ambient))
    if look.rings and look.rings[0] < look.rings[1]:
        inner, outer = map(float, look.rings)
        ice = levels(look.ring_color or theme.mix(look.color, theme.CREAM, 0.4))
        canvas.paint(shading.rings, x, y, radius, inner, outer, light, ice)


def _face_for(look: Look, radius: float, turned: bool, wait: bool) -> Pixels:
    """The face that a globe of so many pixels is painted from."""
    detail = min(2 * radius, max(radius, 2 * _MAGNIFIED_FROM))
    return faces.face(look, min(detail, LARGEST_TURNED) if turned else detail, wait)


def reach(look: Look) -> float:
    """How far from its centre a body paints, in its own radii."""
    return max(9.0 if look.kind == "star" else 1.5, look.rings[1] if look.rings else 0.0)


def _corona(canvas: Canvas, look: Look, at: Point, radius: float) -> None:
    """A wide glare while the star is small, which shrinks to a rim as it fills the window."""
    scale = canvas.scale
    glare = min(9 * radius, 1.15 * radius + 230 * scale)
    if radius < max(canvas.size) / 3:
        fading = min(1.0, 4 * (1 - 3 * radius / max(canvas.size)))
        canvas.glow(at, glare, look.color, 1.25 * fading, focus=(glare / radius) ** 2 / 3)
    if radius < 60 * scale and clip.shows(at, canvas.size, glare):
        strength = 0.55 * (1 - radius / (60 * scale))
        pen = Pen(theme.mix(look.color, theme.CREAM, 0.5), 1.2, strength, halo=0.4)
        for facing in ((0.96, 0.28), (-0.28, 0.96)):
            canvas.stroke(placed(_SPIKE, at, facing, 0.8 * glare), pen, _SPIKE_FADE)
