"""Asks for the name that goes into every replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.choices import Choice, Choices
from game.app.input.text_field import TextField
from game.app.scene import Scene
from game.boards.finding import runner_name
from game.render.ui import theme
from game.render.widgets import Ui
from game.runs.replay import LONGEST_NAME

if TYPE_CHECKING:
    from game.app.shell import App

_ENDS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_ESCAPE)


class NameEntry(Scene):
    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._field = TextField(app.settings.runner, LONGEST_NAME)
        self._choices = Choices(app, [Choice("Keep", self._keep), Choice("Back", app.pop, "back")])

    @property
    def caption(self) -> str:
        return "Your name"

    def close(self) -> None:
        self._field.close()

    def intercept(self, event: pygame.Event) -> bool:
        self._field.feed(event)
        return event.type == pygame.KEYDOWN and event.scancode not in _ENDS

    def act(self, action: str) -> bool:
        return self._choices.act(action)

    def _keep(self) -> None:
        self.app.change(runner=runner_name(self._field.text) or "")
        self.app.pop()

    def draw(self, ui: Ui) -> None:
        ui.veil(150)
        ink, panel = ui.palette, FRect(0, 0, 620, 280).move_to(center=ui.rect.center)
        ui.box(panel, ink.panel, ink.border)
        room = panel.inflate(-56, -56)
        ui.text("Your name", (room.x, room.y + 18), theme.HEADING)
        note = "It goes into each replay from now on, and shows on boards."
        ui.text(note, (room.x, room.y + 56), theme.SMALL, ink.dim)
        self._field.draw(ui, FRect(room.x, room.y + 88, room.w, 52), theme.TITLE)
        self._choices.draw(ui, FRect(room.x, room.bottom - 50, room.w, 50), across=True)
