"""Behind the menu, the proofs of the bundled levels play one after another."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from game.app.runs.replay_view import ReplayView
from game.app.scene import Scene
from game.level import catalogue
from game.render.flight.frame import Options
from game.render.ui.backdrop import backdrop, dim_to_stars
from game.render.widgets import Ui
from game.runs.medals import proof_of

if TYPE_CHECKING:
    from game.app.shell import App

_VEIL = 120  # of 255
_FADE = 0.8  # s
_LINGER = 2.0  # s on the final orbit, with the fade


class Attract(Scene):
    """With reduced motion, and until the kernels are ready, there are only the stars."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries = itertools.cycle([e for pack in catalogue.packs() for e in pack.entries])
        self._age = self._length = 0.0
        self.showing: ReplayView | None = None

    def update(self, dt: float) -> None:
        app = self.app
        if app.settings.reduced_motion or not app.kernels().ready:
            self.showing = None
            return
        dt = min(dt, 0.1)
        self._age += dt
        if self._age >= self._length:
            self._take_next()
        if self.showing:
            self.showing.play(dt)
            self.showing.update(dt, app.window.surface.size, Options(app.theme, hud=False))

    def _take_next(self) -> None:
        entry = next(self._entries, None)
        level = entry and entry.level
        proof = level and proof_of(level)
        self.showing = ReplayView(proof, level) if level and proof else None
        self._age, self._length = 0.0, proof.result.seconds + _LINGER if proof else _FADE

    def draw(self, ui: Ui) -> None:
        if self.showing is None:
            ui.surface.blit(backdrop(ui.size), (0, 0))
            return
        self.showing.draw(ui.surface)
        shown = min(self._age / _FADE, (self._length - self._age) / _FADE, 1.0)
        dim_to_stars(ui.surface, round(255 - (255 - _VEIL) * shown))
