"""Stands in for a scene until the kernels that it needs are ready."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import FRect, Surface, Vector2

from game.app.platform.kernels import Kernels
from game.app.scene import Scene
from game.app.scenes.glossary import FIRST_WORDS
from game.render.ui import theme
from game.render.ui.backdrop import backdrop
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_REST = 0.04  # s in each frame, which leaves the cores to the compilers
_INNER, _OUTER = 44, 104
_CARD, _GAP = (280, 256), 14


class Loading(Scene):
    def __init__(self, app: App, kernels: Kernels, make: Callable[[], Scene]) -> None:
        super().__init__(app)
        self._kernels = kernels
        self._make = make
        self._age = 0.0
        self._still: tuple[object, Surface] | None = None  # all that does not move
        kernels.hurry()

    @property
    def caption(self) -> str:
        return f"Compiling {self._kernels.progress:.0%}" if self._kernels.compiling else "Loading"

    def act(self, action: str) -> bool:
        if action == "back":
            self.app.pop()
        return action == "back"

    def update(self, dt: float) -> None:
        self._age += dt
        if self._kernels.ready:
            self.app.replace(self._make())
        elif self._kernels.compiling:
            time.sleep(_REST)

    def draw(self, ui: Ui) -> None:
        compiling = self._kernels.compiling
        x, y = ui.rect.centerx, ui.rect.centery - (230 if compiling else 60)
        key = ui.size, ui.theme, compiling
        if self._still is None or self._still[0] != key:
            self._still = key, backdrop(ui.size).copy()
            self._draw_words(Ui(self._still[1], ui.theme), x, y, compiling)
        ui.blit(self._still[1], (0, 0))
        self._draw_transfer(ui, Vector2(x, y))
        if compiling:
            ui.bar(FRect(x - 180, y + 208, 360, 8), self._kernels.progress, ui.palette.path)

    def _draw_words(self, ui: Ui, x: float, y: float, compiling: bool) -> None:
        ui.text("TWOBURN", (x, y + 160), theme.DISPLAY, align="centre")
        if compiling:
            note = "Compiling the physics for this machine. This happens only once."
            ui.text(note, (x, y + 244), theme.BODY, ui.palette.dim, "centre")
            for place, entry in enumerate(FIRST_WORDS):
                left = x + (place - len(FIRST_WORDS) / 2) * (_CARD[0] + _GAP) + _GAP / 2
                entry.draw(ui, FRect((left, y + 290), _CARD))

    def _draw_transfer(self, ui: Ui, centre: Vector2) -> None:
        """A Hohmann transfer, dot by dot."""
        ui.dot((centre.x, centre.y), 16, ui.palette.path)
        ui.dot((centre.x, centre.y), _INNER, ui.palette.faint, outline=1)
        ui.dot((centre.x, centre.y), _OUTER, ui.palette.target, outline=2)
        eccentricity = (_OUTER - _INNER) / (_OUTER + _INNER)
        flown = 180 if ui.theme.reduced_motion else min(180, int(self._age * 110) % 240)
        for degrees in range(0, flown + 1, 6):
            direction = Vector2(1, 0).rotate(-degrees)
            radius = _INNER * (1 + eccentricity) / (1 + eccentricity * direction.x)
            x, y = centre + direction * radius
            ui.dot((x, y), 4.5 if degrees + 6 > flown else 1.6, ui.palette.plan)
