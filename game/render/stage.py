"""One picture of the world at one instant, and the tools that every layer draws on it with."""

import math
from collections.abc import Hashable, Sequence

import numpy as np
import pygame

from game.orbit.vectors import ZERO, Array, Vector, add
from game.pilot.computer.frames import PathFrame
from game.render.draw import clip
from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point
from game.render.draw.conics import ConicOutline
from game.render.draw.projection import Projection
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.labels import Label, Labels, Line
from game.render.ui.theme import Colour, Theme
from game.sim.components import Centre
from game.sim.physics.rails import Rails

_DIAMOND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)], float)
_ARROW_HALF = np.array([(1, 0), (-0.7, 0.8), (-0.3, 0)])
_ARROW_INSET = 22  # design units from the edge of the window


class Stage:
    """`positions` are those of `rails.centres` at `time`, from the middle of the picture.

    `panels` are the areas that the HUD covers; `clock` is real seconds, for what blinks.
    Without `pointing` it draws no arrows.
    """

    def __init__(
        self,
        canvas: Canvas,
        look: Theme,
        projection: Projection,
        rails: Rails,
        time: float,
        positions: Array,
        figures: Figures,
        labels: Labels,
        panels: Sequence[pygame.Rect] = (),
        clock: float = 0.0,
        pointing: bool = True,
    ) -> None:
        self.canvas = canvas
        self.theme, self.palette, self.scale = look, look.palette, look.scale
        self.projection, self.size, self.zoom = projection, projection.size, projection.zoom
        self.rails, self.time = rails, time
        self.figures, self.labels, self.panels = figures, labels, panels
        self._pointing = pointing
        self.path_frame: PathFrame | None = None
        self.clock = 0.0 if look.reduced_motion else clock
        self.positions = np.ascontiguousarray(positions)
        self.icon_scale = 1.0  # Ships and stations are drawn larger in a close shot.
        self.points = projection.points(self.positions)
        labels.begin(panels)

    def place(self, centre: Centre | None) -> Array:
        position: Array = self.positions[self.rails.index(centre)]
        return position

    def position(self, centre: Centre | None) -> Vector:
        """`place`, as plain numbers."""
        x, y, z = self.positions[self.rails.index(centre)].tolist()
        return x, y, z

    def point(self, centre: Centre | None, offset: Vector = ZERO) -> Point:
        """The pixel of a position given relative to a body, as that body stands now."""
        return self.projection.point(add(self.position(centre), offset))

    def carried(self, centre: Centre | None, offsets: Array, times: Array) -> Array:
        """Where positions on a path are drawn, given relative to a body at those times."""
        if (frame := self.path_frame) is None:
            return offsets + self.place(centre)
        return frame.carry(self.rails, centre, offsets, times, self.time) + self.place(frame.body)

    def spot(self, centre: Centre | None, offset: Vector, time: float) -> Point:
        """The pixel of one position on a path."""
        if self.path_frame is None:
            return self.point(centre, offset)
        position = self.carried(centre, np.array([offset]), np.array([time]))[0]
        return self.projection.point(position.tolist())

    def shows(self, centre: Centre | None, radius: float) -> bool:
        """Whether anything within `radius` of a body can be on the screen."""
        return clip.shows(self.point(centre), self.size, radius * self.zoom)

    def outward(self, centre: Centre | None, at: Point) -> Point:
        """The unit vector from a body toward a pixel."""
        x, y = self.point(centre)
        length = math.hypot(at[0] - x, at[1] - y)
        return ((at[0] - x) / length, (at[1] - y) / length) if length else (1.0, 0.0)

    def conic(
        self,
        conic: ConicOutline,
        around: Centre | None,
        pen: Pen,
        first: float = 0.0,
        last: float = math.tau,
        fade: tuple[float, float] = (1.0, 1.0),
    ) -> None:
        """The arc between two anomalies, its opacity running from `fade[0]` to `fade[1]`.

        It is stroked, so that the first lesson need not wait for the kernel of `Canvas.curve`.
        """
        points, opacity = conic.trace(self.projection, self.place(around), first, last, fade)
        self.canvas.stroke(points, pen, opacity)

    def sphere(self, centre: Centre | None, radius: float, pen: Pen, offset: Vector = ZERO) -> None:
        """The outline of a sphere at `offset` from a body, unless it is too small to see."""
        pixels = radius * self.zoom
        if 2 < pixels < math.inf and clip.shows(self.point(centre, offset), self.size, pixels + 9):
            outline = ConicOutline.circle(radius, self.projection.axes[:2])
            middle = add(self.position(centre), offset)
            self.canvas.stroke(outline.trace(self.projection, middle, 0, math.tau)[0], pen)

    def label(
        self,
        key: Hashable,
        at: Point,
        title: str,
        colour: Colour,
        detail: str = "",
        toward: Point = (1.0, 0.0),
        rank: float = 5,
        radius: float = theme.MARKER_SIZE + 2,
        more: Sequence[Line] = (),
    ) -> None:
        """A title over a line of figures. `radius` is the room to leave, in design units."""
        lines = [Line(title, theme.LABEL, colour)]
        if detail:
            lines.append(Line(detail, theme.FIGURE_SMALL, self.palette.text))
        self.labels.add(Label(key, at, radius * self.scale, [*lines, *more], toward, rank))

    def marker(self, at: Point, shape: str, colour: Colour) -> None:
        """A "diamond", "hollow" diamond, "ring", "bullseye" or "cross" that labels keep off."""
        size, canvas = theme.MARKER_SIZE * self.scale, self.canvas
        if not clip.shows(at, self.size, 2 * size):
            return
        self.labels.keep_clear(at, size)
        if shape in ("diamond", "hollow"):
            corners = placed(_DIAMOND, at, (1, 0), size * 1.1)
            canvas.polygon(corners[:-1], colour if shape == "diamond" else self.palette.space)
            canvas.stroke(corners, Pen(colour, 1.5))
        elif shape == "cross":
            for arm in ([(-1, -1), (1, 1)], [(-1, 1), (1, -1)]):
                canvas.stroke(placed(arm, at, (1, 0), size), Pen(colour, 2.6, halo=0.3))
        elif shape == "ring":
            canvas.disc(at, 0.7 * size, self.palette.space)
            canvas.circle(at, 0.7 * size, Pen(colour, 1.8))
        else:
            canvas.circle(at, 1.55 * size, Pen(colour, 1.8))
            canvas.disc(at, 0.55 * size, colour)

    def arrow(self, key: Hashable, at: Point, title: str, colour: Colour, detail: str = "") -> None:
        """If `at` is off the screen or under the HUD, point to it from the nearest free edge."""
        if not self._pointing or (clip.shows(at, self.size) and not self.labels.covers(at)):
            return
        inset = round(_ARROW_INSET * self.scale)
        box = pygame.Rect((0, 0), self.size).inflate(-2 * inset, -2 * inset)
        tip = clip.leaving(at, box, [panel.inflate(2 * inset, 2 * inset) for panel in self.panels])
        if tip is None:
            return
        angle = math.atan2(at[1] - box.centery, at[0] - box.centerx)
        facing, size = (math.cos(angle), math.sin(angle)), 11 * self.scale
        for side in ((1, 1), (1, -1)):
            self.canvas.polygon(placed(_ARROW_HALF * side, tip, facing, size), colour)
        self.labels.keep_clear(tip, size)
        self.label(("arrow", key), tip, title, colour, detail, (-facing[0], -facing[1]), 1, 12)
