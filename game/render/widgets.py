"""The widgets that every screen shares, laid out in design units and drawn sharp at any scale."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal

import pygame
from pygame import FRect

from game.render.draw import text
from game.render.draw.canvas import Canvas
from game.render.draw.clip import Point
from game.render.draw.framebuffer import Framebuffer, Paintable
from game.render.ui import theme, widget_images
from game.render.ui.theme import Colour, Style, Theme

Align = Literal["left", "centre", "right"]

_SHARE_BEFORE: dict[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MEDAL_RANKS = {"bronze": 1, "silver": 2, "gold": 3, "author": 4}
_KEY_HEIGHT = 24
_KEY_GAP = 3
_SPECKS = (".", ",")  # Too small to read on a key at the size of a letter.
_KEY_NAME = re.compile(r"(\{\w+\})")
_LEADING = 1.5
_VEIL_STRIP = 16  # pixels


class Ui:
    """A surface measured in design units. Text is placed by the middle of its line's height."""

    def __init__(
        self, target: Paintable, look: Theme, panel_opacity: int = theme.PANEL_OPACITY
    ) -> None:
        self.buffer, self._panel_opacity = Framebuffer.of(target), panel_opacity
        self.theme = look
        self.palette = look.palette
        self.scale = look.scale
        self.size = width, height = self.buffer.size  # pixels
        self.rect = FRect(0, 0, width / look.scale, height / look.scale)

    @property
    def surface(self) -> pygame.Surface:
        return self.buffer.surface

    @functools.cached_property
    def canvas(self) -> Canvas:
        return Canvas(self.buffer, self.scale)

    def blit(self, image: pygame.Surface, at: Point | pygame.Rect, blend: int = 0) -> None:
        """`at` is in pixels."""
        self.buffer.blit(image, at, blend)

    def pixels(self, rect: FRect) -> pygame.Rect:
        (x, y, w, h), scale = rect, self.scale
        size = round(w * scale) if w > 0 else 0, round(h * scale) if h > 0 else 0
        return pygame.Rect((round(x * scale), round(y * scale)), size)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def width(self, string: str, style: Style) -> float:
        return text.width(string, style, self.scale) / self.scale

    def text(
        self,
        string: str,
        at: Point,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: Align = "left",
        limit: float | None = None,
    ) -> FRect:
        """Draw one line, cut with an ellipsis past `limit`, and return where it went."""
        scale = self.scale
        if limit is not None:
            string = text.shorten(string, style, scale, limit * scale)
        image = text.render(string, style, colour or self.palette.text, scale)
        width, height = image.size
        x = round(at[0] * scale - width * _SHARE_BEFORE[align])
        y = round(at[1] * scale - text.height(style, scale) / 2)
        self.blit(image, (x, y))
        return FRect(x / scale, y / scale, width / scale, height / scale)

    def lines(self, string: str, style: Style, width: float, most: int = 40) -> tuple[str, ...]:
        return text.wrap(string, style, self.scale, width * self.scale, most)

    def paragraph(
        self,
        string: str,
        rect: FRect,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """Wrap as much as fits in `rect`, and return the y below the last line."""
        pitch = style.size * _LEADING
        lines = self.lines(string, style, rect.w, max(1, int(rect.h / pitch)))
        x = rect.x + rect.w * _SHARE_BEFORE[align]
        for row, line in enumerate(lines):
            self.text(line, (x, rect.y + (row + 0.5) * pitch), style, colour, align)
        return rect.y + len(lines) * pitch

    def box(
        self,
        rect: FRect,
        fill: Colour,
        border: Colour | None = None,
        radius: float = theme.RADIUS,
        opacity: int = 255,
    ) -> None:
        """An anti-aliased rounded rectangle. `opacity` is the fill's; a border is solid."""
        area = self.pixels(rect)
        if area:
            self.blit(
                widget_images.rounded_box(area.size, radius, fill, opacity, border, self.scale),
                area,
            )

    def panel(self, rect: FRect, border: Colour | None = None) -> None:
        self.box(
            rect, self.palette.panel, border or self.palette.border, opacity=self._panel_opacity
        )

    def rule(self, left: float, right: float, y: float) -> None:
        area = self.pixels(FRect(left, y, right - left, 1))
        area.h = max(1, area.h)
        self.surface.fill(self.palette.border, area.clip((0, 0), self.size))

    def dot(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        """A disc, or a ring `outline` thick."""
        at = (centre[0] * self.scale, centre[1] * self.scale)
        thickness = max(1, self.theme.px(outline)) if outline else 0
        self.buffer.circle(colour, at, radius * self.scale, thickness)

    def medal(self, centre: Point, medal: str | None, radius: float = 9) -> None:
        """A medal's dot, or an empty ring. Its pips count its rank, so colour is not needed."""
        diameter = max(2, self.theme.px(2 * radius))
        if medal is None:
            image = widget_images.ring(diameter, self.palette.faint, 1.5 * self.scale)
        else:
            colour: Colour = getattr(self.palette, medal)
            pip = theme.mix(colour, self.palette.panel, 0.7)
            image = widget_images.medal_disc(diameter, colour, pip, _MEDAL_RANKS[medal])
        at = (self.theme.px(centre[0]), self.theme.px(centre[1]))
        self.blit(image, image.get_rect(center=at))

    def bar(self, rect: FRect, share: float, colour: Colour) -> None:
        self.box(rect, self.palette.track, radius=rect.h)
        if share > 0:
            filled = FRect(rect.topleft, (max(rect.h, rect.w * min(share, 1)), rect.h))
            self.box(filled, colour, radius=rect.h)

    def key_width(self, label: str) -> float:
        return max(_KEY_HEIGHT, self.width(label, theme.KEY) + 14)

    def key(self, label: str, at: Point, colour: Colour | None = None) -> FRect:
        """A key cap whose left edge has its middle `at`."""
        cap = FRect(at[0], at[1] - _KEY_HEIGHT / 2, self.key_width(label), _KEY_HEIGHT)
        self.box(cap, self.palette.key, self.palette.key_border, radius=5)
        if label in _SPECKS:
            self.text(label, (cap.centerx, cap.centery - 6), theme.HEADING, colour, "centre")
        else:
            self.text(label, cap.center, theme.KEY, colour, "centre")
        return cap

    def keyed_width(self, string: str, keys: Mapping[str, str], style: Style) -> float:
        return sum(
            self.key_width(piece) + 2 * _KEY_GAP if is_key else self.width(piece, style)
            for piece, is_key in keyed_pieces(string, keys)
        )

    def keyed_text(
        self,
        string: str,
        keys: Mapping[str, str],
        at: Point,
        style: Style = theme.PROMPT,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """A line in which each `{name}` of `keys` is a key cap. Returns its right edge."""
        x = at[0] - self.keyed_width(string, keys, style) * _SHARE_BEFORE[align]
        for piece, is_key in keyed_pieces(string, keys):
            if is_key:
                x = self.key(piece, (x + _KEY_GAP, at[1]), self.palette.path).right + _KEY_GAP
            else:
                x += self.text(piece, (x, at[1]), style, colour).w
        return x

    def hints(self, hints: Sequence[tuple[str, str]], at: Point) -> list[FRect]:
        """A row of key caps, each with what it does. Returns the area of each."""
        x, areas = at[0], []
        for label, meaning in hints:
            cap = self.key(label, (x, at[1]))
            words = self.text(meaning, (cap.right + 8, at[1]), theme.SMALL, self.palette.dim)
            areas.append(cap.union(words))
            x = words.right + 28
        return areas

    def button(self, rect: FRect, label: str, chosen: bool = False, key: str = "") -> None:
        """Filled when `chosen`. `key` names its shortcut."""
        palette = self.palette
        fill, ink = (palette.path, palette.panel) if chosen else (palette.raised, palette.text)
        self.box(rect, fill, None if chosen else palette.border, radius=10)
        style = theme.STRONG if self.width(label, theme.STRONG) < rect.w - 16 else theme.LABEL
        x, half, cap = rect.centerx, self.width(label, style) / 2, self.key_width(key) + 12
        if key and 2 * half + cap + 20 < rect.w:
            self.key(key, (rect.right - cap, rect.centery))
            x = min(x, rect.right - cap - 8 - half)
        self.text(label, (x, rect.centery), style, ink, "centre", rect.w - 16)

    def tabs(self, titles: Sequence[str], chosen: int, at: Point, gap: float = 34) -> list[FRect]:
        """A row of titles with the chosen one underlined. Returns the area of each."""
        x, areas = at[0], []
        for index, title in enumerate(titles):
            area = FRect(x, at[1] - 22, self.width(title, theme.STRONG), 44)
            if index == chosen:
                self.text(title, area.center, theme.STRONG, align="centre")
                self.box(FRect(x, at[1] + 17, area.w, 3), self.palette.path, radius=1)
            else:
                self.text(title, area.center, theme.PROMPT, self.palette.dim, "centre")
            areas.append(area.inflate(gap, 0))
            x = area.right + gap
        return areas

    def shade_edges(self, top: float, bottom: float) -> None:
        """Darken toward the top and bottom, so that no star passes for a full stop in the text."""
        for depth, low in ((top, False), (bottom, True)):
            size = self.surface.width, max(1, self.theme.px(depth))
            y = (self.surface.height - size[1]) * low
            self.surface.blit(widget_images.edge_shade(size, self.palette.space, low), (0, y))

    def veil(self, opacity: int) -> None:
        """Darken everything drawn so far."""
        strip = pygame.Surface((self.surface.width, _VEIL_STRIP))
        strip.fill(self.palette.space)
        strip.set_alpha(opacity)
        self.surface.fblits((strip, (0, y)) for y in range(0, self.surface.height, _VEIL_STRIP))


@functools.lru_cache(maxsize=16)
def key_names(string: str) -> tuple[str, ...]:
    """Each `{name}` in a line."""
    return tuple(piece[1:-1] for piece in _KEY_NAME.findall(string))


def keyed_pieces(string: str, keys: Mapping[str, str]) -> Iterator[tuple[str, bool]]:
    """The words and the keys of a line, each with whether it is a key."""
    for piece in _KEY_NAME.split(string):
        if piece[:1] == "{" and piece[-1] == "}" and piece[1:-1] in keys:
            yield keys[piece[1:-1]], True
        elif piece:
            yield piece, False
