"""A picture that lies over every frame, and is painted again only where something has spoilt it."""

import mmap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from game.jit import kernel, portable
from game.render.draw.clip import Size
from game.render.draw.framebuffer import Framebuffer
from game.render.draw.pixels import F, Pixels, Scalar, U, channel, copy_run, mixed
from game.render.draw.tiles import (
    CLEAN,
    COVERED,
    DIRTY,
    EDGED,
    TILE_HEIGHT,
    TILE_WIDTH,
    Tiles,
    Words,
    runs,
)

_SHEER = 8  # a state of its own tiles: some of the background shines through a pixel
_NO_SPECKS = np.empty((0, 3), np.uint32)


class Piece(NamedTuple):
    """An image, and how it is blitted."""

    image: pygame.Surface
    area: pygame.Rect
    blend: int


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
        self.buffer.restore(self._transparent, _NO_SPECKS)

    def erase_corners(self, area: pygame.Rect, side: int) -> None:
        """Make room for a box to be drawn again, which hides all of the old one but its corners."""
        for x in (area.left, area.right - side):
            for y in (area.top, area.bottom - side):
                self._surface.fill((0, 0, 0, 0), area.clip(x, y, side, side).clip(self._whole))

    def retouch(self, before: Sequence[Piece], after: Sequence[Piece]) -> None:
        """Turn one pile of images into another, painting only where they differ."""
        if len(before) == len(after):
            pairs = zip(before, after, strict=True)
            changed = [old.area.union(new.area) for old, new in pairs if old != new]
        else:
            first, *rest = (piece.area for piece in (*before, *after))
            changed = [first.unionall(rest)]
        areas = [piece.area for piece in after]
        for area in changed:
            self._surface.set_clip(area)
            self._surface.fill((0, 0, 0, 0))
            for at in area.collidelistall(areas):
                image, place, blend = after[at]
                self._surface.blit(image, place, None, blend)
            self.buffer.mark(area)
        self._surface.set_clip(None)

    def lay_on(self, under: Framebuffer) -> None:
        """`under` must have been told to `expect` this edition before its background was drawn."""
        own = self.buffer
        words = under.tiles.view(np.uint64), own.tiles.view(np.uint64)
        _blend(under.pixels, under.tiles, own.pixels, own.tiles, *words)


@kernel
def _blend(
    pixels: Pixels, tiles: Tiles, over: Pixels, used: Tiles, their_words: Words, our_words: Words
) -> None:
    """Of `used`, the dirty tiles are newly drawn. Each gets the state that `_cover` finds."""
    (height, columns), edges = pixels.shape, np.empty(tiles.shape[1] + 1, np.uint32)
    due = np.empty(our_words.shape[1], np.uint64)
    for band in range(len(tiles)):
        ours, theirs = used[band], tiles[band]
        top, bottom = band * TILE_HEIGHT, min((band + 1) * TILE_HEIGHT, height)
        for run in range(0, runs(our_words[band], DIRTY, columns, edges), 2):
            for left in range(edges[run], edges[run + 1], TILE_WIDTH):
                tile = left // TILE_WIDTH
                ours[tile] = _cover(over, top, bottom, U(left), min(TILE_WIDTH, columns - left))
                theirs[tile] &= DIRTY
        for word in range(len(due)):
            due[word] = our_words[band, word] & ~their_words[band, word]
        for cover in (COVERED, EDGED, _SHEER):
            for run in range(0, runs(due, cover, columns, edges), 2):
                begin, end = int(edges[run]), int(edges[run + 1])
                for row in range(top, bottom):
                    if cover == COVERED:
                        copy_run(pixels[row], over[row], begin, end)
                    else:
                        _blend_run(pixels[row], over[row], begin, end)
                for tile in range(begin // TILE_WIDTH, (end + TILE_WIDTH - 1) // TILE_WIDTH):
                    # To lay an edge twice does no harm, so it stays on bare background.
                    stays = cover == COVERED or (cover == EDGED and theirs[tile] == CLEAN)
                    theirs[tile] = cover if stays else DIRTY


@portable
def _cover(over: Pixels, top: int, bottom: int, left: Scalar, width: int) -> int:
    """Whether a tile's pixels are all opaque, or each opaque or clear, or neither."""
    common, partial = U(255), U(0)
    for row in range(top, bottom):
        for i in range(width):
            alpha = U(over[row, U(left + U(i))] >> U(24))
            common, partial = U(common & alpha), U(partial | U(alpha + U(1)) & U(254))
    return COVERED if common == 255 else _SHEER if partial else EDGED


@portable
def _blend_run(line: Pixels, over: Pixels, begin: Scalar, end: Scalar) -> None:
    for at in range(np.uint64(begin), np.uint64(end)):
        line[at] = mixed(line[at], over[at], channel(over[at], 24) * F(1.001 / 255))
