"""The main menu: the name of the game, a row of tabs, the chosen tab, and its keys."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

import pygame
from pygame import FRect

from game.app.choices import Choice, draw_hints
from game.app.platform import allocator
from game.app.scene import Scene, Tab
from game.app.scenes.pause import Pause
from game.render.ui import theme
from game.render.ui.backdrop import backdrop, dim_to_stars
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

T = TypeVar("T", bound=Tab)

_WIDEST = 1800
_CALM = 150  # of 255: how far what plays behind the menu is dimmed
# Gamepad buttons that mean nothing in a menu, by their actions in a flight. A tab's hints that have
# no button of their own borrow these.
_SPARE_BUTTONS = ("next_event", "focus", "retry", "frame")
_TAB_STEPS = {"next_tab": 1, "previous_tab": -1}


class Menu(Scene):
    """`behind` is drawn in place of the stars. It is given time, and no input."""

    def __init__(self, app: App, kinds: Sequence[type[Tab]], behind: Scene | None = None) -> None:
        super().__init__(app)
        self.behind = behind
        self._kinds = kinds
        self._made: dict[type[Tab], Tab] = {}
        self._chosen = 0

    @property
    def tab(self) -> Tab:
        kind = self._kinds[self._chosen]
        if kind not in self._made:
            self._made[kind] = kind(self.app)
        return self._made[kind]

    @property
    def caption(self) -> str:
        return self.tab.title

    def show(self, kind: type[T]) -> T:
        self.app.fade()
        self.app.pointer.clear()
        self._chosen = self._kinds.index(kind)
        self.tab.enter()
        return cast(T, self.tab)

    def enter(self) -> None:
        if self.app.kernels().ready:
            # A flight and its add-ons hold each other, and a pause here goes unseen.
            allocator.collect()
        self.tab.enter()

    def intercept(self, event: pygame.Event) -> bool:
        return self.tab.intercept(event)

    def act(self, action: str) -> bool:
        lent = {spare: hint for hint, spare in self._borrowed().items()}
        if self.tab.act(lent.get(action, action)):
            return True
        if action in _TAB_STEPS:
            self._turn_to((self._chosen + _TAB_STEPS[action]) % len(self._kinds))
        elif action == "back" and self is self.app.scenes[0]:
            choices = [Choice("Quit", self.app.quit), Choice("Stay", self.app.pop, "back")]
            self.app.push(Pause(self.app, "Leave the game?", choices))
        elif action == "back":
            self.app.pop()
        else:
            return False
        return True

    def wheel(self, notches: float) -> None:
        self.tab.wheel(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        self.tab.drag(dx, dy, button)

    def update(self, dt: float) -> None:
        self.tab.update(dt)
        if self.behind:
            self.behind.update(dt)

    def idle(self, dt: float) -> None:
        self.update(dt)

    def draw(self, ui: Ui) -> None:
        if self.behind:
            self.behind.draw(ui)
            dim_to_stars(ui.surface, _CALM)
        else:
            ui.surface.blit(backdrop(ui.size), (0, 0))
        roomy = ui.rect.w >= 1500 and ui.rect.h >= 850
        side = max(64 if roomy else 36, (ui.rect.w - _WIDEST) / 2)
        header, footer = (66, 60) if roomy else (46, 36)
        ui.shade_edges(header + 60, footer + 50)
        logo = ui.text("TWOBURN", (side, header), theme.DISPLAY)
        titles = [kind.title for kind in self._kinds]
        areas = ui.tabs(titles, self._chosen, (logo.right + 52, header + 2), 34 if roomy else 26)
        for index, area in enumerate(areas):
            self.app.pointer.add(area, partial(self._turn_to, index))
        top, bottom = header + (58 if roomy else 44), ui.rect.h - footer - (42 if roomy else 30)
        self.tab.draw(ui, FRect(side, top, ui.rect.w - 2 * side, bottom - top))
        corner = FRect(areas[-1].right, header - 20, ui.rect.w - side - areas[-1].right, 40)
        self.tab.draw_corner(ui, corner)
        self._draw_hints(ui, side, ui.rect.h - footer)

    def _draw_hints(self, ui: Ui, x: float, y: float) -> None:
        hints = dict(self.tab.hints())
        if len(self._kinds) > 1:
            hints["next_tab"] = "Next tab"
        hints["help"] = "Help"
        hints.setdefault("back", "Quit" if self is self.app.scenes[0] else "Back")
        keys = {name: self.app.devices.labels[spare] for name, spare in self._borrowed().items()}
        draw_hints(self.app, ui, hints, (x, y), self.app.perform, keys)

    def _borrowed(self) -> dict[str, str]:
        if not self.app.devices.on_gamepad:
            return {}
        hinted = dict(self.tab.hints())
        known = self.app.devices.bindings.known
        wanting = [action for action in hinted if not known[action].pad]
        return dict(zip(wanting, (a for a in _SPARE_BUTTONS if a not in hinted), strict=False))

    def _turn_to(self, index: int) -> None:
        self.app.sound.play("move")
        self.show(self._kinds[index])
