"""The porkchop plot: departures across, time of flight upward, and delta-v as colour."""

import math

import numpy as np
import pygame
from pygame import FRect

from game.orbit.sol import DAY, YEAR
from game.pilot.computer.porkchop import SIDE, Cell, Porkchop, Span
from game.render.draw.clip import Point
from game.render.draw.framebuffer import blank
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import Colour, Palette
from game.render.widgets import Ui

_BANDS = 16
_DEAREST = 3.0  # times the least: the end of the colours
_UNITS = ((3 * YEAR, YEAR, "years"), (4 * DAY, DAY, "days"), (14400, 3600, "hours"))


class PorkchopChart:
    """Its picture is painted once for each size. What costs more than `fuel` is grey."""

    def __init__(self, plot: Porkchop, fuel: float, figures: Figures) -> None:
        self.plot, self._fuel, self._figures = plot, fuel, figures
        self.best = plot.best
        self._least = float(np.clip(plot.total.min(), 1e-30, 1e30))
        self._picture: tuple[object, pygame.Surface] | None = None

    def cell_at(self, area: FRect, point: Point) -> Cell:
        shares = ((point[0] - area.x) / area.w, (area.bottom - point[1]) / area.h)
        column, row = (min(max(int(share * SIDE), 0), SIDE - 1) for share in shares)
        return column, row

    def draw(self, ui: Ui, area: FRect, cursor: Cell) -> None:
        pixels, palette = ui.pixels(area), ui.palette
        if self._picture is None or self._picture[0] != (pixels.size, palette):
            self._picture = ((pixels.size, palette), self._paint(pixels.size, palette))
        ui.surface.blit(self._picture[1], pixels)
        self._draw_axes(ui, area)
        ui.dot(_middle(area, self.best), 3.5, palette.panel)
        x, y = _middle(area, cursor)
        for line in (FRect(area.x, y, area.w, 1), FRect(x, area.y, 1, area.h)):
            ui.box(line, palette.text, radius=0, opacity=110)
        ui.dot((x, y), 9, palette.panel, outline=4)
        ui.dot((x, y), 8, palette.text, outline=2)

    def draw_key(self, ui: Ui, bar: FRect) -> None:
        for band, colour in enumerate(self._shades(ui.palette)[:: 256 // _BANDS]):
            ui.box(
                FRect(bar.x + bar.w * band / _BANDS, bar.y, bar.w / _BANDS + 1, bar.h),
                colour,
                radius=0,
            )
        y, dim = bar.bottom + 14, ui.palette.dim
        ui.text(self._figures.speed(self._least), (bar.x, y), theme.FIGURE_SMALL, dim)
        dearest = self._figures.speed(_DEAREST * self._least)
        ui.text(dearest, (bar.right, y), theme.FIGURE_SMALL, dim, "right")

    def _depth(self, cost: np.ndarray | float) -> np.ndarray:
        """From 0 to 1. The root gives more of the bands to the cheap end."""
        ratio = np.clip(cost / self._least, 1, _DEAREST)
        depth: np.ndarray = np.sqrt(np.log(ratio) / math.log(_DEAREST))
        return depth

    def _colours(self, palette: Palette) -> list[Colour]:
        deep = theme.mix(palette.ghost, palette.nebula_cool, 0.6)
        stops = [theme.mix(palette.target, palette.text, 0.6), palette.target, palette.path]
        stops += [theme.mix(palette.path, deep, 0.6), deep, palette.nebula_cool, palette.space]
        places = (divmod(band / _BANDS * (len(stops) - 1), 1) for band in range(_BANDS))
        return [theme.mix(stops[int(stop)], stops[int(stop) + 1], part) for stop, part in places]

    def _shades(self, palette: Palette) -> list[Colour]:
        """A colour for each of 256 depths."""
        bands = self._colours(palette)
        colours = [bands[level * _BANDS // 256] for level in range(256)]
        affordable = round(256 * float(self._depth(self._fuel)))
        colours[affordable:] = [
            theme.mix((grey := sum(colour) // 5, grey, grey), palette.panel, 0.4)
            for colour in colours[affordable:]
        ]
        return colours

    def _paint(self, size: tuple[int, int], palette: Palette) -> pygame.Surface:
        """The costs are enlarged first and coloured after, so that the bands have clean edges."""
        small = blank((SIDE, SIDE))
        levels = (255 * self._depth(self.plot.total[:, ::-1])).astype(np.uint32)
        pygame.surfarray.blit_array(small, levels)
        large = pygame.surfarray.pixels_blue(pygame.transform.smoothscale(small, size))
        indexed = pygame.image.frombytes(large.T.tobytes(), size, "P")
        indexed.set_palette(self._shades(palette))
        picture = blank(size)
        picture.blit(indexed, (0, 0))
        return picture

    def _draw_axes(self, ui: Ui, area: FRect) -> None:
        now, dim = self.plot.trip.readout.time, ui.palette.dim
        (first, last), flights = self.plot.spans
        unit, marks = self._marks((first - now, last - now))
        for share, words in marks:
            at = (area.x + share * area.w, area.bottom + 14)
            ui.text(words, at, theme.FIGURE_SMALL, dim, "centre")
        ui.text(f"LEAVE IN{unit}", (area.centerx, area.bottom + 36), theme.CAPTION, dim, "centre")
        unit, marks = self._marks(flights)
        for share, words in marks:
            at = (area.x - 8, area.bottom - share * area.h)
            ui.text(words, at, theme.FIGURE_SMALL, dim, "right")
        ui.text(f"TIME OF FLIGHT{unit}", (area.x, area.y - 14), theme.CAPTION, dim)

    def _marks(self, span: Span) -> tuple[str, list[tuple[float, str]]]:
        """The unit's name, and round values with their shares of the span."""
        size, name = next(((s, n) for least, s, n in _UNITS if span[1] > least), (60, "minutes"))
        low, high = (end / (size if self._figures.si else 1) for end in span)
        power = 10 ** math.floor(math.log10((high - low) / 4))
        step = next(power * part for part in (5, 2, 1) if (high - low) / (power * part) >= 4 - 1e-9)
        values = (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
        marks = [((value - low) / (high - low), f"{value:,.7g}") for value in values]
        return f"  ·  {name.upper()}" if self._figures.si else "", marks


def _middle(area: FRect, cell: Cell) -> Point:
    return area.x + area.w * (cell[0] + 0.5) / SIDE, area.bottom - area.h * (cell[1] + 0.5) / SIDE
