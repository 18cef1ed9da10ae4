"""The HUD as a picture that is kept from frame to frame.

To draw all of it would be a third of a frame, and its figures cannot be read sixty times a second.
So the panels that hold figures take turns.
"""

from collections.abc import Sequence

from pygame import Rect

from game.render.draw.clip import Size
from game.render.draw.overlay import Overlay
from game.render.hud.panel import Panel
from game.render.ui.theme import RADIUS, Theme
from game.render.widgets import Ui


class KeptHud:
    """No panel is left for more than `frames`. `areas` are their pixels."""

    def __init__(self, frames: int) -> None:
        self.areas: list[Rect] = []
        self._frames, self._frame, self._drawn_at = frames, 0, 0
        self._contents: list[object] = []
        self.release()

    def release(self) -> None:
        self.overlay = Overlay((1, 1))
        self._ui = Ui(self.overlay.buffer, Theme())

    def advance(self) -> None:
        self._frame += 1

    def forget(self) -> None:
        self.areas = []

    def ui(self, size: Size, look: Theme) -> Ui:
        """For the panels to draw on."""
        if self._ui.size != size:
            self.overlay = Overlay(size)
        if (self._ui.size, self._ui.theme) != (size, look):
            self._ui = Ui(self.overlay.buffer, look, panel_opacity=255)
            self.forget()
        return self._ui

    def due(self, panels: Sequence[Panel]) -> list[Panel]:
        """Those that must be drawn now, whose places it has cleared."""
        areas = [self._ui.pixels(panel.rect) for panel in panels]
        before, self._contents = self._contents, [panel.content for panel in panels]
        skipped, self._drawn_at = self._frame - self._drawn_at != 1, self._frame
        if areas != self.areas or skipped or self._frames == 1:
            self.areas = areas
            self.overlay.clear()
            return list(panels)
        taking_turns = [at for at, panel in enumerate(panels) if panel.content is None]
        due = set(taking_turns[self._frame % self._frames :: self._frames])
        due |= {at for at, panel in enumerate(panels) if panel.content != before[at]}
        if any(len(areas[at].collidelistall(areas)) > 1 for at in due):
            due = set(range(len(panels)))
        for at in due:
            self.overlay.erase_corners(areas[at], self._ui.theme.px(RADIUS))
        return [panels[at] for at in sorted(due)]
