"""Compiles or loads the kernels of orbits, rings, belts and large globes."""

import numpy as np

from game.render.bodies import culling
from game.render.bodies.belts import draw_belt
from game.render.bodies.globes import STUDIO_LIGHT, draw_globe
from game.render.bodies.magnified import magnify
from game.render.bodies.orbits import trace_orbits
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.framebuffer import blank
from game.render.draw.projection import Projection
from game.render.draw.tiles import spare_disc
from game.sim.components import Belt, Look


def warm_up() -> None:
    canvas = Canvas(blank((32, 32)))
    canvas.curve(np.zeros((1, 2)), Pen((0, 0, 0)), np.zeros(1))
    spare_disc(canvas.buffer.tiles, 0.0, 0.0, 0.0)
    draw_globe(canvas, Look(rings=(1.5, 2)), (16, 16), 4, STUDIO_LIGHT)
    canvas.paint(magnify, canvas.buffer.uncovered(), canvas.pixels, (0, 0), (0.0, 0.0), 0.0)
    draw_belt(canvas, Projection(canvas.size, 1.0), Belt(0, 99, 9, 14), np.zeros(3), 1.0, 0.0)
    rows, line, numbers = np.zeros((0, 2)), np.zeros(3), np.zeros(0, np.int64)
    culling.orbits_shown(rows, rows, line, canvas.size, 1.0, 1.0)
    trace_orbits(rows, numbers, rows, rows, canvas.size, rows, line, numbers)
