"""While the world waits: the level's story, and how to set time going."""

from dataclasses import replace

from pygame import FRect

from game.app.choices import Pages
from game.app.flight.add_on import AddOn
from game.render.flight.frame import Frame
from game.render.ui import theme
from game.render.widgets import Ui

_WIDTH, _GAP, _LINE = 330, 12, 21
_FOOT, _HEAD = 76, 44
_WAITING = "A burn or {next_event} starts the timer."
_MORE = "{help} keys and glossary"


class Briefing(AddOn):
    _covered: tuple[FRect, ...] = ()

    def start(self) -> None:
        self._pages = Pages()

    def act(self, action: str) -> bool:
        return bool(self._covered) and self._pages.act(action)

    def dress(self, frame: Frame) -> Frame:
        return replace(frame, covered=frame.covered + self._covered) if self._covered else frame

    def draw(self, ui: Ui) -> None:
        flight = self.flight
        if not flight.waiting or self.app.scene is not flight:
            self._covered = ()
            return
        top, bottom = self._room(ui)
        if flight.world.ticks and bottom - top < _FOOT:  # A tour's four cards can fill the edge.
            self._covered = ()
            return
        width, most = _WIDTH - 2 * theme.PADDING, int((bottom - top - _FOOT - _HEAD) / _LINE)
        story = flight.level.briefing if flight.world.ticks == 0 and most > 0 else ""
        lines = self._pages.showing(ui, story, theme.SMALL, width, most)
        panel = FRect(theme.MARGIN, top, _WIDTH, _FOOT + _HEAD * bool(story) + _LINE * len(lines))
        self._covered = (panel,)
        ui.panel(panel)
        x = panel.x + theme.PADDING
        if story:
            ui.text("BRIEFING", (x, panel.y + 22), theme.CAPTION, ui.palette.dim)
            self._pages.draw_turner(self.app, ui, (panel.right - theme.PADDING, panel.y + 22))
            for row, line in enumerate(lines):
                ui.text(line, (x, panel.y + 46 + row * _LINE), theme.SMALL, ui.palette.soft)
        keys = self.app.devices.labels
        ui.keyed_text(_WAITING, keys, (x, panel.bottom - 54), theme.BODY, ui.palette.plan)
        ui.keyed_text(_MORE, keys, (x - 3, panel.bottom - 25), theme.SMALL, ui.palette.dim)

    def _room(self, ui: Ui) -> tuple[float, float]:
        """The heights between which the left edge is free of the view's own panels."""
        middle = ui.size[1] / 2
        left = [p for p in self.flight.view.hud if p.left < ui.theme.px(_WIDTH)]
        top = max((p.bottom for p in left if p.centery < middle), default=0)
        bottom = min((p.top for p in left if p.centery >= middle), default=2 * middle)
        return top / ui.scale + _GAP, bottom / ui.scale - _GAP
