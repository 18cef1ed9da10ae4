"""What a sandbox's GIF and its live view draw alike: trails and dust."""

from collections.abc import Sequence

import numpy as np

from game.orbit.vectors import Array
from game.render.draw.canvas import Canvas, Pen
from game.render.ui import theme
from game.render.ui.theme import Colour
from game.sandbox.scenario import Particle, trailed

_DUST_RADIUS = 2.6  # design units


def ink_of(body: Particle) -> Colour:
    """Its colour, lightened as far as it takes to show against space."""
    red, green, blue = body.look.color
    lightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    return theme.mix(body.look.color, theme.STANDARD.text, max(0.0, 0.5 - lightness))


def draw_trail(canvas: Canvas, points: Array, pen: Pen, fading: bool) -> None:
    """Breaks where the path doubles back, as that of an orbit too quick for its samples does."""
    chords = np.diff(points, axis=0)
    points = points.copy()
    points[1:-1][np.einsum("ij,ij->i", chords[:-1], chords[1:]) < 0] = np.nan
    canvas.stroke(points, pen, np.linspace(0 if fading else 1, 1, len(points)) ** 1.5)


def distinct(bodies: Sequence[Particle], points: Array, apart: float) -> list[int]:
    """The bodies to draw: all but those, such as moons, that a far heavier one would cover."""
    masses = np.array([body.mass for body in bodies])
    near = abs(points[:, None] - points).max(axis=2) < apart
    covered = (near & (masses > 5 * masses[:, None])).any(axis=1)
    return [int(index) for index in np.flatnonzero(~covered)]


class Dust:
    """The bodies that are drawn as specks."""

    def __init__(self, bodies: Sequence[Particle]) -> None:
        self._rows = np.setdiff1d(np.arange(len(bodies)), np.array(trailed(bodies), int))
        self._spots = np.zeros((len(self._rows), 6))
        for spot, row in zip(self._spots, self._rows, strict=True):
            spot[3:] = bodies[row].look.color

    def draw(self, canvas: Canvas, points: Array) -> None:
        """`points` has every body's place on the canvas."""
        self._spots[:, :2] = points[self._rows]
        self._spots[:, 2] = max(1.5, _DUST_RADIUS * canvas.scale)
        canvas.glows(self._spots, focus=0.5)
