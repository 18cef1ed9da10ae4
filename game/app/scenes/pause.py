"""A heading and a column of buttons over a scene that is standing still."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices
from game.app.scene import Scene
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_WIDTH = 420
_BUTTON_PITCH = 58


class Pause(Scene):
    overlay = True

    def __init__(self, app: App, heading: str, choices: Sequence[Choice]) -> None:
        super().__init__(app)
        self._heading = heading
        self._choices = Choices(app, choices)

    @property
    def caption(self) -> str:
        return self._heading

    def act(self, action: str) -> bool:
        return self._choices.act("back" if action == "pause" else action)

    def draw(self, ui: Ui) -> None:
        ui.veil(150)
        height = min(_BUTTON_PITCH * len(self._choices.choices) - 10, ui.rect.h - 148)
        panel = FRect(0, 0, _WIDTH, height + 124).move_to(center=ui.rect.center)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        ui.text(self._heading, (panel.centerx, panel.y + 50), theme.HEADING, align="centre")
        self._choices.draw(ui, FRect(panel.x + 28, panel.y + 96, panel.w - 56, height))
