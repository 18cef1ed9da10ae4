"""Cached lines of text, in pixels. Any string is safe to draw, whoever wrote it."""

import functools
import itertools
import unicodedata
import warnings

import pygame

from game.files import paths
from game.render.ui.theme import CAPTION, FONT_FILES, Colour, Face, Style

# No window shows more of one line than this, and SDL fails on a very wide surface.
_LONGEST_LINE = 400
# Fonts of wide coverage that come with Linux, Windows or macOS, tried in this order.
_SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp", "droidsansfallback", "dejavusans", "notosans"),
    *("notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai"),
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("segoeuisymbol", "pingfangsc", "hiraginosansgb", "applesdgothicneo", "arialunicodems"),
)
# What all the bundled fonts are known to have, and nearly every line is made of.
_PLAIN = frozenset(map(chr, range(0x20, 0x7F))) | frozenset("·×±°Δ–…")
_NO_SUCH_CHARACTER = "\uffff"


@functools.lru_cache(maxsize=256)
def render(string: str, style: Style, colour: Colour, scale: float) -> pygame.Surface:
    """One line on a transparent surface. The surface is shared: do not change it."""
    return _render(_spaced(string, style), style.face, _pixels(style, scale), colour)


@functools.lru_cache(maxsize=4096)
def width(string: str, style: Style, scale: float) -> int:
    return _width(_spaced(string, style), style.face, _pixels(style, scale))


@functools.lru_cache(maxsize=128)
def height(style: Style, scale: float) -> int:
    """Of any line. A rendered one can be taller, by the tail of a g."""
    return _font(_bundled(style.face), _pixels(style, scale)).get_height()


@functools.lru_cache(maxsize=512)
def shorten(string: str, style: Style, scale: float, limit: float) -> str:
    """`string`, cut with an ellipsis if it is wider than `limit` pixels."""
    if width(string, style, scale) <= limit:
        return string
    room = limit - width("…", style, scale)
    return string[: _fitting(string, style, scale, room)].rstrip() + "…"


@functools.lru_cache(maxsize=128)
def wrap(string: str, style: Style, scale: float, limit: float, most: int = 40) -> tuple[str, ...]:
    """At most `most` lines of at most `limit` pixels, broken at spaces where there are any."""
    lines: list[str] = []
    for rest in string.splitlines():
        while len(lines) <= most:
            end = max(1, _fitting(rest, style, scale, limit))
            if end < len(rest) and (space := rest.rfind(" ", 1, end + 1)) > 0:
                end = space
            lines.append(rest[:end])
            if not (rest := rest[end:].lstrip(" ")):
                break
    if len(lines) > most:
        lines[most - 1 :] = [shorten(lines[most - 1] + "…", style, scale, limit)]
    return tuple(lines)


def _fitting(string: str, style: Style, scale: float, limit: float) -> int:
    """How many of the first characters fit in `limit` pixels."""
    low, high = 0, min(len(string), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if width(string[:middle], style, scale) <= limit:
            low = middle
        else:
            high = middle - 1
    return low


def _spaced(string: str, style: Style) -> str:
    """Small capitals run together across a plain space, so they get a wider one."""
    line = string[:_LONGEST_LINE]
    return line.replace(" ", "\u2004") if style == CAPTION else line


def _pixels(style: Style, scale: float) -> int:
    return max(4, round(style.size * scale))


def _width(string: str, face: Face, pixels: int) -> int:
    if face == "mono" and _PLAIN.issuperset(string):
        return len(string) * _glyphs(pixels, (0, 0, 0))["0"].width
    return sum(font.size(run)[0] for font, run in _runs(string, face, pixels))


def _render(string: str, face: Face, pixels: int, colour: Colour) -> pygame.Surface:
    own = _font(_bundled(face), pixels)
    if string and _PLAIN.issuperset(string):
        return (
            _figure(string, pixels, colour) if face == "mono" else own.render(string, True, colour)
        )
    runs = [(font, run) for font, run in _runs(string, face, pixels) if font.size(run)[0] > 0]
    if len(runs) == 1 and runs[0][0] is own:
        return own.render(runs[0][1], True, colour)
    line = pygame.Surface((_width(string, face, pixels), own.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in runs:
        piece = font.render(run, True, colour)
        line.blit(piece, (x, own.get_ascent() - font.get_ascent()))
        x += piece.get_width()
    return line


def _figure(string: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Set from cached glyphs: figures change every frame, and shaping them is ten times dearer."""
    glyphs = _glyphs(pixels, colour)
    pitch, height = glyphs["0"].size
    line = pygame.Surface((pitch * len(string), height), pygame.SRCALPHA)
    places = [(glyphs[character], (pitch * at, 0)) for at, character in enumerate(string)]
    line.fblits(places, pygame.BLEND_RGBA_MAX)
    return line


@functools.lru_cache(maxsize=64)
def _glyphs(pixels: int, colour: Colour) -> dict[str, pygame.Surface]:
    return _Glyphs(_font(_bundled("mono"), pixels), colour)


class _Glyphs(dict[str, pygame.Surface]):
    def __init__(self, font: pygame.Font, colour: Colour) -> None:
        self._font, self._colour = font, colour

    def __missing__(self, character: str) -> pygame.Surface:
        return self.setdefault(character, self._font.render(character, True, self._colour))


def _runs(string: str, face: Face, pixels: int) -> list[tuple[pygame.Font, str]]:
    """The string cut into stretches that one font can draw."""
    if _PLAIN.issuperset(string):
        return [(_font(_bundled(face), pixels), string)]
    drawable = "".join(map(_drawable, unicodedata.normalize("NFC", string)))
    stretches = itertools.groupby(drawable, lambda character: _file_with(character, face))
    return [(_font(file, pixels), "".join(run)) for file, run in stretches]


def _drawable(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Zl", "Zp"):
        return " "
    return {"Cf": "", "Cs": "?", "Cn": "?"}.get(category, character)


@functools.cache
def _bundled(face: Face) -> str:
    return str(paths.ASSETS / "fonts" / FONT_FILES[face])


@functools.lru_cache(maxsize=48)
def _font(file: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file, pixels)


@functools.cache
def _file_with(character: str, face: Face) -> str:
    """The first font file that has the character. The system is asked only when ours lack it."""
    for file in (_bundled(face), _bundled("regular")):
        if character.isspace() or _has(file, character):
            return file
    return next((file for file in _system_files() if _has(file, character)), _bundled(face))


def _has(file: str, character: str) -> bool:
    """SDL draws a box for a missing glyph and reports nothing, so compare with that box."""
    try:
        font = _font(file, 16)
        glyph = font.render(character, True, "white")
        box = font.render(_NO_SUCH_CHARACTER, True, "white")
    except (pygame.error, OSError):
        return False
    return pygame.image.tobytes(glyph, "RGBA") != pygame.image.tobytes(box, "RGBA")


@functools.cache
def _system_files() -> tuple[str, ...]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns where fontconfig is absent.
        return tuple(file for name in _SYSTEM_FONTS if (file := pygame.font.match_font(name)))
