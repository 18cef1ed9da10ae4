"""Anti-aliased drawing on a surface, in pixels, safe and quick at any coordinates."""

import functools
import math
from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.orbit.vectors import Array
from game.render.draw import clip, raster
from game.render.draw.clip import Point
from game.render.draw.framebuffer import Framebuffer, Paintable
from game.render.draw.pixels import Pixels, packed
from game.render.draw.tiles import Tiles
from game.sim.components import Colour

P = ParamSpec("P")

_FLATTEST_PLANE = 1e-4  # a plane foreshortened further has no area to tint
_GAUGE_SIDES = 40
_UNFADED = np.ones(1)


class Pen(NamedTuple):
    """`width` and `dash` (one dash and its gap; 0 is solid) are in units of the canvas's scale."""

    colour: Colour
    width: float = 1.5
    opacity: float = 1.0
    dash: float = 0.0
    halo: float = 0.0


def _floats(values: ArrayLike) -> Array:
    return np.ascontiguousarray(values, dtype=np.float64)


class Canvas:
    """`scale` is the pixels in one unit of a pen's width."""

    def __init__(self, target: Paintable, scale: float = 1.0) -> None:
        self.buffer = Framebuffer.of(target)
        self.scale = scale
        self.size = self.buffer.size
        self._pixels = self.buffer.pixels

    @property
    def surface(self) -> pygame.Surface:
        return self.buffer.surface

    @property
    def pixels(self) -> Pixels:
        """To paint on anywhere, as `surface` is."""
        self.buffer.mark_all()
        return self._pixels

    def paint(
        self,
        kernel: Callable[Concatenate[Pixels, Tiles, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Call a kernel that marks the tiles that it paints."""
        kernel(self._pixels, self.buffer.tiles, *args, **kwargs)

    def stroke(self, points: ArrayLike, pen: Pen, fade: ArrayLike = _UNFADED) -> None:
        """A line through (n, 2) points, broken at NaN. `fade` is an opacity for each point."""
        colour, width, opacity, dash, halo = pen
        width *= self.scale
        self.paint(
            raster.stroke,
            _floats(points),
            _floats(fade),
            float(opacity * min(width, 1.0)),  # a hairline gets fainter, not thinner
            packed(colour),
            float(max(width, 1.0)),
            float(halo),
            float(dash * self.scale),
        )

    def curve(self, points: Array, pen: Pen, fade: Array) -> None:
        """`stroke`, for a line with no corners and an opacity for every point."""
        width = float(pen.width * self.scale)
        if pen.dash or pen.halo or not 1 <= width <= raster.THIN:
            self.stroke(points, pen, fade)
        else:
            self.paint(
                raster.thin_curve, points, fade, float(pen.opacity), packed(pen.colour), width
            )

    def polygon(self, points: ArrayLike, colour: Colour, opacity: float = 1.0) -> None:
        """A filled convex polygon."""
        self.paint(raster.polygon, _floats(points), packed(colour), float(opacity))

    def circle(self, centre: Point, radius: float, pen: Pen) -> None:
        """The outline of a marker or an effect. Anything of the world's size is a Conic."""
        self.stroke(_round(centre, radius), pen)

    def gauge(self, centre: Point, radius: float, share: float, pen: Pen) -> None:
        """That share of a circle, clockwise from the top."""
        arc = _unit_circle(_GAUGE_SIDES)[: 2 + int(_GAUGE_SIDES * min(max(share, 0), 1))].copy()
        arc[-1] = math.cos(math.tau * share), math.sin(math.tau * share)
        self.stroke(placed(arc, centre, (0, -1), radius), pen)

    def disc(self, centre: Point, radius: float, colour: Colour, opacity: float = 1.0) -> None:
        self.polygon(_round(centre, radius)[:-1], colour, opacity)

    def glow(
        self, centre: Point, radius: float, colour: Colour, gain: float = 1.0, focus: float = 4.0
    ) -> None:
        self.glows([[*centre, radius, *(gain * part for part in colour)]], focus)

    def glows(self, spots: ArrayLike, focus: float = 4.0) -> None:
        """Add round lights, each a row of x, y, radius, red, green, blue."""
        self.paint(raster.glows, _floats(spots), float(focus))

    def shell(
        self, centre: Point, axes: Array, inner: float, outer: float, colour: Colour, opacity: float
    ) -> None:
        """Tint a ring in the plane whose two unit vectors project to the rows of `axes`."""
        (ax, ay), (bx, by) = axes.tolist()
        area = ax * by - ay * bx
        if abs(area) > _FLATTEST_PLANE * (ax * ax + ay * ay + bx * bx + by * by):
            to_plane = np.array([[by, -bx], [-ay, ax]]) / area
            x, y, low, high = map(float, (*centre, inner, outer))
            self.paint(raster.shell, x, y, to_plane, low, high, packed(colour), float(opacity))

    def blit(self, image: pygame.Surface, at: Point | pygame.Rect, blend: int = 0) -> None:
        self.buffer.blit(image, at, blend)

    def stamp(self, image: pygame.Surface, centre: Point) -> None:
        if clip.shows(centre, self.size, max(image.get_size())):
            self.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))


def _round(centre: Point, radius: float) -> Array:
    return placed(_unit_circle(8 + int(5 * math.sqrt(min(radius, 1e4)))), centre, (1, 0), radius)


@functools.lru_cache(maxsize=64)
def _unit_circle(sides: int) -> Array:
    angles = np.linspace(0, math.tau, sides + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def placed(shape: ArrayLike, centre: Point, facing: Point, size: float) -> Array:
    """The (n, 2) points of a shape whose +x is turned to the unit vector `facing`."""
    x, y = facing[0] * size, facing[1] * size
    return raster.place(_floats(shape), float(centre[0]), float(centre[1]), float(x), float(y))
