"""One line of text being typed."""

import pygame
from pygame import FRect

from game.files import jsonc
from game.render.ui import theme
from game.render.widgets import Ui

_REPEAT = (350, 35)  # ms before a held key repeats, and between repeats
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI
_LONGEST_SHOWN = 120  # characters on either side of the cursor


class TextField:
    """It opens with its text selected, so that typing replaces it.

    `close` it when done: while text input is on, an input method swallows the flight keys.
    """

    def __init__(self, text: str, longest: int) -> None:
        self._longest = longest  # characters
        self.text, self._cursor, self._selected = text, len(text), True
        pygame.key.start_text_input()
        pygame.key.set_repeat(*_REPEAT)

    def close(self) -> None:
        pygame.key.stop_text_input()
        pygame.key.set_repeat()

    def feed(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._cursor, self._cursor, event.text)
        elif event.type == pygame.KEYDOWN:
            self._press(event)

    def _press(self, event: pygame.Event) -> None:
        at = self._cursor
        moves = {
            pygame.KSCAN_LEFT: at - 1,
            pygame.KSCAN_RIGHT: at + 1,
            pygame.KSCAN_HOME: 0,
            pygame.KSCAN_END: len(self.text),
        }
        if event.scancode in moves:
            self._cursor = min(max(moves[event.scancode], 0), len(self.text))
            self._selected = False
        elif event.scancode == pygame.KSCAN_BACKSPACE:
            self._replace(max(at - 1, 0), at, "")
        elif event.scancode == pygame.KSCAN_DELETE:
            self._replace(at, at + 1, "")
        elif event.mod & _SHORTCUT and event.key == pygame.K_a:
            self._selected = True
        elif event.mod & _SHORTCUT and event.key == pygame.K_v:
            self._replace(at, at, jsonc.plain(pygame.scrap.get_text()))

    def _replace(self, start: int, end: int, new: str) -> None:
        if self._selected:
            start, end, self._selected = 0, len(self.text), False
        self.text = (self.text[:start] + new + self.text[end:])[: self._longest]
        self._cursor = min(start + len(new), len(self.text))

    def draw(self, ui: Ui, box: FRect, style: theme.Style = theme.FIGURE) -> None:
        """Scrolled so that the cursor shows."""
        ink = ui.palette
        ui.box(box, ink.space, ink.path, radius=6)
        before = self.text[: self._cursor][-_LONGEST_SHOWN:]
        shown = before + self.text[self._cursor :][:_LONGEST_SHOWN]
        cursor = ui.width(before, style)
        x = box.x + 8 - max(0.0, cursor - (box.w - 40))
        with ui.clipped(box.inflate(-8, 0)):
            if self._selected:
                ui.box(FRect(x, box.y + 4, ui.width(shown, style), box.h - 8), ink.faint, radius=2)
            ui.text(shown, (x, box.centery), style)
            ui.box(FRect(x + cursor, box.y + 5, 2, box.h - 10), ink.path, radius=0)
