"""The frames of `simulate`. Old trail stays on a sheet of its own, so any length costs the same."""

import pygame

from game.render.draw.canvas import Canvas, Pen
from game.render.draw.framebuffer import blank
from game.render.draw.pixels import Pixels
from game.render.draw.projection import Projection
from game.render.sandbox.marks import Dust, distinct, draw_trail, ink_of
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.labels import Label, Labels, Line
from game.render.widgets import Ui
from game.sandbox.run import ScenarioRun

_DESIGN_WIDTH = 900
_SMALLEST_CAPTIONED = 240  # pixels
_DOT = 5.5  # design units: the least radius of a body


class Film:
    def __init__(self, run: ScenarioRun, width: int) -> None:
        self._run = run
        self._bodies = [run.scenario.bodies[index] for index in run.trails.bodies]
        self._inks = [ink_of(body) for body in self._bodies]
        self._dust = Dust(run.scenario.bodies)
        self._labels = Labels()
        size, scale = (width, width), max(width / _DESIGN_WIDTH, 0.7)
        self._projection = Projection(size, width / run.scenario.span())
        self._sheet, self._canvas = Canvas(blank(size), scale), Canvas(blank(size), scale)
        self._ui = Ui(self._canvas.surface, theme.Theme(scale))
        self._sheet.surface.fill(self._ui.palette.space)

    def ink(self, count: int) -> None:
        """Add the newest `count` samples of the trails to the sheet."""
        points = self._projection.points(self._run.trails.samples[-count - 1 :])
        for column, ink in enumerate(self._inks):
            pen = Pen(theme.mix(self._ui.palette.space, ink, 0.55), 1.3)
            draw_trail(self._sheet, points[:, column], pen, fading=False)

    def frame(self) -> Pixels:
        """The present picture. Let go of it before asking for the next."""
        canvas, run = self._canvas, self._run
        canvas.surface.blit(self._sheet.surface, (0, 0))
        tails = self._projection.points(run.trails.samples)
        for column, ink in enumerate(self._inks):
            draw_trail(canvas, tails[:, column], Pen(ink, 2.4), fading=True)
        self._dust.draw(canvas, self._projection.points(run.positions()))
        captioned = canvas.size[0] >= _SMALLEST_CAPTIONED
        self._labels.begin(self._draw_caption() if captioned else [])
        for column in distinct(self._bodies, tails[-1], _DOT * canvas.scale):
            x, y = tails[-1, column].tolist()
            self._draw_body(column, (x, y))
        if captioned and run.scenario.si:
            self._labels.draw(canvas)
        return canvas.pixels

    def _draw_body(self, column: int, at: tuple[float, float]) -> None:
        body, ink, canvas = self._bodies[column], self._inks[column], self._canvas
        dot = _DOT * canvas.scale
        radius = max(body.radius * self._projection.zoom, dot)
        canvas.glow(at, radius + 3 * dot, ink, 0.7)
        canvas.disc(at, radius, ink)
        name = Line(body.name, theme.SMALL, self._ui.palette.soft)
        self._labels.keep_clear(at, radius)
        self._labels.add(Label(column, at, radius + 2, [name], rank=-body.mass))

    def _draw_caption(self) -> list[pygame.Rect]:
        ui, run = self._ui, self._run
        figures, dim = Figures(run.scenario.si), ui.palette.dim
        left, right, foot = theme.MARGIN, ui.rect.w - theme.MARGIN, ui.rect.h - theme.MARGIN
        across = f"{figures.distance(run.scenario.span())} across"
        areas = [
            ui.text(run.scenario.name, (left, theme.MARGIN + 8), theme.TITLE, limit=right - left),
            ui.text(f"t = {figures.duration(run.done * run.dt)}", (left, foot), theme.FIGURE, dim),
        ]
        if areas[-1].right + ui.width(across, theme.FIGURE) + theme.PADDING < right:
            areas.append(ui.text(across, (right, foot), theme.FIGURE, dim, "right"))
        return [ui.pixels(area) for area in areas]
