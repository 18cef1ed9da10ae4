"""Where the player picks the colours of the ship and its trail."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from game.app.choices import draw_hints
from game.app.progress import medal_counts, shortfall
from game.app.scene import Scene
from game.level import catalogue
from game.render.flight import craft
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

# The medals that open each of `theme.PAINTS`. No name is the ship's own colour.
PRICES: dict[str, dict[str, int]] = {
    "": {},
    "copper": {"bronze": 6},
    "lagoon": {"silver": 12},
    "rose": {"silver": 30},
    "lime": {"gold": 20},
    "violet": {"gold": 50},
    "crimson": {"author": 10},
    "gold": {"author": 30},
}
_NAMES = tuple(PRICES)
_ROWS = (("ship_colour", "Ship"), ("trail_colour", "Trail"))  # a setting, and its label
_SIZE, _PITCH, _SWATCH = (720, 500), 72, 20


class Hangar(Scene):
    """Moving onto an open colour wears it. Moving onto a locked one tells what opens it."""

    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        levels = (entry.level for pack in catalogue.packs() for entry in pack.entries)
        counts = medal_counts(app.features.personal_best(app, level) for level in levels if level)
        self._missing = {name: shortfall(price, counts) for name, price in PRICES.items()}
        self._row, self._column = 0, self._worn(0)

    @property
    def caption(self) -> str:
        return "Colours"

    def act(self, action: str) -> bool:
        if action in ("left", "right"):
            self._choose(self._row, (self._column + (1 if action == "right" else -1)) % len(_NAMES))
        elif action in ("up", "down"):
            self._choose(1 - self._row, self._worn(1 - self._row))
        elif action in ("back", "confirm", "hangar"):
            self.app.pop()
        else:
            return False
        return True

    def _worn(self, row: int) -> int:
        name = getattr(self.app.settings, _ROWS[row][0])
        return _NAMES.index(name) if name in _NAMES else 0

    def _choose(self, row: int, column: int) -> None:
        self._row, self._column = row, column
        self.app.sound.play("move")
        if not self._missing[_NAMES[column]] and column != self._worn(row):
            self.app.change(**{_ROWS[row][0]: _NAMES[column]})

    def draw(self, ui: Ui) -> None:
        ui.veil(170)
        panel = FRect((0, 0), _SIZE).move_to(center=ui.rect.center)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        ui.text(self.caption, (panel.x + 36, panel.y + 50), theme.HEADING)
        self._draw_ship(ui, FRect(panel.x + 36, panel.y + 88, panel.w - 72, 150))
        for row in range(len(_ROWS)):
            self._draw_row(ui, row, panel.x + 36, panel.y + 286 + row * 64)
        name = _NAMES[self._column]
        words, missing = name.capitalize() or "Standard", self._missing[name]
        if missing:
            words += f" opens with {missing}"
        ink = ui.palette.plan if missing else ui.palette.soft
        ui.text(words, (panel.centerx, panel.y + 408), theme.STRONG, ink, "centre")
        draw_hints(self.app, ui, {"back": "Done"}, (panel.x + 36, panel.bottom - 38), self.act)

    def _draw_row(self, ui: Ui, row: int, x: float, y: float) -> None:
        ui.text(_ROWS[row][1], (x, y), theme.STRONG)
        standard = (theme.STANDARD.hull, theme.STANDARD.trail)[row]
        for column, name in enumerate(_NAMES):
            at, colour = (x + 116 + column * _PITCH, y), theme.PAINTS.get(name, standard)
            if self._missing[name]:
                ui.dot(at, _SWATCH, theme.mix(colour, ui.palette.panel, 0.5), outline=2)
                ui.medal(at, next(iter(PRICES[name])), 7)
            else:
                ui.dot(at, _SWATCH, colour)
            if column == self._worn(row):
                ui.dot(at, 6, ui.palette.panel)
            if (row, column) == (self._row, self._column):
                ui.dot(at, _SWATCH + 6, ui.palette.path, outline=2)
            area = FRect(0, 0, _PITCH, 60).move_to(center=at)
            self.app.pointer.add(area, partial(self._choose, row, column))

    def _draw_ship(self, ui: Ui, area: FRect) -> None:
        ui.box(area, ui.palette.space)
        canvas, scale = ui.canvas, ui.scale
        x, y = (area.right - 150) * scale, area.centery * scale
        age = np.linspace(0, 1, 36)
        places = np.column_stack([x - (40 + 420 * age) * scale, y + 44 * scale * age**2])
        light = np.outer(0.8 * (1 - age), ui.palette.trail)
        canvas.glows(np.column_stack([places, (11 - 6 * age) * scale, light]), focus=1)
        craft.draw_ship(canvas, (x, y), (1, 0), 52 * scale, ui.palette.hull)
