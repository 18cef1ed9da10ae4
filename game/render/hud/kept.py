"""The HUD as a picture that is kept from frame to frame.

To draw all of it would be a third of a frame, and its figures cannot be read sixty times a second.
So the panels that hold figures take turns.
"""

from collections.abc import Mapping, Sequence

from pygame import Rect, Surface

from game.render.draw.clip import Point, Size
from game.render.draw.overlay import Overlay, Piece
from game.render.hud.panel import Panel
from game.render.ui.theme import RADIUS, Theme
from game.render.widgets import Ui


class _ListingUi(Ui):
    """While it has a list of `pieces`, it adds to that and does not blit."""

    pieces: list[Piece] | None = None

    def blit(self, image: Surface, at: Point | Rect, blend: int = 0) -> None:
        if self.pieces is None:
            super().blit(image, at, blend)
        else:
            self.pieces.append(Piece(image, Rect(at[:2], image.size), blend))


class KeptHud:
    """No panel is left for more than `frames`. `areas` are their pixels."""

    def __init__(self, frames: int) -> None:
        self.areas: list[Rect] = []
        self._frames, self._frame, self._drawn_at = frames, 0, 0
        self._contents: list[object] = []
        self._pieces: dict[int, list[Piece]] = {}
        self._afresh = True  # Nothing has been drawn since the overlay was cleared.
        self.release()

    def release(self) -> None:
        self.overlay = Overlay((1, 1))
        self._ui = _ListingUi(self.overlay.buffer, Theme())

    def advance(self) -> None:
        self._frame += 1

    def forget(self) -> None:
        self.areas = []

    def ui(self, size: Size, look: Theme) -> Ui:
        """For the panels to draw on."""
        if self._ui.size != size:
            self.overlay = Overlay(size)
        if (self._ui.size, self._ui.theme) != (size, look):
            self._ui = _ListingUi(self.overlay.buffer, look, panel_opacity=255)
            self.forget()
        return self._ui

    def due(self, panels: Sequence[Panel]) -> dict[int, Panel]:
        """Those that must be drawn now, by their numbers."""
        areas = [self._ui.pixels(panel.rect) for panel in panels]
        before, self._contents = self._contents, [panel.content for panel in panels]
        skipped, self._drawn_at = self._frame - self._drawn_at != 1, self._frame
        if areas == self.areas and not skipped and self._frames > 1:
            taking_turns = [at for at, panel in enumerate(panels) if panel.content is None]
            due = taking_turns[self._frame % self._frames :: self._frames]
            due += [at for at, panel in enumerate(panels) if panel.content != before[at]]
            if all(len(areas[at].collidelistall(areas)) <= 1 for at in due):
                return {at: panels[at] for at in due}
        self.areas, self._pieces, self._afresh = areas, {}, True
        self.overlay.clear()
        return dict(enumerate(panels))

    def draw(self, due: Mapping[int, Panel]) -> None:
        afresh, self._afresh = self._afresh, False
        for at, panel in due.items():
            before = self._pieces.pop(at, [])
            if not afresh and not panel.unchanging_images:
                self.overlay.erase_corners(self.areas[at], self._ui.theme.px(RADIUS))
            self._ui.pieces = [] if panel.unchanging_images and not afresh else None
            panel.draw()
            if self._ui.pieces:
                self._pieces[at] = self._ui.pieces
                self.overlay.retouch(before, self._pieces[at])
