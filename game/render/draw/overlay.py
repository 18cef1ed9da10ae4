"""A picture that lies over every frame, and is painted again only where something has spoilt it."""

import mmap

import numpy as np
import pygame

from game.jit import kernel, portable
from game.render.draw.clip import Size
from game.render.draw.framebuffer import (
    CLEAN,
    COVERED,
    DIRTY,
    TILE_HEIGHT,
    TILE_WIDTH,
    Framebuffer,
    Tiles,
    dirty_runs,
    restore,
)
from game.render.draw.pixels import F, Pixels, U, channel, copy_run, mixed

_OPAQUE = U(0xFF000000)
_SHEER = 3  # a state of its own tiles: drawn on, but not all opaque
_NO_SPECKS = np.empty(0, np.intp), np.empty(0, np.uint32)


class Overlay:
    """Draw on `buffer`. `edition` is a new object each time that it is cleared."""

    def __init__(self, size: Size) -> None:
        # Mapped, so that the parts that stay transparent take no memory.
        memory = mmap.mmap(-1, 4 * size[0] * size[1])
        self._surface = pygame.image.frombuffer(memory, size, "BGRA")
        self.buffer, self._whole = Framebuffer(self._surface), self._surface.get_rect()
        self.buffer.tiles.fill(CLEAN)
        self.edition = object()
        self._transparent = np.zeros((len(self.buffer.tiles), size[0]), np.uint32)

    def clear(self) -> None:
        self.buffer.expect(edition := object())
        restore(self.buffer.pixels, self.buffer.tiles, self._transparent, *_NO_SPECKS)
        self.edition = edition

    def erase_corners(self, area: pygame.Rect, side: int) -> None:
        """Make room for a box to be drawn again, which hides all of the old one but its corners."""
        for x in (area.left, area.right - side):
            for y in (area.top, area.bottom - side):
                self._surface.fill((0, 0, 0, 0), area.clip(x, y, side, side).clip(self._whole))

    def lay_on(self, under: Framebuffer) -> None:
        """`under` must have been told to `expect` this edition before its background was drawn."""
        _blend(under.pixels, under.tiles, self.buffer.pixels, self.buffer.tiles)


@kernel
def _blend(pixels: Pixels, tiles: Tiles, over: Pixels, used: Tiles) -> None:
    """Of `used`, the dirty tiles are newly drawn. They become covered, or sheer."""
    (height, columns), across = pixels.shape, tiles.shape[1]
    copied, edges = np.empty(across, np.uint8), np.empty(across + 1, np.uint32)
    for band in range(len(tiles)):
        ours, theirs = used[band], tiles[band]
        top, bottom = band * TILE_HEIGHT, min((band + 1) * TILE_HEIGHT, height)
        copied[:] = CLEAN
        for tile in range(across):
            if ours[tile] == CLEAN or ours[tile] == theirs[tile] == COVERED:
                continue
            left, right = tile * TILE_WIDTH, min((tile + 1) * TILE_WIDTH, columns)
            if ours[tile] == DIRTY:
                ours[tile] = COVERED if _is_opaque(over, top, bottom, left, right) else _SHEER
            if ours[tile] == COVERED:
                copied[tile], theirs[tile] = DIRTY, COVERED
            else:
                theirs[tile] = DIRTY
                for row in range(top, bottom):
                    _blend_run(pixels[row], over[row], left, right)
        count = dirty_runs(copied, columns, edges)
        for row in range(top, bottom):
            for run in range(0, count, 2):
                copy_run(pixels[row], over[row], edges[run], edges[run + 1])


@portable
def _is_opaque(over: Pixels, top: int, bottom: int, left: int, right: int) -> bool:
    common = _OPAQUE
    for row in range(top, bottom):
        line = over[row]
        for i in range(np.uint64(left), np.uint64(right)):
            common = U(common & line[i])
    return bool(common == _OPAQUE)


@portable
def _blend_run(line: Pixels, over: Pixels, left: int, right: int) -> None:
    for i in range(np.uint64(left), np.uint64(right)):
        line[i] = mixed(line[i], over[i], channel(over[i], 24) * F(1.001 / 255))
