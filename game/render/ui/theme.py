"""Every colour, text style and measure of the interface.

Measures are in design units: pixels of a 1600x900 window. `Theme.scale` turns them into pixels.
"""

import functools
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Face = Literal["regular", "bold", "mono"]

DESIGN_SIZE = (1600, 900)
# Every layout fits in this many design units, so the scale never leaves it fewer.
SMALLEST_LAYOUT = (1280, 720)
SMALLEST_WINDOW = (1024, 600)
_SMALLEST_LEGIBLE_SCALE = 0.8

MARGIN = 24
PADDING = 18
RADIUS = 12
PANEL_OPACITY = 225
MESSAGE_TOP = 116  # below the warp panel and the camera's tag

FONT_FILES: dict[Face, str] = {
    "regular": "Inter-Regular.otf",
    "bold": "Inter-SemiBold.otf",
    "mono": "JetBrainsMono-Regular.ttf",
}


class Style(NamedTuple):
    face: Face
    size: float


CAPTION = Style("bold", 12)
NOTE = Style("regular", 12)
SMALL = Style("regular", 14)
LABEL = Style("bold", 14)
BODY = Style("regular", 16)
STRONG = Style("bold", 17)
PROMPT = Style("regular", 17)
TITLE = Style("bold", 22)
HEADING = Style("bold", 30)
DISPLAY = Style("bold", 36)
FIGURE_SMALL = Style("mono", 13)
FIGURE = Style("mono", 15)
FIGURE_MEDIUM = Style("mono", 19)
FIGURE_LARGE = Style("mono", 25)
TIMER = Style("mono", 38)
KEY = Style("mono", 13)
CALL_OUT = Style("bold", 34)

# Things in space.
LAND: Colour = (74, 132, 62)
CREAM: Colour = (255, 246, 226)
SHADOW: Colour = (10, 8, 12)
HULL: Colour = (244, 247, 253)
HULL_SHADE: Colour = (168, 182, 208)
HULL_SPINE: Colour = (214, 222, 238)
NOZZLE: Colour = (78, 86, 106)
CANOPY: Colour = (30, 110, 170)
FLAME: Colour = (255, 120, 44)
FLAME_CORE: Colour = (255, 236, 190)
SOLAR_PANEL: Colour = (84, 138, 226)
COMET_TAIL: Colour = (130, 190, 255)
# For the ship and its trail, as a player has chosen them.
PAINTS: dict[str, Colour] = {
    "copper": (236, 150, 96),
    "lagoon": (84, 222, 214),
    "rose": (255, 136, 184),
    "lime": (186, 240, 96),
    "violet": (186, 146, 255),
    "crimson": (255, 84, 92),
    "gold": (255, 208, 84),
}
SHIP_SIZE = 13  # from its middle to its nose
MARKER_SIZE = 6
SMALLEST_STAR = 10.0  # radii
SMALLEST_GIANT = 9.0
SMALLEST_PLANET = 6.5
SMALLEST_MOON = 4.2


@dataclass(frozen=True, slots=True, eq=False)  # Caches hash it in every frame.
class Palette:
    path: Colour = (96, 214, 255)
    plan: Colour = (255, 190, 92)
    target: Colour = (104, 232, 168)
    ghost: Colour = (190, 150, 255)
    danger: Colour = (255, 112, 112)
    hull: Colour = HULL
    trail: Colour = (188, 199, 218)
    text: Colour = (232, 238, 248)
    soft: Colour = (188, 199, 218)
    dim: Colour = (140, 154, 180)
    faint: Colour = (72, 84, 112)
    space: Colour = (4, 6, 14)
    panel: Colour = (13, 19, 34)
    raised: Colour = (22, 31, 53)
    border: Colour = (38, 48, 72)
    track: Colour = (38, 48, 76)
    key: Colour = (42, 54, 84)
    key_border: Colour = (84, 102, 142)
    nebula_cool: Colour = (16, 34, 78)
    nebula_warm: Colour = (46, 20, 80)
    author: Colour = (104, 232, 168)
    gold: Colour = (255, 208, 84)
    silver: Colour = (200, 208, 222)
    bronze: Colour = (205, 138, 88)


STANDARD = Palette()
# Meanings differ along blue to yellow and in lightness, which red-green blindness leaves intact.
COLOUR_BLIND = replace(
    STANDARD,
    path=(86, 170, 255),
    plan=(255, 226, 74),
    target=(226, 255, 246),
    ghost=(158, 132, 200),
    danger=(240, 104, 30),
    author=(86, 170, 255),
    bronze=(176, 112, 66),
)


@dataclass(frozen=True, slots=True)
class Theme:
    """How to draw for one window and one player. `scale` is pixels per design unit."""

    scale: float = 1.0
    palette: Palette = STANDARD
    reduced_motion: bool = False

    def px(self, units: float) -> int:
        return round(units * self.scale)


@functools.lru_cache(maxsize=8)
def theme_for(
    size: tuple[int, int],
    interface_scale: float = 1.0,
    colour_blind: bool = False,
    reduced_motion: bool = False,
    ship_colour: str = "",
    trail_colour: str = "",
) -> Theme:
    """The theme of a window of `size` pixels, as large as asked for while every layout fits."""
    natural = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
    largest = min(size[0] / SMALLEST_LAYOUT[0], size[1] / SMALLEST_LAYOUT[1])
    scale = min(max(natural * interface_scale, _SMALLEST_LEGIBLE_SCALE), largest)
    palette = COLOUR_BLIND if colour_blind else STANDARD
    if ship_colour or trail_colour:
        hull, trail = PAINTS.get(ship_colour, palette.hull), PAINTS.get(trail_colour, palette.trail)
        palette = replace(palette, hull=hull, trail=trail)
    return Theme(scale, palette, reduced_motion)


@functools.lru_cache(maxsize=256)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    (red, green, blue), (r, g, b), rest = start, end, 1 - share
    return (
        round(red * rest + r * share),
        round(green * rest + g * share),
        round(blue * rest + b * share),
    )
