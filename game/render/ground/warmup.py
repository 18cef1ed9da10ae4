"""Compiles or loads the kernels of the ground."""

import numpy as np

from game.render.draw.framebuffer import Framebuffer, blank
from game.render.ground import land_raster
from game.render.ground.land_raster import PROFILE, TILE
from game.render.ground.turning import turn_window


def warm_up() -> None:
    buffer, colours = Framebuffer(blank((16, 16))), np.zeros(3, np.uint32)
    pixels, uncovered = buffer.pixels, buffer.uncovered()
    bands, scratch = np.array([[0, 16, 0]], np.int64), np.zeros((3, TILE + 4), np.float32)
    tile, profile = np.zeros((TILE, TILE), np.float32), np.zeros((2, PROFILE), np.float32)
    land_raster.sky(pixels, uncovered, bands, 0, colours, np.ones(3, np.float32))
    land_raster.plain(pixels, uncovered, bands, tile, 8.0, 2.0, 0.0, 1.0, 9.0, colours, scratch)
    land_raster.hills(
        pixels, uncovered, profile, 0.0, 1.0, np.zeros(16), 1.0, colours, 1.0, scratch
    )
    turn_window(pixels.copy(), pixels, 1.0, (0, 0, 16, 16))
