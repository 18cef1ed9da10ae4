"""The words of orbital flight, each with a small drawing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import pygame
from pygame import FRect, Vector2

from game.render.ui import theme
from game.render.ui.theme import Colour
from game.render.widgets import Align, Ui

XY = tuple[float, float]


class Sketch:
    """Draws in design units about a centre, with y up. Orbits run anticlockwise."""

    def __init__(self, ui: Ui, centre: XY) -> None:
        self.ui = ui
        self.palette = ui.palette
        self._centre = centre

    def _place(self, point: XY | Vector2) -> XY:
        return self._centre[0] + point[0], self._centre[1] - point[1]

    def dot(self, at: XY, radius: float, colour: Colour, outline: float = 0) -> None:
        self.ui.dot(self._place(at), radius, colour, outline)

    def label(self, words: str, at: XY, colour: Colour, align: Align = "centre") -> None:
        self.ui.text(words, self._place(at), theme.CAPTION, colour, align)

    def line(self, points: Iterable[XY | Vector2], colour: Colour, dashed: bool = False) -> None:
        pixels = [Vector2(self._place(point)) * self.ui.scale for point in points]
        for index, (start, end) in enumerate(pairwise(pixels)):
            if not dashed or index % 4 < 2:
                pygame.draw.aaline(self.ui.surface, colour, start, end, self.ui.theme.px(1.4))

    def conic(
        self,
        focus: XY,
        periapsis: float,
        e: float,
        colour: Colour,
        span: tuple[int, int] = (0, 360),
    ) -> None:
        """Periapsis is to the right. `span` is in degrees of true anomaly; a plan is dashed."""
        rays = (Vector2(1, 0).rotate(degrees) for degrees in range(span[0], span[1] + 1, 3))
        points = (focus + ray * (periapsis * (1 + e) / (1 + e * ray.x)) for ray in rays)
        self.line(points, colour, dashed=colour == self.palette.plan)

    def arrow(self, start: XY, end: XY, colour: Colour) -> None:
        barb = (Vector2(start) - end).normalize() * 8
        self.line((start, end), colour)
        self.line((end + barb.rotate(28), end, end + barb.rotate(-28)), colour)

    def planet(self, at: XY, radius: float = 9) -> None:
        self.dot(at, radius, self.palette.dim)


def _apsides(s: Sketch) -> None:
    s.conic((36, 0), 24, 0.6, s.palette.path)
    s.planet((36, 0))
    for x, name in ((60, "Pe"), (-60, "Ap")):
        s.dot((x, 0), 4, s.palette.text)
        s.label(name, (x * 1.3, 0), s.palette.path)


def _along(s: Sketch) -> None:
    s.conic((0, -22), 44, 0, s.palette.path, (-30, 210))
    s.planet((0, -22))
    s.arrow((0, 22), (-58, 22), s.palette.plan)
    s.arrow((0, 22), (58, 22), s.palette.soft)
    s.dot((0, 22), 4, s.palette.text)
    s.label("prograde", (-46, 40), s.palette.plan)
    s.label("retrograde", (46, 40), s.palette.soft)


def _across(s: Sketch) -> None:
    s.conic((-40, 0), 60, 0, s.palette.path, (-51, 51))
    s.planet((-50, 0))
    s.arrow((20, 0), (66, 0), s.palette.plan)
    s.arrow((20, 0), (-24, 0), s.palette.soft)
    s.dot((20, 0), 4, s.palette.text)
    s.label("out", (56, 16), s.palette.plan)
    s.label("in", (-12, 16), s.palette.soft)


def _hohmann(s: Sketch) -> None:
    s.conic((0, 0), 22, 0, s.palette.path)
    s.conic((0, 0), 50, 0, s.palette.target)
    s.conic((0, 0), 22, 28 / 72, s.palette.plan, (0, 180))
    s.planet((0, 0))
    for x, name in ((22, "1"), (-50, "2")):
        s.dot((x, 0), 4, s.palette.plan)
        s.label(name, (x + (12 if x > 0 else -12), 0), s.palette.plan)


def _delta_v(s: Sketch) -> None:
    s.arrow((-80, 16), (20, 16), s.palette.path)
    s.arrow((24, 16), (80, 16), s.palette.plan)
    s.arrow((-80, -20), (80, -20), s.palette.text)
    s.label("speed before", (-30, 32), s.palette.path)
    s.label("Δv", (52, 32), s.palette.plan)
    s.label("speed after", (0, -36), s.palette.text)


def _sphere(s: Sketch) -> None:
    s.planet((-70, 0), 13)
    s.conic((-70, 0), 105, 0, s.palette.faint, (-27, 27))
    s.dot((35, 0), 34, s.palette.target, outline=1)
    s.planet((35, 0), 5)
    s.conic((35, 0), 14, 1.5, s.palette.path, (-102, 102))


def _window(s: Sketch) -> None:
    s.conic((0, 0), 22, 0, s.palette.path)
    s.conic((0, 0), 50, 0, s.palette.faint)
    s.conic((0, 0), 22, 28 / 72, s.palette.plan, (0, 180))
    s.planet((0, 0))
    s.dot((22, 0), 4, s.palette.text)
    s.dot((17, 47), 5, s.palette.target)
    s.label("now", (32, 50), s.palette.target, "left")
    s.dot((-50, 0), 5, s.palette.target, outline=1)
    s.label("then", (-60, 0), s.palette.target, "right")


def _escape(s: Sketch) -> None:
    s.conic((44, 0), 17, 0, s.palette.faint)
    s.conic((44, 0), 17, 0.62, s.palette.path)
    s.conic((44, 0), 17, 1.0, s.palette.plan, (-114, 114))
    s.planet((44, 0), 8)


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    meaning: str
    sketch: Callable[[Sketch], None]

    def draw(self, ui: Ui, card: FRect) -> None:
        ui.box(card, ui.palette.raised)
        self.sketch(Sketch(ui, (card.centerx, card.y + 68)))
        ui.text(self.term, (card.x + 16, card.y + 146), theme.STRONG)
        words = FRect(card.x + 16, card.y + 162, card.w - 32, card.h - 166)
        ui.paragraph(self.meaning, words, theme.SMALL, ui.palette.soft)


ENTRIES = (
    Term(
        "Apoapsis, periapsis",
        "The highest (Ap) and lowest (Pe) points of an orbit. A burn at one moves the other.",
        _apsides,
    ),
    Term(
        "Prograde, retrograde",
        "Along your motion, and against it. Prograde lifts the far side of the orbit; "
        "retrograde lowers it.",
        _along,
    ),
    Term(
        "Radial, out of plane",
        "Radial burns swing the orbit round. Out-of-plane burns tilt it. Both cost a lot.",
        _across,
    ),
    Term(
        "Hohmann transfer",
        "Burn until Ap touches the target, coast half a lap, and burn again to stay there.",
        _hohmann,
    ),
    Term(
        "Delta-v (Δv)",
        "Fuel, counted as the change of speed that it can buy. Coasting is free.",
        _delta_v,
    ),
    Term(
        "Sphere of influence",
        "Inside it, your orbit is measured around that body: it is your primary.",
        _sphere,
    ),
    Term(
        "Transfer window",
        "The moment to leave, so that you and the target reach the same place together.",
        _window,
    ),
    Term(
        "Escape velocity",
        "At 1.41 times the speed of a circular orbit, the path opens and never comes back.",
        _escape,
    ),
)
# What the first lessons need, to read while the first launch compiles.
FIRST_WORDS = (*ENTRIES[:2], ENTRIES[3])
