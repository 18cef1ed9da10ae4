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
    restore,
)
from game.render.draw.pixels import F, Pixels, Scalar, U, channel, mixed

_OPAQUE = U(0xFF000000)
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
    """Of `used`, the dirty tiles are newly drawn, and those that have been laid are covered."""
    height, columns = pixels.shape
    due = np.empty(tiles.shape[1], np.uint32)
    for band in range(len(tiles)):
        ours, theirs, count = used[band], tiles[band], 0
        for tile in range(len(ours)):
            due[U(count)] = tile
            count += (ours[tile] == DIRTY) | (ours[tile] == COVERED) & (theirs[tile] != COVERED)
        for tile in due[:count]:
            left, opaque = U(tile * TILE_WIDTH), _OPAQUE
            for row in range(band * TILE_HEIGHT, min((band + 1) * TILE_HEIGHT, height)):
                if left + TILE_WIDTH <= columns:  # A constant count lets it vectorise.
                    opaque &= _blend_run(pixels[row], over[row], left, TILE_WIDTH)
                else:
                    opaque &= _blend_run(pixels[row], over[row], left, columns - left)
            ours[tile], theirs[tile] = COVERED, COVERED if opaque == _OPAQUE else DIRTY


@portable
def _blend_run(line: Pixels, over: Pixels, left: Scalar, count: Scalar) -> Scalar:
    """Returns the bits that all of those pixels of `over` have."""
    common = _OPAQUE
    for i in range(count):
        at = U(left + U(i))
        line[at] = mixed(line[at], over[at], channel(over[at], 24) * F(1.001 / 255))
        common = U(common & over[at])
    return common
