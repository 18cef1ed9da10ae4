"""The same world again, small, and without its labels or the bodies' orbits."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pygame import FRect, Surface

from game.render.camera import Aim, Camera
from game.render.draw.canvas import Canvas
from game.render.draw.framebuffer import blank
from game.render.draw.projection import Projection
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.labels import Labels
from game.render.widgets import Ui

_SCALE = 0.8  # of the interface's
_BORDER = 5  # design units


class Inset:
    def __init__(self) -> None:
        self.aim: Aim | None = None  # None while there is no inset
        self._picture: Surface = blank((0, 0))

    def draw(
        self,
        ui: Ui,
        rect: FRect,
        name: str,
        main: Stage,
        camera: Camera,
        paint: Callable[[Stage], None],
    ) -> None:
        """`main` is the map's stage, and `paint` draws the world on another."""
        area = ui.pixels(rect.inflate(-2 * _BORDER, -2 * _BORDER))
        if self._picture.size != area.size:
            self._picture = blank(area.size)
        if self.aim:
            self._picture.fill(ui.palette.space)
            paint(self._stage(main, camera, self.aim))
        ui.box(rect, ui.palette.space, ui.palette.border)
        ui.blit(self._picture, area)
        at = (rect.x + 12, rect.y + 16)
        ui.text(name.upper(), at, theme.CAPTION, ui.palette.dim, limit=rect.w - 24)

    def _stage(self, main: Stage, camera: Camera, aim: Aim) -> Stage:
        size, look = self._picture.size, replace(main.theme, scale=_SCALE * main.scale)
        projection = Projection(size, size[0] / aim.span, camera.yaw, camera.tilt)
        seen = main.positions - main.place(aim.anchor) - np.array(aim.offset)
        return Stage(
            *(Canvas(self._picture, look.scale), look, projection, main.rails, main.time),
            *(seen, main.figures, Labels()),
            clock=main.clock,
            pointing=False,
        )
