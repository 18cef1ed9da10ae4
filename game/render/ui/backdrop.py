"""The starfield and nebula behind every screen, made once for each window size."""

import functools
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.draw.canvas import Canvas
from game.render.draw.framebuffer import blank
from game.render.draw.pixels import Pixels
from game.render.draw.tiles import TILE_HEIGHT
from game.render.ui.theme import DESIGN_SIZE, STANDARD

_SEED = 11
_CLOUD_SIZE = (400, 225)
_FAINT_STARS = 620
_BRIGHT_STARS = 46
_STAR_TINTS = np.array([(255, 255, 255), (196, 214, 255), (255, 228, 200), (220, 228, 255)])


class _Sky(NamedTuple):
    """It has a quarter of the bytes of its picture, and so stays in the processor's cache."""

    nebula: Pixels  # one row for each row of tiles, as it changes by only a level or so in one
    starlight: Pixels  # a row for each pixel that a star lights: its y, x and colour


@functools.lru_cache(maxsize=2)
def backdrop(size: tuple[int, int]) -> pygame.Surface:
    """An opaque sky of `size` pixels. The surface is shared: do not change it."""
    canvas, sky = Canvas(blank(size)), _sky(size)
    for row in range(TILE_HEIGHT):
        lines = canvas.pixels[row::TILE_HEIGHT]
        lines[:] = sky.nebula[: len(lines)]
    y, x, colours = sky.starlight.T
    canvas.pixels[y, x] = colours
    return canvas.surface


def draw_sky(canvas: Canvas) -> None:
    """The backdrop, wherever the canvas has been painted since it was last drawn."""
    canvas.buffer.restore(*_sky(canvas.size))


@functools.lru_cache(maxsize=2)
def _sky(size: tuple[int, int]) -> _Sky:
    rows = blank((size[0], size[1] // TILE_HEIGHT + 1))
    pygame.transform.smoothscale(_nebula(), rows.size, rows)
    nebula, stars = Canvas(rows).pixels, Canvas(_stars(size)).pixels
    y, x = np.divmod(np.flatnonzero(stars), size[0])
    under, light = nebula[y // TILE_HEIGHT, x].view(np.uint8), stars[y, x].view(np.uint8)
    colours = (under + np.minimum(light, ~under)).view(np.uint32)
    return _Sky(nebula, np.column_stack([y, x, colours]).astype(np.uint32))


def _stars(size: tuple[int, int]) -> pygame.Surface:
    """On black."""
    sky, random = blank(size), np.random.default_rng(_SEED)
    unit = max(0.8, size[1] / DESIGN_SIZE[1])
    for count, spread, dimmest, brightest in (
        (_FAINT_STARS, 0.55, 0.08, 0.55),
        (_BRIGHT_STARS, 0.85, 0.5, 1.0),
    ):
        reach = int(3 * spread * unit) + 1
        offsets = np.arange(-reach, reach + 1) / (spread * unit)
        glow = np.exp(-(offsets[:, None] ** 2 + offsets[None, :] ** 2) / 2)[..., None]
        for x, y, light, tint in random.random((count, 4)):
            colour = _STAR_TINTS[int(tint * 4)] * (dimmest + (brightest - dimmest) * light**2)
            star = pygame.image.frombytes(
                (glow * colour).astype(np.uint8).tobytes(), glow.shape[:2], "RGB"
            )
            sky.blit(star, (x * size[0], y * size[1]), special_flags=pygame.BLEND_RGB_ADD)
    return sky


def dim_to_stars(surface: pygame.Surface, opacity: int) -> None:
    """Stars over the same stars dim only what was drawn on them."""
    sky = backdrop(surface.size)
    sky.set_alpha(opacity)
    surface.blit(sky, (0, 0))
    sky.set_alpha(None)


@functools.cache
def _nebula() -> pygame.Surface:
    """Two clouds, thick toward opposite corners and thin where the flight is drawn."""
    random = np.random.default_rng(_SEED)
    x = np.linspace(0, 1, _CLOUD_SIZE[0])[:, None]
    y = np.linspace(0, 1, _CLOUD_SIZE[1])[None, :]
    light = np.zeros((*_CLOUD_SIZE, 3)) + STANDARD.space
    for colour, (home_x, home_y) in (
        (STANDARD.nebula_cool, (0.0, 0.1)),
        (STANDARD.nebula_warm, (0.97, 0.95)),
    ):
        near = np.exp(-((x - home_x) ** 2 / 0.09 + (y - home_y) ** 2 / 0.3))
        density = np.clip(0.15 * _noise(random) + 0.42 * near + 0.08, 0, 1) ** 1.6
        light += density[..., None] * colour
    cloud = blank(_CLOUD_SIZE)
    pygame.surfarray.blit_array(cloud, (light + random.random(light.shape)).astype(np.uint8))
    return cloud


def _noise(random: np.random.Generator) -> NDArray[np.float64]:
    """Cloud-like noise of unit deviation: white noise with its high frequencies turned down."""
    across = np.fft.fftfreq(_CLOUD_SIZE[0])[:, None]
    down = np.fft.rfftfreq(_CLOUD_SIZE[1])[None, :]
    spectrum = np.fft.rfft2(random.normal(size=_CLOUD_SIZE)) / (across**2 + down**2 + 1.5e-4)
    field = np.fft.irfft2(spectrum, _CLOUD_SIZE)
    noise: NDArray[np.float64] = (field - field.mean()) / field.std()
    return noise
