"""The scenery behind a landing, at any zoom. Only its ground line is where the physics says.

The plain runs back from that line in perspective to ranges of hills, each further than the last.
"""

import functools
import math

import numpy as np

from game.orbit.vectors import Array, norm, sub
from game.render.bodies import globes
from game.render.bodies.system_map import SystemMap
from game.render.draw.clip import Point
from game.render.draw.pixels import Pixels, packed
from game.render.draw.tiles import Runs
from game.render.ground import land_raster
from game.render.ground.land_raster import PROFILE, TILE, Bands
from game.render.ground.relief import relief_of
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.backdrop import draw_sky
from game.render.ui.theme import Colour
from game.sim.components import Entity

# Of the picture's height.
_FOCAL_LENGTH = 0.55
_RISE = (0.1, 0.035)  # from the ground line to the horizon: from low down, and from orbit
_NEAREST_RANGE = 1 / 2500  # of the body's radius
_RANGE_STEP = 3.2
_RANGE_ANGLES = (0.075, 0.16, 0.27, 0.36, 0.17, 0.085, 0.05, 0.04, 0.04)  # height over distance
_RANGES_SHOWN = 4
_RANGE_LENGTH = 8  # times its distance, after which it repeats
_SUN = (0.31, 0.24)  # of the picture
_PARENT = (0.72, 0.27)
_PALE_AIR: Colour = (170, 196, 230)


class Landscape:
    def __init__(self, system: SystemMap, body: Entity) -> None:
        self._system, self.body, look = system, body, system.looks[body]
        self.relief, self._radius = relief_of(look), system.rails.radius(body)
        air = system.rails.air(body)
        self._air = look.atmosphere or (_PALE_AIR if air else None)
        # The height over which the sky fades. It stays lit far above most of the air's mass.
        self._sky_height = air.height / 6 if air else self._radius / 350

    def draw(self, stage: Stage, foot: Point, along: float, height: float) -> None:
        """`foot` is the pixel beneath a ship that is `along` the ground and at `height` above."""
        (width, rows), zoom, canvas = stage.size, stage.zoom, stage.canvas
        aloft = min(math.sqrt(rows / zoom / self._radius / 0.2), 1.0)
        rise = rows * (_RISE[0] + (_RISE[1] - _RISE[0]) * aloft)
        horizon, focal = min(max(foot[1] - rise, -rows), 2.0 * rows), _FOCAL_LENGTH * rows
        drops = np.minimum((np.arange(width) - foot[0]) ** 2 / (2 * self._radius * zoom), rows)
        bands, along = _bands(drops), along + (width / 2 - foot[0]) / zoom
        target = canvas.buffer.pixels, canvas.buffer.uncovered()
        haze = self._draw_sky(stage, target[1], bands, horizon, height)
        top = 0.0 if self._air else horizon - 2  # of what is painted over the stars
        scratch = np.empty((3, max(width, TILE) + 4), np.float32)
        colours = _packed(self.relief.shade, self.relief.light, haze)
        land_raster.plain(
            *(*target, bands, self.relief.tile, horizon, rise, along, zoom, focal),
            *(colours, scratch),
        )
        camera = focal / zoom  # its distance from the ship
        first = math.log(camera / (_NEAREST_RANGE * self._radius), _RANGE_STEP)
        first = max(first, -1.0)
        for number, angle in reversed(list(enumerate(_RANGE_ANGLES))):
            place = number - first
            if (opacity := min(2 * place, 2 * (_RANGES_SHOWN + 0.5 - place), 1.0)) <= 0:
                continue
            distance = _NEAREST_RANGE * self._radius * _RANGE_STEP**number
            scale = focal / (camera + distance)
            step = PROFILE / (_RANGE_LENGTH * distance * scale)
            start = (along * scale - width / 2) * step + 1500 * number
            feet, tallest = horizon + rise * scale / zoom + drops, angle * distance * scale
            top = min(top, horizon + rise * scale / zoom - tallest - 2)
            farness, airy = round(place / _RANGES_SHOWN, 2), self._air is not None
            colours = _hill_colours(self.relief.shade, self.relief.light, haze, airy, farness)
            land_raster.hills(
                *(*target, self.relief.profile, start, step, feet, tallest),
                *(colours, opacity, scratch),
            )
        canvas.buffer.mark_uncovered(top)

    def _draw_sky(
        self, stage: Stage, uncovered: Runs, bands: Bands, horizon: float, height: float
    ) -> Colour:
        """Returns the colour that distance gives the land."""
        canvas, rows, last = stage.canvas, stage.size[1], int(horizon) + 1
        drop = int(bands[:, 2].max())
        if self._air is None:
            self._draw_heavens(stage, last + drop)
            return theme.mix(self.relief.shade, (44, 54, 84), 0.55)
        above = np.arange(last + drop, -1, -1, dtype=np.float32)  # pixels over the horizon
        altitudes = above / stage.zoom + min(height, 1.5 * self._sky_height)
        opacities = 1 - np.exp(-7 * np.exp(-altitudes / self._sky_height))
        if not len(above) or opacities[0] <= 0.996:
            self._draw_heavens(stage, last + drop)
        low, deep = theme.mix(self._air, theme.CREAM, 0.6), theme.mix(self._air, (6, 14, 56), 0.68)
        depth = 1 - np.exp(-above / (0.3 * rows) - above / stage.zoom / (1.5 * self._sky_height))
        parts = [
            np.interp(depth, (0, 0.4, 0.95), c) for c in zip(low, self._air, deep, strict=True)
        ]
        red, green, blue = (part.astype(np.uint32) for part in parts)
        colours = np.uint32(0xFF000000) | red << 16 | green << 8 | blue
        lines = -drop, colours, opacities.astype(np.float32)
        land_raster.sky(canvas.buffer.pixels, uncovered, bands, *lines)
        sun = (_SUN[0] * stage.size[0], _SUN[1] * rows)
        canvas.glow(sun, 0.11 * rows, theme.CREAM, 1.5, focus=30)
        return theme.mix(low, self._air, 0.4)

    def _draw_heavens(self, stage: Stage, lowest: int) -> None:
        """The stars down to that row, the sun and, over a moon, its planet."""
        canvas, size, rails, looks = stage.canvas, stage.size, stage.rails, self._system.looks
        canvas.buffer.spare_below(lowest)
        draw_sky(canvas)
        parent = rails.parent(self.body)
        if isinstance(parent, tuple):
            parent = parent[0] if parent[0] != self.body else parent[1]
        sun = (_SUN[0] * size[0], _SUN[1] * size[1])
        canvas.glow(sun, 0.2 * size[1], theme.CREAM, 1.6, focus=160)
        if isinstance(parent, int) and looks[parent].kind != "star":
            distance = norm(sub(stage.position(parent), stage.position(self.body)))
            radius = size[1] * min(0.045 + 0.6 * rails.radius(parent) / distance, 0.16)
            at = (_PARENT[0] * size[0], _PARENT[1] * size[1])
            globes.draw_globe(canvas, looks[parent], at, radius, globes.STUDIO_LIGHT, wait=True)


@functools.lru_cache(maxsize=256)
def _hill_colours(shade: Colour, light: Colour, haze: Colour, airy: bool, farness: float) -> Pixels:
    veil = min(0.2 + 0.62 * farness if airy else 0.1 + 0.5 * farness, 1.0)
    dark, lit = theme.mix(shade, light, 0.1), theme.mix(shade, light, 0.66)
    mist = theme.mix(theme.mix(shade, light, 0.5), haze, min(0.62 + 0.3 * farness, 1.0))
    return _packed(theme.mix(dark, haze, veil), theme.mix(lit, haze, veil), mist)


def _packed(*colours: Colour) -> Pixels:
    return np.array([packed(colour) for colour in colours], np.uint32)


def _bands(drops: Array) -> Bands:
    whole = drops.astype(np.int64)
    edges = np.concatenate([[0], np.flatnonzero(np.diff(whole)) + 1, [len(whole)]])
    return np.column_stack([edges[:-1], edges[1:], whole[edges[:-1]]])
