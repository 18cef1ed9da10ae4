"""What a screen, or a tab of the menu, may do. Every hook has a default that does nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame

from game.app.input.actions import Control
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App


class Responder:
    """Receives input and time while it is in front."""

    def __init__(self, app: App) -> None:
        self.app = app

    def enter(self) -> None:
        """It has come to the front, for the first time or again."""

    def intercept(self, event: pygame.Event) -> bool:
        """See an event before it becomes an action. Return True to keep it."""
        return False

    def act(self, action: str) -> bool:
        """A key or button was pressed. Return True if that meant something here."""
        return False

    def wheel(self, notches: float) -> None:
        """The wheel turned; away from the player is positive."""

    def drag(self, dx: float, dy: float, button: int) -> None:
        """The mouse moved, in pixels, with a button held."""

    def update(self, dt: float) -> None:
        """`dt` real seconds have passed."""


class Scene(Responder):
    """A screen. The App keeps a stack of them."""

    # Whether the scene beneath is drawn first.
    overlay = False
    # Whether a key with two meanings takes its flight meaning before its menu meaning.
    flying = False
    # What the help lists over this scene, if not the controls of a flight.
    controls: tuple[Control, ...] = ()

    @property
    def caption(self) -> str:
        """For the window's title."""
        return ""

    def idle(self, dt: float) -> None:
        """As `update`, while it shows beneath an overlay."""

    def interrupt(self) -> None:
        """The window has lost focus, or a gamepad was pulled out."""

    def close(self) -> None:
        """It has left the stack, or the game is quitting."""

    def draw(self, ui: Ui) -> None:
        """Paint the whole window, and tell `app.pointer` what can be clicked."""


class Tab(Responder):
    """A page of the menu. It is made when it is first shown."""

    title = ""

    def hints(self) -> list[tuple[str, str]]:
        """The actions to list at the foot of the menu, each with its meaning here."""
        return []

    def draw(self, ui: Ui, area: pygame.FRect) -> None:
        """Paint inside `area`, and tell `app.pointer` what can be clicked."""

    def draw_corner(self, ui: Ui, area: pygame.FRect) -> None:
        """Paint something small in what the tabs leave of the menu's top row."""
