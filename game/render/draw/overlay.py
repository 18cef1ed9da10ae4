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
from game.render.draw.pixels import F, Pixels, Scalar, U, channel, copy_run, mixed

_OPAQUE = U(0xFF000000)
_SHEER = 3  # a state of its own tiles: drawn on, but not all opaque
_NO_SPECKS = np.empty(0, np.intp), np.empty(0, np.uint32)


class Overlay:
    """Draw on `buffer`. `edition` is a new object each time that it is cleared."""

    def __init__(self, size: Size) -> None:
        # Mapped, so that the parts that stay transparent take no memory.
        memory = mmap.mmap(-1, 4 * size[0] * size[1], access=mmap.ACCESS_COPY)
        self._surface = pygame.image.frombuffer(memory, size, "BGRA")
        self.buffer, self._whole = Framebuffer(self._surface), self._surface.get_rect()
        self.buffer.tiles.fill(CLEAN)
        self.edition = object()
        self._transparent = np.zeros((len(self.buffer.tiles), size[0]), np.uint32)

    def clear(self) -> None:
        self.edition = object()
        self.buffer.expect(self.edition)
        restore(self.buffer.pixels, self.buffer.tiles, self._transparent, *_NO_SPECKS)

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
    due, edges = np.empty(across, np.uint32), np.empty(across + 1, np.uint32)
    copied = np.empty(across, np.uint8)
    for band in range(len(tiles)):
        ours, theirs = used[band], tiles[band]
        top, bottom = band * TILE_HEIGHT, min((band + 1) * TILE_HEIGHT, height)
        count = 0
        for tile in range(across):  # with no branch, which would often be guessed wrong
            due[U(count)] = tile
            count += (ours[tile] != CLEAN) & ((ours[tile] != COVERED) | (theirs[tile] != COVERED))
        if not count:
            continue
        copied[:] = CLEAN
        for tile in due[:count]:
            left = U(tile * TILE_WIDTH)
            width = min(TILE_WIDTH, columns - left)
            if ours[tile] == DIRTY:
                ours[tile] = COVERED if _is_opaque(over, top, bottom, left, width) else _SHEER
            if ours[tile] == COVERED:
                copied[tile], theirs[tile] = DIRTY, COVERED
                continue
            theirs[tile] = DIRTY
            for row in range(top, bottom):
                if width == TILE_WIDTH:  # A constant count lets it vectorise.
                    _blend_run(pixels[row], over[row], left, TILE_WIDTH)
                else:
                    _blend_run(pixels[row], over[row], left, width)
        count = dirty_runs(copied, columns, edges)
        for row in range(top, bottom):
            for run in range(0, count, 2):
                copy_run(pixels[row], over[row], edges[run], edges[run + 1])


@portable
def _is_opaque(over: Pixels, top: int, bottom: int, left: Scalar, width: int) -> bool:
    common = _OPAQUE
    for row in range(top, bottom):
        for pixel in over[row, left : left + width]:
            common = U(common & pixel)
    return bool(common == _OPAQUE)


@portable
def _blend_run(line: Pixels, over: Pixels, left: Scalar, width: int) -> None:
    for i in range(width):
        at = U(left + U(i))
        line[at] = mixed(line[at], over[at], channel(over[at], 24) * F(1.001 / 255))
