"""The Settings tab: sections on the left, their rows in the middle, a note on the right."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.input.actions import Action
from game.app.input.keyboard import SCANCODES
from game.app.scene import Tab
from game.app.scenes.options import Option, ResetKeys, Row, sections
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_SECTION_WIDTH, _NOTE_WIDTH, _GAP = 210, 340, 20
_ROW_HEIGHT = 54
_CONTROL_WIDTH = 210


class SettingsTab(Tab):
    title = "Settings"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._sections = sections(app.devices.bindings.known.values())
        self._section = 0
        self._row: int | None = None  # None while the list of sections has the focus.
        self._awaiting_key: Action | None = None

    @property
    def _rows(self) -> tuple[Row, ...]:
        return [*self._sections.values()][self._section]

    def hints(self) -> list[tuple[str, str]]:
        if self._row is None:
            return [("confirm", "Open")]
        return [("confirm", "Change"), ("back", "Cancel" if self._awaiting_key else "Sections")]

    def enter(self) -> None:
        self._awaiting_key = None

    def intercept(self, event: pygame.Event) -> bool:
        presses = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
        if not self._awaiting_key or event.type not in presses:
            return False
        action, self._awaiting_key = self._awaiting_key, None
        if event.type == pygame.KEYDOWN and event.scancode in SCANCODES:
            keys = {**self.app.settings.keys, action.name: event.scancode}
            if event.scancode == action.keys[0]:
                del keys[action.name]
            elif event.scancode == pygame.KSCAN_ESCAPE:
                return True
            self.app.change(keys=keys)
            self.app.sound.play("confirm")
        self.app.devices.release_all()
        return True

    def act(self, action: str) -> bool:
        if self._awaiting_key:
            return True
        step = {"up": -1, "down": 1}.get(action)
        if self._row is None:
            if step:
                self._focus((self._section + step) % len(self._sections), None)
            elif action in ("confirm", "right"):
                self._focus(self._section, 0)
            return action in ("up", "down", "confirm", "right")
        row = self._rows[self._row]
        if step:
            self._focus(self._section, (self._row + step) % len(self._rows))
        elif action == "confirm":
            self._press(self._row)
        elif action in ("left", "right") and isinstance(row, Option):
            self._step(row, 1 if action == "right" else -1)
        elif action in ("back", "left"):
            self._focus(self._section, None)
        else:
            return False
        return True

    def _focus(self, section: int, row: int | None) -> None:
        if (section, row) != (self._section, self._row) and not self._awaiting_key:
            if section != self._section:
                self.app.pointer.clear()
            self._section, self._row = section, row
            self.app.sound.play("move")

    def _press(self, index: int) -> None:
        self._row = index
        match self._rows[index]:
            case Option() as option:
                self._set(option, (self._place(option) + 1) % len(option.values))
            case Action() as action:
                self._awaiting_key = action
            case ResetKeys():
                self.app.change(keys={})
                self.app.notify("Every key is back at its default")

    def _place(self, option: Option) -> int:
        """Which of the values on offer is nearest to the setting's own."""
        distances = [abs(v - getattr(self.app.settings, option.name)) for v in option.values]
        return distances.index(min(distances))

    def _step(self, option: Option, step: int) -> None:
        self._set(option, self._place(option) + step)

    def _slide(self, option: Option, track: FRect) -> None:
        share = (self.app.pointer.position[0] - track.x) / track.w
        self._set(option, round(share * (len(option.values) - 1)))

    def _set(self, option: Option, place: int) -> None:
        value = [*option.values][min(max(place, 0), len(option.values) - 1)]
        if value != getattr(self.app.settings, option.name):
            self.app.change(**{option.name: value})
            self.app.sound.play("confirm")

    def update(self, dt: float) -> None:
        """Let the player hear the volume that is being set."""
        row = None if self._row is None else self._rows[self._row]
        if isinstance(row, Option) and row.name == "engine_volume":
            self.app.sound.throttle = 1.0
        elif isinstance(row, Option) and row.name == "tone_volume":
            self.app.sound.pitch = 0.5

    def draw(self, ui: Ui, area: FRect) -> None:
        for index, name in enumerate(self._sections):
            rect = FRect(area.x, area.y + index * 58, _SECTION_WIDTH, 50)
            if index == self._section and self._row is None:
                ui.button(rect, name, chosen=True)
            else:
                ui.panel(rect, ui.palette.path if index == self._section else None)
                ui.text(name, rect.center, theme.STRONG, ui.palette.soft, "centre")
            self.app.pointer.add(rect, partial(self._focus, index, None))
        pitch = min(_ROW_HEIGHT, (area.h - 24) / len(self._rows))
        width = area.w - _SECTION_WIDTH - _NOTE_WIDTH - 2 * _GAP
        panel = FRect(area.x + _SECTION_WIDTH + _GAP, area.y, width, pitch * len(self._rows) + 24)
        ui.panel(panel)
        for index in range(len(self._rows)):
            rect = FRect(panel.x + 12, panel.y + 12 + index * pitch, width - 24, pitch)
            self._draw_row(ui, rect, index)
        self._draw_note(ui, FRect(panel.right + _GAP, area.y, _NOTE_WIDTH, 240))

    def _draw_row(self, ui: Ui, rect: FRect, index: int) -> None:
        row, hover = self._rows[index], partial(self._focus, self._section, index)
        if index == self._row:
            ui.box(rect, ui.palette.raised, ui.palette.path, radius=8)
        label = ui.text(row.label, (rect.x + 16, rect.centery))
        self.app.pointer.add(rect, partial(self._press, index), hover)
        control = FRect(rect.right - 16 - _CONTROL_WIDTH, rect.y, _CONTROL_WIDTH, rect.h)
        if isinstance(row, Option):
            self._draw_option(ui, control, row, hover)
        elif row is self._awaiting_key:
            ui.text("Press a key…", control.midright, theme.STRONG, ui.palette.plan, "right")
        elif isinstance(row, Action):
            key = self.app.devices.key_label(row.name)
            clash = self._clash(row)
            at = (control.right - ui.key_width(key), rect.centery)
            cap = ui.key(key, at, ui.palette.danger if clash else None)
            if clash:
                at, room = (cap.x - 12, rect.centery), cap.x - label.right - 28
                ui.text(f"Conflict: {clash}", at, theme.SMALL, ui.palette.danger, "right", room)

    def _draw_option(self, ui: Ui, rect: FRect, option: Option, hover: partial[None]) -> None:
        place, palette = self._place(option), ui.palette
        name = [*option.values.values()][place]
        if option.is_switch:
            track = FRect(rect.right - 46, rect.centery - 12, 46, 24)
            ui.box(track, palette.path if place else palette.track, radius=12)
            knob = palette.panel if place else palette.dim
            ui.dot((track.x + 12 + 22 * place, track.centery), 8, knob)
            ui.text(name, (track.x - 12, rect.centery), theme.BODY, palette.soft, "right")
        elif option.is_slider:
            track = FRect(rect.x, rect.centery - 3, rect.w - 60, 6)
            share = place / (len(option.values) - 1)
            ui.bar(track, share, palette.path)
            ui.dot((track.x + share * track.w, track.centery), 8, palette.text)
            ui.text(name, rect.midright, theme.FIGURE, align="right")
            slide = partial(self._slide, option, track)
            self.app.pointer.add(track.inflate(24, 30), slide, hover, slides=True)
        else:
            ui.text(name, rect.center, align="centre")
            for step, arrow, x in ((-1, "←", rect.left + 8), (1, "→", rect.right - 8)):
                ink = palette.path if 0 <= place + step < len(option.values) else palette.faint
                spot = ui.text(arrow, (x, rect.centery), theme.STRONG, ink, "centre")
                self.app.pointer.add(spot.inflate(28, 16), partial(self._step, option, step), hover)

    def _draw_note(self, ui: Ui, rect: FRect) -> None:
        match None if self._row is None else self._rows[self._row]:
            case Option() as option:
                heading, note = option.label, option.note
            case Action() as action:
                heading, note = action.label, "Keys go by position, so they hold on any layout."
                if action.pad:
                    note += f" On a gamepad this is {action.pad}."
                if clash := self._clash(action):
                    note = f"This key is also set for: {clash}. Move one of them."
            case _:
                heading, note = "Settings", "Every change takes effect at once and is kept."
        ui.panel(rect)
        ui.text(heading, (rect.x + 24, rect.y + 38), theme.STRONG, limit=rect.w - 48)
        ui.paragraph(
            note, FRect(rect.x + 24, rect.y + 62, rect.w - 48, 170), colour=ui.palette.soft
        )

    def _clash(self, action: Action) -> str:
        bindings = self.app.devices.bindings
        return ", ".join(bindings.known[name].label for name in bindings.conflicts(action.name))
