"""The one window: opening it, its size and title, full screen and screenshots."""

import os
import time
from pathlib import Path

import pygame

from game.app.platform.display import SoftwareDisplay, display_for
from game.app.platform.mute_stderr import muted_stderr
from game.app.platform.render_scale import AutomaticScale
from game.errors import UserError
from game.files import paths, storage
from game.render.draw.framebuffer import Framebuffer
from game.render.ui import theme

NAME = "Twoburn"
_NO_DISPLAY = """\
Twoburn cannot open a window, because there is no display{why}.
These commands need none: fly, shot, check, new, schema, import, pack, solve, prove, windows,
verify, compare, board, export, simulate, and watch with --gif or --video.
Add --help to any of them."""
_SHARE_OF_DESKTOP = 0.86
_LEAST_RENDER_SCALE = 0.25
_USUAL_RATE = 60  # Hz, for a display that does not tell
_VSYNC_SLACK = 0.9  # The vertical blank sets the pace, but a hidden window does not wait for it.


class Window:
    def __init__(self) -> None:
        _start_video()
        desktop = pygame.display.get_desktop_sizes()[0]
        fit = _SHARE_OF_DESKTOP * min(desktop[i] / theme.DESIGN_SIZE[i] for i in (0, 1))
        size = [max(theme.SMALLEST_WINDOW[i], round(theme.DESIGN_SIZE[i] * fit)) for i in (0, 1)]
        self.native = pygame.Window(NAME, size, resizable=True, allow_high_dpi=True)
        self.native.minimum_size = theme.SMALLEST_WINDOW
        self.native.set_icon(_icon())
        pygame.key.stop_text_input()  # Or an input method would swallow the flight keys.
        self._full_screen = False
        self._display = display_for(self.native)
        self._automatic = AutomaticScale()
        self.render_scale = 0.0  # of the window's width and height; 0 is automatic
        self._shown_at, self._caption = 0.0, ""
        self._buffer = Framebuffer(self.surface)

    @property
    def surface(self) -> pygame.Surface:
        """The picture, which `present` stretches to fill the window."""
        size = self._display.size
        scale = max(self.render_scale or self._automatic.scale(size), _LEAST_RENDER_SCALE)
        return self._display.picture(
            (max(round(size[0] * scale), 1), max(round(size[1] * scale), 1))
        )

    @property
    def buffer(self) -> Framebuffer:
        """The picture, to paint on."""
        if not self._buffer.holds(surface := self.surface):
            self._buffer = Framebuffer(surface)
        return self._buffer

    def frame_time(self, cap: int) -> float:
        """Seconds from one frame to the next, at the quickest display's rate, or at `cap` Hz."""
        return 1 / min(cap, max(pygame.display.get_desktop_refresh_rates()) or _USUAL_RATE)

    def wait_for_frame(self, began: float, cap: int) -> None:
        """`began` is when the last one did. SDL's limiter would make 60 a second into 62.5."""
        period = self.frame_time(cap)
        if self._display.accelerated and period > 1 / cap:
            period *= _VSYNC_SLACK
        time.sleep(max(0.0, began + period - time.perf_counter()))

    def adjust_scale(self, began: float, cap: int) -> None:
        """Let the automatic render scale hear how long the last frame took to draw."""
        if self._display.accelerated:  # Stretching in software costs as much as it saves.
            load = (self._shown_at - began) / self.frame_time(cap)
            self._automatic.note(load, self._display.size)

    @property
    def density(self) -> float:
        """Pixels for each unit that the mouse reports: 2 on a Retina display."""
        return self.surface.width / self.native.size[0]

    def set_full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self.native.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self.native.set_windowed()
        self._full_screen = wanted

    def present(self, caption: str) -> None:
        if caption != self._caption:
            words = "".join(filter(str.isprintable, caption[:300])).split(" ")
            title, self._caption = " ".join(filter(None, words)), caption
            self.native.title = f"{NAME} · {title}" if title else NAME
        self._shown_at = time.perf_counter()
        self._display.show(self.surface)

    def close(self) -> None:
        self._display = SoftwareDisplay(self.native)  # A renderer must go before its window.
        self.native.destroy()

    def save_screenshot(self) -> Path:
        stem = paths.saves() / "screenshots" / time.strftime("%Y-%m-%d-%H%M%S")
        path, copy = stem.with_suffix(".png"), 1
        while path.exists():
            copy += 1
            path = stem.with_name(f"{stem.name}-{copy}.png")
        with storage.replacing(path) as file:
            pygame.image.save(self.surface, file, "png")
        return path


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    for system in ("X11", "WAYLAND"):
        os.environ[f"SDL_VIDEO_{system}_WMCLASS"] = NAME.lower()
    try:
        with muted_stderr():
            pygame.display.init()
    except pygame.error as error:
        raise UserError(_NO_DISPLAY.format(why=f" ({error})")) from None
    # With no display SDL falls back, silently, to a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy", "evdev") and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.display.quit()
        raise UserError(_NO_DISPLAY.format(why=""))


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    palette = theme.STANDARD
    pygame.draw.aacircle(icon, palette.panel, (32, 32), 31)
    pygame.draw.aacircle(icon, palette.target, (32, 32), 27, 4)
    pygame.draw.ellipse(icon, palette.plan, (6, 15, 40, 34), 3)
    pygame.draw.aacircle(icon, palette.path, (32, 32), 8)
    return icon
