"""The App: the loop, the stack of scenes, and what every scene shares."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from game.app import settings
from game.app.feature import Feature
from game.app.input.actions import REPEATING, Source
from game.app.input.devices import Devices
from game.app.input.gamepad import Gamepads
from game.app.input.pointer import Pointer
from game.app.notices import Notices
from game.app.platform.kernels import FLIGHT, LESSON, Kernels
from game.app.platform.window import Window
from game.app.runs.keeper import Keeper
from game.app.scene import Scene
from game.app.scenes.loading import Loading
from game.app.sound.mixer import Mixer
from game.errors import UserError
from game.render.draw.clip import Point
from game.render.ui import theme
from game.render.widgets import Ui

# Alt+Tab is the desktop's.
_WITH_ALT: dict[Source, list[str]] = {pygame.KSCAN_TAB: [], pygame.KSCAN_RETURN: ["full_screen"]}
_FADE = 0.2  # s
_SAVE_DELAY = 0.5  # s; a slider changes a setting many times a second.


class App:
    def __init__(self, window: Window, features: Feature) -> None:
        self.window = window
        self.features = features
        self.scenes: list[Scene] = []
        self.pointer = Pointer()
        self.notices = Notices()
        self.keeper = Keeper(lambda complaint: self.notify(complaint, warning=True))
        self.quitting = False
        self.settings, complaint = settings.load()
        self.devices = Devices(self.settings.keys, features.actions)
        self.sound = Mixer(self.settings)
        self._gamepads = Gamepads()
        self._kernels: dict[tuple[str, ...], Kernels] = {}
        self._fading: pygame.Surface | None = None
        self._fade_left = 0.0
        self._unsaved: dict[str, Any] = {}
        self._save_in: float | None = None
        self._set_up_window()
        if complaint:
            self.notify(complaint, warning=True)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def theme(self) -> theme.Theme:
        chosen = self.settings
        return theme.theme_for(
            self.window.surface.size,
            chosen.interface_scale,
            chosen.colour_blind,
            chosen.reduced_motion,
            chosen.ship_colour,
            chosen.trail_colour,
        )

    def push(self, scene: Scene, fade: bool = True) -> None:
        self.scenes.append(scene)
        self._arrive(fade)

    def pop(self, fade: bool = True) -> None:
        """Leave the scene in front. Leaving the last one ends the game."""
        self.scenes.pop().close()
        self._arrive(fade)

    def replace(self, scene: Scene) -> None:
        self.scenes.pop().close()
        self.push(scene)

    def unwind_to(self, scene: Scene, fade: bool = True) -> None:
        """Leave every scene in front of `scene`."""
        if self.scene is not scene:
            while self.scene is not scene:
                self.scenes.pop().close()
            self._arrive(fade)

    def quit(self) -> None:
        self.quitting = True
        while self.scenes:
            self.scenes.pop().close()

    def kernels(self, modules: tuple[str, ...] = FLIGHT) -> Kernels:
        """The kernels that these modules' `warm_up` prepares. The first call starts on them."""
        if modules not in self._kernels:
            after = None if modules == LESSON else self.kernels(LESSON)
            self._kernels[modules] = Kernels(modules, after)
        return self._kernels[modules]

    def push_when_ready(self, make: Callable[[], Scene], modules: tuple[str, ...] = FLIGHT) -> None:
        """Push a scene that needs kernels, showing progress first if they are not ready."""
        needed = self.kernels(modules)
        self.push(make() if needed.ready else Loading(self, needed, make))

    def notify(self, text: str, warning: bool = False) -> None:
        self.notices.add(text, warning)

    def change(self, **values: Any) -> None:
        """Change some settings, now and for later launches."""
        self.settings = replace(self.settings, **values)
        self.devices.remap(self.settings.keys)
        self.sound.settings = self.settings
        self._set_up_window()
        self._unsaved |= values
        self._save_in = _SAVE_DELAY

    def fade(self) -> None:
        """Ease from the picture now in the window to whatever is drawn next."""
        if not self.settings.reduced_motion:
            self._fading = None  # Two at once would be the peak of the game's memory.
            self._fading = self.window.surface.copy()
            self._fade_left = _FADE

    def run(self) -> None:
        then = time.perf_counter()
        try:
            while self.scenes:
                self.window.wait_for_frame(then, self.settings.frame_cap)
                before, then = then, time.perf_counter()
                self.advance(pygame.event.get(), then - before)
                if self.scenes and self.scene.flying:
                    self.window.adjust_scale(then, self.settings.frame_cap)
        finally:
            self.close()

    def advance(self, events: Iterable[pygame.Event], dt: float, draw: bool = True) -> None:
        """One frame. A scene that meets a UserError is left, and the player is told why."""
        try:
            for event in events:
                self._handle(event)
            self._update(dt)
            if draw:
                self._draw()
        except UserError as error:
            if self.scenes:
                self.unwind_to(self.scenes[0])
            self.notify(str(error), warning=True)

    def close(self) -> None:
        self.quit()
        self.keeper.close()
        self._save_settings()
        self.sound.close()
        self.window.close()
        for pending in self._kernels.values():
            pending.cancel()

    def _set_up_window(self) -> None:
        self.window.set_full_screen(self.settings.full_screen)
        self.window.render_scale = self.settings.render_scale

    def _handle(self, event: pygame.Event) -> None:
        if not self.scenes:
            return
        pressed = self.devices.feed(event)
        if self.scene.intercept(event):
            return
        for source in pressed:
            self._press(source, getattr(event, "mod", 0))
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.WINDOWSIZECHANGED:  # Its pixels are lost, even if the size is as it was.
                self.window.buffer.mark_all()
            case pygame.WINDOWFOCUSLOST:
                self._interrupt()
            case pygame.CONTROLLERDEVICEADDED if self._gamepads.attach(event.device_index):
                self.notify("Gamepad connected")
            case pygame.CONTROLLERDEVICEREMOVED:
                self._gamepads.drop_detached()
                self.notify("Gamepad disconnected")
                self._interrupt()
            case pygame.DROPFILE:
                self.features.open_file(self, Path(event.file))
            case pygame.MOUSEMOTION:
                self.pointer.move(self._in_units(event.pos))
                if any(event.buttons) and not self.pointer.holding:
                    dx, dy = (self.window.density * part for part in event.rel)
                    self.scene.drag(dx, dy, 1 + [*map(bool, event.buttons)].index(True))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.pointer.press(self._in_units(event.pos))
            case pygame.MOUSEBUTTONUP:
                self.pointer.release()
            case pygame.MOUSEWHEEL:
                # pygame drops a touchpad's events short of a notch. Only `y` adds them all up.
                self.scene.wheel(event.y)

    def _update(self, dt: float) -> None:
        if self.scenes and (source := self.devices.repeated(dt)) and not self.scene.flying:
            for action in self.devices.bindings.actions(source, flying=False):
                if action in REPEATING:
                    self.scene.act(action)
        if self.scenes:
            self.scene.update(dt)
        for scene in self._visible()[:-1]:
            scene.idle(dt)
        self.notices.update(dt)
        self.sound.update(dt)
        self._fade_left -= dt
        if self._fade_left <= 0:
            self._fading = None
        if self._save_in is not None:
            self._save_in -= dt
            if self._save_in <= 0:
                self._save_settings()

    def _draw(self) -> None:
        if not self.scenes:
            return
        ui = Ui(self.window.buffer, self.theme)
        for scene in self._visible():
            self.pointer.clear()
            scene.draw(ui)
        if self._fading and self._fade_left > 0 and self._fading.size == ui.size:
            self._fading.set_alpha(round(255 * (self._fade_left / _FADE) ** 2))
            ui.surface.blit(self._fading, (0, 0))
        self.notices.draw(ui)
        self.window.present(self.scene.caption)

    def perform(self, action: str) -> bool:
        """Offer an action to the scene in front, then to the game as a whole."""
        if self.scene.act(action):
            return True
        match action:
            case _ if action in self.features.shortcuts:
                self.features.shortcuts[action](self)
            case "full_screen":
                self.change(full_screen=not self.settings.full_screen)
            case "screenshot":
                try:
                    self.notify(f"Saved {self.window.save_screenshot()}")
                except OSError as error:
                    self.notify(f"The screenshot could not be saved: {error}", warning=True)
            case _:
                return False
        return True

    def _press(self, source: Source, modifiers: int) -> None:
        actions = self.devices.bindings.actions(source, self.scene.flying)
        shifted = modifiers & pygame.KMOD_SHIFT
        if modifiers & (pygame.KMOD_LALT | pygame.KMOD_GUI):
            actions = _WITH_ALT.get(source, actions)
        for action in actions:
            if self.perform("previous_tab" if shifted and action == "next_tab" else action):
                return

    def _arrive(self, fade: bool) -> None:
        self.pointer.clear()
        self.pointer.release()
        self.devices.forget_taps()
        self._fade_left = 0.0
        if self.scenes:
            if fade:
                self.fade()
            self.scene.enter()

    def _visible(self) -> list[Scene]:
        solid = [index for index, scene in enumerate(self.scenes) if not scene.overlay]
        return self.scenes[max(solid, default=0) :]

    def _interrupt(self) -> None:
        self.devices.release_all()
        self.pointer.release()
        self.scene.interrupt()

    def _in_units(self, position: Point) -> Point:
        factor = self.window.density / self.theme.scale
        return position[0] * factor, position[1] * factor

    def _save_settings(self) -> None:
        if self._save_in is not None or self._unsaved:
            self._save_in = None
            try:
                if complaint := settings.update(self._unsaved):
                    self.notify(complaint, warning=True)
                self._unsaved = {}
            except OSError as error:
                self.notify(f"The settings could not be saved: {error}", warning=True)
