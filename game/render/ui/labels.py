"""Labels that never overlap each other, the HUD, a marker or the edge of the window.

They are asked for while the picture is drawn and placed at the end, the most important first.
One that finds no room is left out.
"""

import functools
import math
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pygame

from game.render.draw import clip, text
from game.render.draw.canvas import Canvas
from game.render.draw.clip import Point
from game.render.ui.theme import STANDARD, Colour, Style

_SIDES = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)]
# For each side, the shares of a label's width and height that lie before its anchor.
_BEFORE = [[0.5 if abs(part) < 0.1 else float(part < 0) for part in side] for side in _SIDES]
_GAPS = (5, 24)  # design units from what is labelled: near if there is room, else further
_LOYALTY = 0.7  # how much better another side must be before a label leaves the one it had
_MOST = 48
_SHADE_OPACITY = 205


class Line(NamedTuple):
    text: str
    style: Style
    colour: Colour


class Label(NamedTuple):
    """Lines beside the disc of `radius` pixels at `at`, on the side `toward` if there is room.

    `key` names it from frame to frame. A lower `rank` is placed sooner.
    """

    key: Hashable
    at: Point
    radius: float
    lines: Sequence[Line]
    toward: Point = (1.0, 0.0)
    rank: float = 5


class Labels:
    def __init__(self) -> None:
        self.placed: dict[Hashable, pygame.Rect] = {}
        self._sides: dict[Hashable, int] = {}
        self._wanted: list[Label] = []
        self._taken: list[pygame.Rect] = []
        self._discs: list[tuple[Point, float]] = []
        self._squares: list[pygame.FRect] = []  # round the discs

    def begin(self, taken: Iterable[pygame.Rect]) -> None:
        """Start a frame in which these areas are not free."""
        self._wanted, self._taken, self._discs, self._squares = [], list(taken), [], []

    def add(self, label: Label) -> None:
        self._wanted.append(label)

    def keep_clear(self, centre: Point, radius: float) -> None:
        """Put no label over this disc."""
        self._discs.append((centre, radius))
        self._squares.append(pygame.FRect(centre, (0, 0)).inflate(2 * radius, 2 * radius))

    def covers(self, at: Point) -> bool:
        """Whether a point on the screen is in an area that is not free."""
        return pygame.Rect(at, (1, 1)).collidelist(self._taken) >= 0

    def draw(self, canvas: Canvas) -> None:
        scale = canvas.scale
        sides, self._sides, self.placed = self._sides, {}, {}
        screen = pygame.Rect((0, 0), canvas.size).inflate(-8 * scale, -8 * scale)
        wanted = [
            label
            for label in self._wanted
            if clip.shows(label.at, canvas.size) and not self.covers(label.at)
        ]
        for label in sorted(wanted, key=lambda label: label.rank)[:_MOST]:
            size = _size_of(lines := tuple(label.lines), scale)
            if found := self._room(label, size, screen, scale, sides.get(label.key)):
                side, area = found
                self._sides[label.key], self.placed[label.key] = side, area
                self._taken.append(area.inflate(6 * scale, 2 * scale))
                shaded = area.inflate(8 * scale, 4 * scale)
                images: list[tuple[pygame.Surface, Point]] = [(shade(size, scale), shaded.topleft)]
                y = area.y
                for line in lines:
                    image = text.render(*line, scale)
                    images.append((image, (area.x + _BEFORE[side][0] * (area.w - image.width), y)))
                    y += image.height
                canvas.buffer.blits(images, shaded)

    def _room(
        self, label: Label, size: clip.Size, screen: pygame.Rect, scale: float, had: int | None
    ) -> tuple[int, pygame.Rect] | None:
        if label.radius > max(screen.size):
            return None
        (at_x, at_y), (toward_x, toward_y) = label.at, label.toward
        order = _sides_by_merit(round(32 * toward_x), round(32 * toward_y), had)
        for gap in _GAPS:
            reach = label.radius + gap * scale
            for side in order:
                (x, y), (across, down) = _SIDES[side], _BEFORE[side]
                left, top = at_x + x * reach - across * size[0], at_y + y * reach - down * size[1]
                area = pygame.Rect((round(left), round(top)), size)
                if screen.contains(area) and self._is_free(area):
                    return side, area
        return None

    def _is_free(self, area: pygame.Rect) -> bool:
        if area.collidelist(self._taken) >= 0:
            return False
        for near in pygame.FRect(area).collidelistall(self._squares):
            (x, y), radius = self._discs[near]
            across = max(area.left - x, 0, x - area.right)
            down = max(area.top - y, 0, y - area.bottom)
            if math.hypot(across, down) < radius:
                return False
        return True


@functools.lru_cache(maxsize=128)
def _size_of(lines: tuple[Line, ...], scale: float) -> clip.Size:
    images = [text.render(*line, scale) for line in lines]
    return max(image.width for image in images), sum(image.height for image in images)


@functools.lru_cache(maxsize=256)
def _sides_by_merit(toward_x: int, toward_y: int, had: int | None) -> list[int]:
    """The direction is in 32nds."""
    merits = [(x * toward_x + y * toward_y) / 32 for x, y in _SIDES]
    if had is not None:
        merits[had] += _LOYALTY
    return sorted(range(len(_SIDES)), key=merits.__getitem__, reverse=True)


@functools.lru_cache(maxsize=64)
def shade(size: clip.Size, scale: float) -> pygame.Surface:
    """A soft dark patch, so that a label can be read over a line or a planet."""
    patch = pygame.Surface(
        pygame.Rect((0, 0), size).inflate(8 * scale, 4 * scale).size, pygame.SRCALPHA
    )
    patch.fill(STANDARD.space)
    across, down = (
        np.minimum(np.minimum(np.arange(count), np.arange(count)[::-1]) / (4 * scale), 1)
        for count in patch.size
    )
    pygame.surfarray.pixels_alpha(patch)[:] = _SHADE_OPACITY * np.outer(across, down)
    return patch
