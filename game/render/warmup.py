"""Compiles or loads every drawing kernel, so that no frame has to."""

import numpy as np

from game.render.bodies.belts import draw_belt
from game.render.bodies.globes import STUDIO_LIGHT, draw_globe
from game.render.draw.canvas import Canvas, Pen, blank
from game.render.draw.conics import ConicOutline
from game.render.draw.projection import Projection
from game.render.ground import warmup as ground
from game.sim.components import Belt, Look


def warm_up() -> None:
    size, middle, white, origin = (32, 32), (16, 16), (255, 255, 255), np.zeros(3)
    canvas, projection = Canvas(blank(size)), Projection(size, 1.0)
    points, _ = ConicOutline.circle(9, np.eye(3)[:2]).trace(projection, origin, 0, 1)
    canvas.stroke(points, Pen(white))
    canvas.disc(middle, 2, white)
    canvas.glow(middle, 2, white)
    canvas.shell(middle, np.eye(2), 1, 2, white, 1)
    draw_globe(canvas, Look(atmosphere=white, rings=(1.5, 2)), middle, 4, STUDIO_LIGHT)
    draw_belt(canvas, projection, Belt(0, 99, 9, 14), origin, 1.0, 0.0)
    ground.warm_up()
