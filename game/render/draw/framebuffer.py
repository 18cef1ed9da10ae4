"""A surface that knows which of its tiles have been painted on.

Most of a flight's picture is bare sky, so the next frame need only paint the sky in those.
"""

import ctypes
import functools
from collections.abc import Iterable

import numpy as np
import pygame

from game.render.draw import clip
from game.render.draw.clip import Point
from game.render.draw.pixels import Pixels
from game.render.draw.tiles import (
    COVERED,
    DIRTY,
    TILE_HEIGHT,
    TILE_WIDTH,
    Runs,
    dirty_tiles,
    restore,
    spare_disc,
    uncovered_runs,
)
from game.sim.components import Colour

_MASKS = (0xFF0000, 0xFF00, 0xFF)


def blank(size: clip.Size, transparent: bool = False) -> pygame.Surface:
    """A surface that a Canvas can paint. A transparent one gets premultiplied alpha."""
    if transparent:
        return pygame.Surface(size, pygame.SRCALPHA, 32, (*_MASKS, 0xFF000000))
    return pygame.Surface(size, 0, 32, (*_MASKS, 0))


class Framebuffer:
    """Whoever paints on `pixels` marks `tiles`. Every tile is dirty at first."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.size = surface.size
        self.tiles = dirty_tiles(self.size)
        self._overlay: object = None
        self._surface, self._address = surface, surface._pixels_address

    @staticmethod
    def of(target: "Paintable") -> "Framebuffer":
        return target if isinstance(target, Framebuffer) else Framebuffer(target)

    def holds(self, surface: pygame.Surface) -> bool:
        """A window's surface stays the same object when it is given other memory."""
        mine = self._surface, self._address, self.size
        return (surface, surface._pixels_address, surface.size) == mine

    @property
    def surface(self) -> pygame.Surface:
        """To paint on by any means, so it makes every tile dirty."""
        self.mark_all()
        return self._surface

    @functools.cached_property
    def has_pixels(self) -> bool:
        """Whether it is 32-bit RGB, and not part of another surface."""
        return (
            self._surface.get_bytesize() == 4
            and tuple(self._surface.get_masks()[:3]) == _MASKS
            and self._surface.get_pitch() == 4 * self.size[0]
        )

    @functools.cached_property
    def pixels(self) -> Pixels:
        """Its memory. `surfarray` would lock it against blits while the array lives."""
        if not self.has_pixels:
            raise ValueError("A Canvas needs a whole 32-bit RGB surface, as `blank` makes.")
        width, height = self.size
        if not width * height:
            return np.empty((height, width), np.uint32)
        memory = (ctypes.c_uint32 * (width * height)).from_address(self._address)
        memory.owner = self._surface  # type: ignore[attr-defined]
        return np.ndarray((height, width), np.uint32, memoryview(memory))

    def blit(self, image: pygame.Surface, at: Point | pygame.Rect, blend: int = 0) -> None:
        if area := self._surface.blit(image, at, None, blend):
            self.mark(area)

    def show_on(self, other: "Framebuffer", at: pygame.Rect) -> None:
        """Unlike a blit of `surface`, it leaves its own tiles as they are."""
        other.blit(self._surface, at)

    def blits(self, images: Iterable[tuple[pygame.Surface, Point]], within: pygame.Rect) -> None:
        self._surface.fblits(images)
        self.mark(within)

    def circle(self, colour: Colour, centre: Point, radius: float, thickness: int) -> None:
        """Filled, if `thickness` is 0. It needs no kernel, so menus can use it at once."""
        pygame.draw.aacircle(self._surface, colour, centre, radius, thickness)
        self.mark_around(centre, radius + 3)

    def expect(self, overlay: object) -> None:
        """Say what this picture will have on top. Tiles that anything else covers become dirty."""
        if overlay is not self._overlay:
            self._overlay = overlay
            np.minimum(self.tiles, DIRTY, out=self.tiles)

    def restore(self, rows: Pixels, specks: Pixels) -> None:
        """Paint a background, as `tiles.restore` has it, wherever it has been spoilt."""
        restore(self.pixels, self.tiles, self.tiles.view(np.uint64), rows, specks)

    def spare_below(self, row: int) -> None:
        """Leave the background out there, for a painter that goes on to cover and mark it all."""
        self.tiles[max(row // TILE_HEIGHT + 1, 0) :] &= COVERED

    def spare_within(self, centre: Point, radius: float) -> None:
        """The same for a disc. It only saves time, so it never waits for its kernel."""
        if spare_disc.ready:
            spare_disc(self.tiles, float(centre[0]), float(centre[1]), float(radius))

    def uncovered(self) -> Runs:
        """For a painter of large areas, which can leave out what the overlay will hide."""
        return uncovered_runs(self.tiles.view(np.uint64), self.size[0])

    def mark_uncovered(self, top: float) -> None:
        """From that row down."""
        tiles = self.tiles[int(min(max(top, 0), self.size[1])) // TILE_HEIGHT :]
        tiles &= COVERED
        np.maximum(tiles, DIRTY, out=tiles)

    def mark_all(self) -> None:
        self.tiles.fill(DIRTY)

    def mark(self, area: pygame.Rect) -> None:
        left, top, width, height = area.clip((0, 0), self.size)
        self._mark(left, top, left + width, top + height)

    def mark_around(self, centre: Point, reach: float) -> None:
        left, right = clip.span(centre[0] - reach, centre[0] + reach, self.size[0])
        top, bottom = clip.span(centre[1] - reach, centre[1] + reach, self.size[1])
        self._mark(left, top, right, bottom)

    def _mark(self, left: int, top: int, right: int, bottom: int) -> None:
        rows = slice(top // TILE_HEIGHT, -(-bottom // TILE_HEIGHT))
        self.tiles[rows, left // TILE_WIDTH : -(-right // TILE_WIDTH)] = DIRTY


Paintable = pygame.Surface | Framebuffer
