"""The images that widgets are made of. They are shared, so do not change one. Sizes are pixels."""

import functools

import numpy as np
import pygame

from game.render.ui.theme import Colour


@functools.lru_cache(maxsize=2)
def edge_shade(size: tuple[int, int], colour: Colour, low: bool) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(colour)
    depth = np.minimum(np.linspace(2.6, 0, size[1]), 1)[:: -1 if low else 1]
    pygame.surfarray.pixels_alpha(surface)[:] = 200 * depth * depth * (3 - 2 * depth)
    return surface


@functools.lru_cache(maxsize=72)
def rounded_box(
    size: tuple[int, int],
    rounding: float,
    fill: Colour,
    opacity: int,
    border: Colour | None,
    scale: float,
) -> pygame.Surface:
    """Only the corners are computed; the rest is filled, so a new size is cheap."""
    radius, edge = min(round(rounding * scale), min(size) // 2), max(1, round(scale))
    image = pygame.Surface(size, pygame.SRCALPHA)
    if border:
        image.fill(border)
    image.fill((*fill, opacity), image.get_rect().inflate(-2 * edge, -2 * edge) if border else None)
    corner = _corner(radius, fill, opacity, border, edge)
    for right in (False, True):
        for low in (False, True):
            area = ((size[0] - radius) * right, (size[1] - radius) * low, radius, radius)
            image.fill((0, 0, 0, 0), area)
            image.blit(pygame.transform.flip(corner, right, low), area, None, pygame.BLEND_RGBA_MAX)
    return image


@functools.lru_cache(maxsize=128)
def _corner(
    radius: int, fill: Colour, opacity: int, border: Colour | None, edge: int
) -> pygame.Surface:
    """The top left corner, shaded by each pixel's depth inside the arc."""
    offsets = radius - 0.5 - np.arange(radius)
    depth = radius + 0.5 - np.hypot(offsets[:, None], offsets[None, :])[..., None]
    inside = np.array((*fill, opacity))
    outside = np.array((*border, 255)) if border else inside
    shade = outside + (inside - outside) * np.clip(depth - edge, 0, 1)
    shade[..., 3:] *= np.clip(depth, 0, 1)
    if not radius:
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    return pygame.image.frombytes(shade.round().astype(np.uint8).tobytes(), (radius,) * 2, "RGBA")


@functools.lru_cache(maxsize=64)
def medal_disc(diameter: int, colour: Colour, pip: Colour, rank: int) -> pygame.Surface:
    half = diameter * 2  # Drawn four times too large, then shrunk.
    image = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    image.fill((*colour, 0))
    pygame.draw.circle(image, colour, (half, half), half)
    for index in range(rank):
        offset = pygame.Vector2(0, -0.4 * half * (rank > 1)).rotate(360 * index / rank)
        pygame.draw.circle(image, pip, offset + pygame.Vector2(half), 0.15 * half)
    return pygame.transform.smoothscale(image, (diameter, diameter))


@functools.lru_cache(maxsize=16)
def ring(diameter: int, colour: Colour, thickness: float) -> pygame.Surface:
    offsets = np.arange(diameter) - (diameter - 1) / 2
    depth = diameter / 2 - np.hypot(offsets[:, None], offsets[None, :])
    image = pygame.Surface((diameter, diameter), pygame.SRCALPHA)
    image.fill(colour)
    cover = np.minimum(depth, thickness - depth) + 0.5
    pygame.surfarray.pixels_alpha(image)[:] = 255 * np.clip(cover, 0, 1)
    return image
