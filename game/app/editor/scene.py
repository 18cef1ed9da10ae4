"""The editor: a level's map between the list of its parts and the keys of one of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.camera_keys import zoom_by_keys
from game.app.choices import Choice, draw_hints
from game.app.editor.additions import ADDITIONS
from game.app.editor.inspector import Inspector
from game.app.editor.map_view import MapView
from game.app.editor.outline import Outline
from game.app.editor.workbench import Workbench
from game.app.flight.scene import Flight
from game.app.input.actions import Control
from game.app.scene import Scene
from game.render.ui import theme
from game.render.ui.backdrop import backdrop
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_OUTLINE, _INSPECTOR, _MARGIN, _FOOT = 276, 360, 16, 52
_ADDING = {f"warp_{number}": label for number, label in enumerate(ADDITIONS, start=1)}


class Editor(Scene):
    controls = (
        Control("Level", "Test flight", "test_fly"),
        Control("Level", "Prove it in the background", "prove"),
        Control("Level", "Undo", "undo"),
        Control("Level", "Redo", "redo"),
        Control("Level", "Leave; it is saved already", "back"),
        Control("Parts", "Choose a part or a key", gesture="Arrows"),
        Control("Parts", "Type the key's value", "confirm"),
        Control("Parts", "Show all keys", "next_tab"),
        Control("Parts", "Add a part", gesture="1 to 6"),
        Control("Parts", "Remove the part or key", "remove"),
        Control("Map", "Move a handle, or the map", gesture="Drag"),
        Control("Map", "Tilt the map", gesture="Right drag"),
        Control("Map", "Zoom", gesture="Wheel"),
        Control("Map", "Frame the chosen part", "frame"),
    )

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self.bench = Workbench(path, app.notify)
        self.map = MapView(app, self.bench)
        self._inspector = Inspector(app, self.bench)
        self._outline = Outline(app, self.bench, self._chose)
        self._shifted = False
        self.update(0.0)

    @property
    def caption(self) -> str:
        return f"Editing {self.bench.draft.path.name}"

    def _chose(self) -> None:
        self._inspector.at = None
        self.map.frame()

    def close(self) -> None:
        self._inspector.stop_typing(keep=True)
        self.bench.stop_proving()

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            self._shifted = bool(event.mod & pygame.KMOD_SHIFT)
        if event.type == pygame.DROPFILE:  # It may bring another scene to the front.
            self._inspector.stop_typing(keep=True)
        return self._inspector.intercept(event)

    def act(self, action: str) -> bool:
        bench = self.bench
        if self._inspector.typing or (action == "back" and self.map.cancel_drag()):
            return True
        if self._inspector.act(action):
            return True
        runs: dict[str, Callable[[], object]] = {
            "up": partial(self._outline.step, -1),
            "down": partial(self._outline.step, 1),
            "next_tab": self._inspector.toggle_all_keys,
            "remove": bench.remove,
            "undo": partial(bench.undo, forward=self._shifted),
            "redo": partial(bench.undo, forward=True),
            "prove": bench.prove,
            "test_fly": self._test_fly,
            "frame": self.map.frame,
            "back": self.app.pop,
            **{name: partial(self._outline.add, label) for name, label in _ADDING.items()},
        }
        if action in runs:
            runs[action]()
        return action in runs

    def _test_fly(self) -> None:
        if self.bench.is_playable() and (level := self.bench.draft.level):
            back = Choice("Back to the editor", partial(self.app.unwind_to, self))
            self.app.push(Flight(self.app, level, "Test flight", back))

    def _panels(self) -> tuple[FRect, FRect, FRect]:
        """The outline, the inspector, and the map between them."""
        width, height = (side / self.app.theme.scale for side in self.app.window.surface.size)
        left = FRect(_MARGIN, _MARGIN, _OUTLINE, height - _MARGIN - _FOOT)
        right = FRect(width - _MARGIN - _INSPECTOR, _MARGIN, _INSPECTOR, left.h)
        return left, right, FRect(left.right, left.y, right.left - left.right, left.h)

    def wheel(self, notches: float) -> None:
        left, right, _ = self._panels()
        if left.collidepoint(self.app.pointer.position):
            self._outline.scroll.wheel(notches)
        elif right.collidepoint(self.app.pointer.position):
            self._inspector.scroll.wheel(notches)
        elif not self.app.pointer.sliding:
            self.map.camera.zoom(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        if not self.app.pointer.sliding and self._panels()[2].collidepoint(
            self.app.pointer.position
        ):
            (self.map.camera.pan if button == 1 else self.map.camera.turn)(dx, dy)

    def update(self, dt: float) -> None:
        self.bench.update(dt)
        if not (self._inspector.typing or self.app.pointer.sliding):
            zoom_by_keys(self.map.camera, self.app.devices, dt)
        self.map.update(dt, self._panels()[2])
        for scroll in (self._outline.scroll, self._inspector.scroll):
            scroll.update(dt, at_once=self.app.settings.reduced_motion)

    def draw(self, ui: Ui) -> None:
        left, right, middle = self._panels()
        foot = FRect(0, left.bottom, ui.rect.w, _FOOT)
        ui.surface.blit(backdrop(ui.size), (0, 0))
        self.map.draw(ui, [left, right, foot, FRect(middle.topleft, (middle.w, 40))])
        ui.shade_edges(1, _FOOT + 20)
        for panel in (left, right):
            ui.box(panel, ui.palette.panel, ui.palette.border)
            self.app.pointer.add(panel, lambda: None)  # What lies under it cannot be clicked.
        self._outline.draw(ui, left.inflate(-36, -32), focused=self._inspector.at is None)
        self._inspector.draw(ui, right.inflate(-36, -32))
        self._draw_status(ui, middle)
        hints = {
            "test_fly": "Test flight",
            "prove": "Stop proving" if self.bench.proving else "Prove",
        }
        hints |= {
            "undo": "Undo",
            "redo": "Redo",
            "remove": "Remove",
            "help": "Help",
            "back": "Done",
        }
        draw_hints(self.app, ui, hints, (left.x + 4, foot.centery), self.app.perform)

    def _draw_status(self, ui: Ui, area: FRect) -> None:
        ink, draft = ui.palette, self.bench.draft
        counts = Counter(problem.severity for problem in draft.problems)
        words = [f"{count} {kind}{'s' * (count > 1)}" for kind, count in sorted(counts.items())]
        colour = ink.danger if counts["error"] else ink.plan if counts else ink.target
        facts = [*(words or ["No problems"]), *self.bench.facts]
        facts += ["Showing the last good level"] * (not draft.loads and draft.level is not None)
        line = "  ·  ".join(facts + ["Proving…"] * self.bench.proving)
        width = min(ui.width(line, theme.SMALL) + 52, area.w - 24)
        pill = FRect(0, 0, width, 34).move_to(midtop=area.midtop)
        ui.panel(pill)
        ui.dot((pill.x + 19, pill.centery), 4.5, colour)
        ui.text(line, (pill.x + 34, pill.centery), theme.SMALL, limit=width - 44)
