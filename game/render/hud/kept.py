"""The HUD as the steps that paint it, which serve for several frames.

Its figures cannot be read sixty times a second, and setting them costs a sixth of a frame.
"""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Rect

from game.render.draw.framebuffer import Framebuffer
from game.render.hud.panel import Panel
from game.render.ui.theme import Theme
from game.render.widgets import Ui


class KeptHud:
    """`areas` are the panels' pixels, and `spare` is the room that they leave for an inset."""

    def __init__(self, frames: int) -> None:
        self.areas: list[Rect] = []
        self.spare = FRect()
        self._frames, self._age = frames, 0
        self._steps: list[Callable[[], object]] = []
        self._shown: object = None

    def advance(self) -> bool:
        """Count a frame. Returns whether it is one in which the panels are set afresh."""
        self._age = (self._age + 1) % self._frames
        if not self._age:
            self._shown = None
        return not self._age

    def refresh(
        self,
        buffer: Framebuffer,
        look: Theme,
        urgent: object,
        lay_out: Callable[[Ui], tuple[list[Panel], FRect]],
    ) -> None:
        """Set it afresh if its frames have passed, or at once if what is `urgent` has changed."""
        shown = buffer, look, urgent
        if shown == self._shown:
            return
        self._shown = shown
        self._steps = steps = []
        ui = Ui(buffer, look, lambda paint, *given: steps.append(partial(paint, *given)))
        panels, self.spare = lay_out(ui)
        self.areas = [ui.pixels(panel.rect) for panel in panels]
        for panel in panels:
            panel.draw()

    def draw(
        self,
    ) -> None:
        for step in self._steps:
            step()
