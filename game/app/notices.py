"""Short messages that show over any scene for a few seconds."""

from dataclasses import dataclass

from pygame import FRect

from game.render.ui import theme
from game.render.widgets import Ui

_MOST = 3
_WIDTH = 560


@dataclass(slots=True)
class Notice:
    text: str
    warning: bool
    seconds_left: float


class Notices:
    def __init__(self) -> None:
        self.showing: list[Notice] = []

    def add(self, text: str, warning: bool) -> None:
        reading_time = 2.0 + len(text) / 25 + 3.0 * warning
        others = [notice for notice in self.showing if notice.text != text]
        self.showing = [*others, Notice(text, warning, reading_time)][-_MOST:]

    def update(self, dt: float) -> None:
        for notice in self.showing:
            notice.seconds_left -= dt
        self.showing = [notice for notice in self.showing if notice.seconds_left > 0]

    def draw(self, ui: Ui) -> None:
        y: float = theme.MESSAGE_TOP
        for notice in self.showing:
            lines = ui.lines(notice.text, theme.BODY, _WIDTH, most=5)
            width = max((ui.width(line, theme.BODY) for line in lines), default=0) + 40
            panel = FRect(ui.rect.centerx - width / 2, y, width, 24 * len(lines) + 20)
            ui.box(
                panel, ui.palette.raised, ui.palette.plan if notice.warning else ui.palette.faint
            )
            for row, line in enumerate(lines):
                ui.text(line, (panel.x + 20, y + 22 + 24 * row))
            y = panel.bottom + 8
