"""The live sandbox: bodies, trails and the fling being aimed, through the game's own camera."""

import math
from collections.abc import Iterable

import numpy as np
import pygame

from game.orbit.vectors import ZERO, Array, Vector, vector
from game.render.bodies import globes
from game.render.camera import Aim, Camera
from game.render.draw import clip
from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point, Size
from game.render.sandbox.marks import Dust, distinct, draw_trail, ink_of
from game.render.ui import theme
from game.render.ui.labels import Label, Labels, Line
from game.sandbox.live import Live
from game.sandbox.scenario import Particle

_GRAB = 14  # design units from a body's edge within which a click picks it
_ARROW_HEAD = ((0.3, 0), (-1, 0.55), (-1, -0.55))


class SandboxView:
    """`followed` is the index of the body that the picture and the trails move with, if any."""

    def __init__(self, live: Live) -> None:
        self.live = live
        self.followed: int | None = None
        self._span = live.scenario.span()
        self.camera = Camera(self._span * 1e-7, self._span * 1e3)
        self._projection = self.camera.projection((1, 1))
        self._labels = Labels()
        self._bodies = live.bodies
        self._dust = Dust(live.bodies)
        self._scale = 1.0

    def follow(self, index: int | None) -> None:
        """Move with that body, at the same zoom."""
        self._notice_changes()
        span = self.camera.chosen_span
        self.camera.offset = self.camera.offset + self.anchor()
        self.followed = index
        self.camera.offset = self.camera.offset - self.anchor()
        self.camera.look_at(index)
        self.camera.chosen_span = span

    def show_all(self) -> None:
        """Back to the first view, from above, around wherever the bodies have gone."""
        self.follow(None)
        self.camera.offset = self.camera.offset - self.live.recentre()
        self.camera.release()

    def anchor(self) -> Array:
        return np.zeros(3) if self.followed is None else self.live.positions()[self.followed]

    def update(self, dt: float, size: Size) -> None:
        self._notice_changes()
        self.camera.follow(dt, Aim(None, self._span), size, lambda *_: ZERO)
        self._projection = self.camera.projection(size)

    def unproject(self, point: Point) -> Array:
        """Where a pixel is, from the followed body, in the plane that faces the viewer."""
        projection = self._projection
        across: Array = (point - projection.middle) @ projection.axes[:2] / projection.zoom
        return across + self.camera.offset

    def body_at(self, point: Point) -> int | None:
        """The heaviest body within reach of a pixel."""
        self._notice_changes()
        points = self._on_screen(self.live.positions() - self.anchor())
        radii = np.array([self._radius(body) for body in self._bodies])
        gaps = np.hypot(*(points - point).T) - radii
        near = np.flatnonzero(gaps < _GRAB * self._scale).tolist()
        return max(near, key=lambda i: (self._bodies[i].mass, -gaps[i]), default=None)

    def draw(self, canvas: Canvas, look: theme.Theme, taken: Iterable[pygame.Rect] = ()) -> None:
        """Paint over a backdrop. No label goes in the `taken` areas."""
        self._notice_changes()
        self._scale = canvas.scale
        positions = self.live.positions() - self.anchor()
        points = self._on_screen(positions)
        shown = self.live.trails.bodies
        self._dust.draw(canvas, points)
        self._draw_trails(canvas)
        self._labels.begin(taken)
        solid = [self._bodies[index] for index in shown]
        for column in distinct(solid, points[shown], theme.SMALLEST_PLANET * canvas.scale):
            self._draw_body(canvas, look, shown[column], positions, points)
        if self.followed is not None:
            x, y = points[self.followed].tolist()
            radius = self._radius(self._bodies[self.followed]) + 7 * canvas.scale
            if radius < max(canvas.size):
                canvas.circle((x, y), radius, Pen(look.palette.target, 1.5))
        self._labels.draw(canvas)

    def draw_aim(
        self, canvas: Canvas, look: theme.Theme, body: Particle, tip: Point, path: Array
    ) -> None:
        """A body about to be flung toward the pixel `tip`, and its `path` from the followed one."""
        points = self._on_screen(path)
        x, y = points[0].tolist()
        canvas.stroke(points, Pen(look.palette.plan, 1.8, dash=11), np.linspace(1, 0.2, len(path)))
        if (length := math.dist((x, y), tip)) > 0:
            facing = (tip[0] - x) / length, (tip[1] - y) / length
            canvas.stroke([(x, y), tip], Pen(look.palette.text, 1.5, 0.8))
            canvas.polygon(placed(_ARROW_HEAD, tip, facing, 10 * canvas.scale), look.palette.text)
        globes.draw_globe(canvas, body.look, (x, y), self._radius(body), globes.STUDIO_LIGHT)

    def draw_sight(self, canvas: Canvas, look: theme.Theme, at: Point) -> None:
        """Where a body is about to be put."""
        pen = Pen(look.palette.plan, 1.8, halo=0.25)
        canvas.circle(at, 12 * canvas.scale, pen)
        for facing in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            canvas.stroke(placed([(6, 0), (20, 0)], at, facing, canvas.scale), pen)

    def _notice_changes(self) -> None:
        """Bodies come and go, so find the followed one again by its name."""
        if self._bodies is not self.live.bodies:
            name = None if self.followed is None else self._bodies[self.followed].name
            self._bodies, self._dust = self.live.bodies, Dust(self.live.bodies)
            names = [body.name for body in self._bodies]
            if self.followed is None or names[self.followed : self.followed + 1] != [name]:
                self.followed = names.index(name) if name in names else None

    def _on_screen(self, positions: Array) -> Array:
        return self._projection.points(positions - self.camera.offset)

    def _radius(self, body: Particle) -> float:
        least = theme.SMALLEST_STAR if body.look.kind == "star" else theme.SMALLEST_PLANET
        return max(body.radius * self._projection.zoom, 0 if body.dust else least * self._scale)

    def _draw_trails(self, canvas: Canvas) -> None:
        trails = self.live.trails
        samples = trails.samples
        if self.followed in trails.bodies:
            samples = samples - samples[:, [trails.bodies.index(self.followed)]]
        else:
            samples = samples - self.anchor()
        for column, index in enumerate(trails.bodies):
            points = self._on_screen(samples[:, column])
            if index != self.followed:
                draw_trail(canvas, points, Pen(ink_of(self._bodies[index]), 1.7, 0.9), fading=True)

    def _draw_body(
        self, canvas: Canvas, look: theme.Theme, index: int, positions: Array, points: Array
    ) -> None:
        body, (x, y) = self._bodies[index], points[index].tolist()
        radius = self._radius(body)
        if clip.shows((x, y), canvas.size, radius * globes.reach(body.look)):
            if body.look.kind != "star" and radius < _GRAB * canvas.scale:
                canvas.glow((x, y), radius + 11 * canvas.scale, ink_of(body), 0.9)
            globes.draw_globe(canvas, body.look, (x, y), radius, self._light(index, positions))
            self._labels.keep_clear((x, y), radius)
            name = Line(body.name[:32], theme.SMALL, look.palette.soft)
            self._labels.add(
                Label(index, (x, y), radius + 6 * canvas.scale, [name], rank=-body.mass)
            )

    def _light(self, index: int, positions: Array) -> Vector:
        stars = [i for i in self.live.trails.bodies if self._bodies[i].look.kind == "star"]
        if stars:
            brightest = max(stars, key=lambda star: self._bodies[star].mass)
            toward = self._projection.axes @ (positions[brightest] - positions[index])
            if 0 < (length := math.hypot(*toward)) < math.inf:
                return vector(toward / length)
        return globes.STUDIO_LIGHT
