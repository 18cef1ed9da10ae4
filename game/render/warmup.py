"""Compiles or loads the drawing kernels that the first lesson needs, so that no frame has to.

The others are in `bodies/warmup.py` and `ground/warmup.py`.
"""

import numpy as np

from game.orbit.vectors import ZERO
from game.render.bodies import culling
from game.render.bodies.globes import STUDIO_LIGHT, draw_globe
from game.render.draw import polylines
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.conics import ConicOutline
from game.render.draw.framebuffer import blank
from game.render.draw.overlay import Overlay
from game.render.draw.projection import Projection
from game.render.flight import trail
from game.render.flight.particles import Sparks
from game.render.ui.backdrop import draw_sky
from game.sim.components import Look


def warm_up() -> None:
    size, middle, white, origin = (32, 32), (16, 16), (255, 255, 255), np.zeros(3)
    canvas, projection = Canvas(blank(size)), Projection(size, 1.0)
    points, _ = ConicOutline.circle(9, np.eye(3)[:2]).trace(projection, origin, 0, 1)
    draw_sky(canvas)
    Overlay(size).lay_on(canvas.buffer)
    canvas.stroke(points, Pen(white))
    canvas.disc(middle, 2, white)
    canvas.glow(middle, 2, white)
    canvas.shell(middle, np.eye(2), 1, 2, white, 1)
    draw_globe(canvas, Look(atmosphere=white), middle, 4, STUDIO_LIGHT)
    _warm_up_flight(canvas, projection)


def _warm_up_flight(canvas: Canvas, projection: Projection) -> None:
    place, matrix, size = np.zeros(3), projection.matrix, projection.size
    points, positions, states = np.zeros((2, 2)), np.zeros((2, 3)), np.zeros((2, 6))
    polylines.refined(np.arange(2.0), states, place, matrix, size)
    polylines.shaded(positions, place, matrix, place, 1.0, (0.0, 1.0), points)
    stars = np.zeros(0, np.int64)
    culling.bodies_shown(states, stars, points, positions, projection.axes, size, 1.0, 1.0, 1.0)
    trail.lights(np.zeros((0, 4)), 0.0, ZERO, ZERO, matrix, 1.0)
    sparks = Sparks()
    sparks.emit(1, (0, 0), (0, 0), 1, 9, 1, (0, 0, 0))
    sparks.advance(0)
    sparks.draw(canvas, (0, 0), 1)
