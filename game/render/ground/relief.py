"""What a kind of world looks like from its ground: its colours, its plain and its hills."""

import functools
from dataclasses import dataclass

import numpy as np

from game.orbit.vectors import Array
from game.render.ground.land_raster import PROFILE, TILE, Floats
from game.render.ui import theme
from game.render.ui.theme import Colour
from game.sim.components import Look

_WHITE: Colour = (236, 244, 252)
_NIGHT_BLUE: Colour = (8, 12, 30)
# By kind: how many craters, how tall the hills are, and how sharp their crests.
_CRATERS = {"rocky": 150, "comet": 90, "desert": 22, "icy": 35}
_HILL_HEIGHT = {"desert": 0.8, "icy": 0.9, "comet": 1.2, "gas": 0.5, "star": 0.3}
_SHARPNESS = {"rocky": 0.6, "earthlike": 0.9, "icy": 1.0, "comet": 1.0, "desert": 0.7}


@dataclass(frozen=True, slots=True)
class Relief:
    """`tile` and `profile` repeat, and are as `land_raster` takes them."""

    shade: Colour
    light: Colour
    tile: Floats
    profile: Floats


@functools.lru_cache(maxsize=2)
def relief_of(look: Look) -> Relief:
    random = np.random.default_rng(look.seed % 2**32)
    soil = (look.accent or theme.LAND) if look.kind == "earthlike" else look.color
    light = theme.mix(soil, theme.CREAM, 0.3)
    if look.kind == "icy":
        light = theme.mix(soil, _WHITE, 0.6)
    shade = theme.mix(soil, _NIGHT_BLUE, 0.55 if look.kind in ("icy", "earthlike") else 0.78)
    return Relief(shade, light, _tile(look.kind, random), _profile(look.kind, random))


def _noise(random: np.random.Generator, size: int, longest: float, shortest: float) -> Floats:
    """A repeating square of unit deviation, with waves between two lengths in texels."""
    waves = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)[None, :])
    strength = np.exp(-((waves * shortest) ** 2)) / (waves**2 + longest**-2)
    spectrum = np.exp(2j * np.pi * random.random(waves.shape).astype(np.float32))
    spectrum *= strength
    field = np.fft.irfft2(spectrum, (size, size))
    noise: Floats = (field - field.mean()) / field.std()
    return noise


def _tile(kind: str, random: np.random.Generator) -> Floats:
    """Brightness about zero: ground lit from the left, with patches of lighter and darker soil."""
    heights, soil = 1.3 * _noise(random, TILE, 50, 2.5), _noise(random, TILE, 90, 6)
    if kind == "desert":
        across = np.arange(TILE, dtype=np.float32) * (2 * np.pi / TILE)
        dunes = np.sin(9 * across[None, :] + 5 * across[:, None] + 1.3 * soil)
        heights = 0.6 * heights + 4.5 * (1 - np.sqrt(dunes**2 + 0.02))
    for _ in range(_CRATERS.get(kind, 0)):
        radius = 3 + 30 * random.random() ** 5
        offsets = np.arange(-int(2 * radius), int(2 * radius) + 1)
        out = np.hypot(offsets[:, None], offsets[None, :]) / radius
        bowl = np.where(out < 1, out**2 - 0.72, 0.28 * np.maximum(2 - out, 0) ** 4)
        rows, columns = ((offsets + random.integers(TILE)) % TILE for _ in range(2))
        heights[np.ix_(rows, columns)] += 0.75 * radius * bowl
    slopes = 0.8 * (np.roll(heights, -1, 1) - heights) + 0.5 * (np.roll(heights, -1, 0) - heights)
    tile = 0.3 * np.tanh(slopes) + 0.045 * soil
    if kind == "icy":
        tile -= 0.3 * np.exp(-((soil / 0.07) ** 2))
    if kind in ("earthlike", "gas", "star"):
        tile = 0.6 * tile + 0.07 * np.tanh(4 * soil)
    return np.asarray(tile, np.float32)


def _profile(kind: str, random: np.random.Generator) -> Floats:
    """Octaves of random heights, joined by lines for crags and by curves for downs."""
    along, sharp = np.arange(PROFILE) / PROFILE, _SHARPNESS.get(kind, 0.0)

    def octave(knots: int) -> Array:
        heights, (between, index) = random.uniform(-1, 1, knots), np.modf(along * knots)
        between += (1 - sharp) * (between**2 * (3 - 2 * between) - between)
        index = index.astype(int)
        line: Array = heights[index] + (heights[(index + 1) % knots] - heights[index]) * between
        return line

    broad = octave(13) + 0.6 * octave(31) + 0.3 * octave(71)
    heights = broad + 0.12 * octave(163) + sharp * (0.055 * octave(389) + 0.025 * octave(907))
    heights = 0.1 + 0.9 * ((heights - heights.min()) / np.ptp(heights)) ** 1.3
    if kind == "desert":
        heights = 0.35 * heights + 0.65 * np.minimum(heights, 0.55) / 0.55 * 0.7  # mesas
    # The sun is on the left: it lights a slope deeper the longer that slope has been climbing.
    climb = sum(np.maximum(heights - np.roll(heights, lag), 0) for lag in (12, 30, 60))
    climb = climb * np.clip(40 * (np.roll(heights, -14) - np.roll(heights, 6)) + 0.9, 0, 1)
    sunlit = 0.012 + 1.1 * climb * (1 + 0.25 * octave(601))
    return np.array(np.array([heights, sunlit]) * _HILL_HEIGHT.get(kind, 1.0), np.float32)
