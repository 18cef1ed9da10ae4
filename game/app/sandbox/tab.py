"""The Sandbox tab: a list of scenarios, and the chosen one running beside it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Scroll
from game.app.sandbox.scene import KERNELS, LONGEST_FRAME, Sandbox
from game.app.scene import Tab
from game.errors import UserError
from game.files import jsonc
from game.render.draw.canvas import Canvas
from game.render.draw.framebuffer import blank
from game.render.sandbox.view import SandboxView
from game.render.ui import theme
from game.render.widgets import Ui
from game.sandbox import catalogue
from game.sandbox.live import Live
from game.sandbox.scenario import Scenario

if TYPE_CHECKING:
    from game.app.shell import App

_LIST_WIDTH = 340
_ROW, _HEADING = 42, 38
_FOOT = 150
_PHYSICS_BUDGET = 0.005  # s of each frame
_STEPS = {"up": -1, "down": 1}


@dataclass(slots=True)
class _Entry:
    """A file, which once read has a scenario or a complaint."""

    group: str
    path: Path
    scenario: Scenario | None = None
    complaint: str = ""

    @property
    def unread(self) -> bool:
        return self.scenario is None and not self.complaint

    @property
    def title(self) -> str:
        return self.scenario.name if self.scenario else jsonc.plain(self.path.stem)

    def read(self) -> None:
        try:
            self.scenario = catalogue.load_scenario(self.path)
        except UserError as error:
            self.complaint = _complaint(error, self.path)


class SandboxTab(Tab):
    title = "Sandbox"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._kernels = app.kernels(KERNELS)
        self._scroll = Scroll()
        self._bundled = [_Entry("Scenarios", path) for path in catalogue.bundled()]
        self._bundled += [_Entry("Star systems, off their rails", p) for p in catalogue.systems()]
        self._entries = self._bundled
        self._chosen = 0
        self._moved = False
        self._preview: SandboxView | None = None
        self._canvas = Canvas(blank((1, 1)))

    def enter(self) -> None:
        self._entries = self._bundled + [_Entry("Saved", path) for path in catalogue.saved()]
        self._chosen = min(self._chosen, len(self._entries) - 1)
        self._preview = None

    def hints(self) -> list[tuple[str, str]]:
        return [("confirm", "Open")]

    def act(self, action: str) -> bool:
        if action in _STEPS:
            self._choose((self._chosen + _STEPS[action]) % len(self._entries))
        elif action == "confirm":
            self._open()
        else:
            return False
        return True

    def wheel(self, notches: float) -> None:
        self._scroll.wheel(notches)

    def update(self, dt: float) -> None:
        self._scroll.update(dt, self.app.settings.reduced_motion)
        entry = self._entries[self._chosen]
        # One file a frame, the chosen one first. A saved one may be large, and waits its turn.
        if unread := next((each for each in (entry, *self._bundled) if each.unread), None):
            unread.read()
        if self._preview is None and entry.scenario and self._kernels.ready:
            self._preview = SandboxView(Live(entry.scenario))
        if self._preview and not self.app.settings.reduced_motion:
            try:
                self._preview.live.run(min(dt, LONGEST_FRAME), _PHYSICS_BUDGET)
            except UserError as error:
                entry.scenario, entry.complaint, self._preview = None, str(error), None

    def draw(self, ui: Ui, area: FRect) -> None:
        self._draw_list(ui, FRect(area.topleft, (_LIST_WIDTH, area.h)))
        panel = FRect(area.x + _LIST_WIDTH + 36, area.y, area.w - _LIST_WIDTH - 36, area.h)
        ui.box(panel, ui.palette.space, ui.palette.border)
        self._draw_preview(ui, FRect(panel.topleft, (panel.w, panel.h - _FOOT)).inflate(-12, -8))
        self._draw_details(ui, FRect(panel.x + 28, panel.bottom - _FOOT, panel.w - 56, _FOOT))

    def _draw_list(self, ui: Ui, window: FRect) -> None:
        y, group = 0.0, ""
        groups = len({entry.group for entry in self._entries})
        height = _ROW * len(self._entries) + (_HEADING + 6) * groups - 14
        with self._scroll.showing(ui, window, height):
            for index, entry in enumerate(self._entries):
                top = y
                if entry.group != group:
                    y += 14 if group else 0
                    group = entry.group
                    at = (window.x, window.y + y + 12 - self._scroll.offset)
                    ui.text(group.upper(), at, theme.CAPTION, ui.palette.dim)
                    y += _HEADING - 8
                row = FRect(window.x, window.y + y - self._scroll.offset, window.w, _ROW - 4)
                y += _ROW
                if index == self._chosen and self._moved:
                    self._scroll.reveal(top - 20, y + 20, window.h)
                if row.colliderect(window):
                    self._draw_row(ui, row, index)
                    self.app.pointer.add(row.clip(window), partial(self._click, index))
        self._moved = False
        self._scroll.draw(ui, window, height)

    def _draw_row(self, ui: Ui, row: FRect, index: int) -> None:
        entry, palette, chosen = self._entries[index], ui.palette, index == self._chosen
        border = palette.path if chosen else palette.border
        ui.box(row, palette.raised if chosen else palette.panel, border, radius=8)
        colour = palette.danger if entry.complaint else None
        style = theme.STRONG if chosen else theme.BODY
        ui.text(entry.title, (row.x + 14, row.centery), style, colour, limit=row.w - 124)
        if entry.scenario:
            count = len(entry.scenario.bodies)
            words = f"{count:,} {'body' if count == 1 else 'bodies'}"
            ui.text(words, (row.right - 14, row.centery), theme.SMALL, palette.dim, "right")

    def _draw_preview(self, ui: Ui, area: FRect) -> None:
        if self._preview:
            pixels = ui.pixels(area)
            if (self._canvas.size, self._canvas.scale) != (pixels.size, ui.scale):
                self._canvas = Canvas(blank(pixels.size), ui.scale)
            self._canvas.surface.fill(ui.palette.space)
            self._preview.update(0.0, pixels.size)
            self._preview.draw(self._canvas, ui.theme)
            ui.surface.blit(self._canvas.surface, pixels)
        elif self._kernels.compiling and not self._kernels.ready:
            x, y = area.center
            ui.bar(FRect(x - 160, y - 20, 320, 8), self._kernels.progress, ui.palette.path)
            note = "Compiling the physics for this machine. This happens only once."
            ui.text(note, (x, y + 16), theme.BODY, ui.palette.dim, "centre")

    def _draw_details(self, ui: Ui, area: FRect) -> None:
        entry, width = self._entries[self._chosen], area.w - 230
        ui.rule(area.x, area.right, area.y)
        ui.text(entry.title, (area.x, area.y + 36), theme.HEADING, limit=width)
        words = FRect(area.x, area.y + 62, width, 50)
        if entry.scenario is None:
            words.size = area.w, 76
            ui.paragraph(entry.complaint, words, theme.BODY, ui.palette.danger)
            return
        description = entry.scenario.description or "Here every body pulls on every other."
        ui.paragraph(description, words, theme.BODY, ui.palette.soft)
        source = jsonc.plain(entry.scenario.source)
        ui.text(source, (area.x, area.y + 126), theme.SMALL, ui.palette.dim, limit=width)
        button = FRect(area.right - 200, area.centery - 27, 200, 54)
        ui.button(button, "Open", chosen=True)
        self.app.pointer.add(button, self._open)

    def _click(self, index: int) -> None:
        if index == self._chosen:
            self._open()
        else:
            self._choose(index)

    def _choose(self, index: int) -> None:
        self._chosen, self._preview, self._moved = index, None, True
        self.app.sound.play("move")

    def _open(self) -> None:
        entry = self._entries[self._chosen]
        if entry.unread:
            entry.read()
        if entry.scenario:
            self.app.sound.play("confirm")
            self.app.push_when_ready(partial(Sandbox, self.app, entry.scenario), KERNELS)


def open_scenario(app: App, path: Path) -> None:
    """Run a dropped scenario over whatever is on the screen, which is there again afterwards."""
    try:
        scenario = catalogue.load_scenario(path)
    except UserError as error:
        app.notify(_complaint(error, path), warning=True)
        return
    app.scene.interrupt()
    app.push_when_ready(partial(Sandbox, app, scenario), KERNELS)


def _complaint(error: UserError, path: Path) -> str:
    return " ".join(str(error).replace(str(path), path.name).split())
