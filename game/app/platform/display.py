"""Two ways to put a finished picture in the window: through a graphics card, or without one."""

import os
from typing import Protocol

import pygame
from pygame._sdl2 import error as sdl_error
from pygame._sdl2.video import Renderer, Texture

from game.render.draw.clip import Size
from game.render.draw.framebuffer import blank


class Display(Protocol):
    accelerated: bool  # It stretches a picture for nothing, and waits for the vertical blank.

    @property
    def size(self) -> Size:
        """The window's, in pixels."""

    def picture(self, size: Size) -> pygame.Surface:
        """The surface to draw on. It is the same one until the size changes."""

    def show(self, picture: pygame.Surface) -> None:
        """Stretched to fill the window."""


def display_for(window: pygame.Window) -> Display:
    """SDL's own variable turns the graphics card off, for machines that only emulate one."""
    if os.environ.get("SDL_FRAMEBUFFER_ACCELERATION") != "0":
        try:
            return GpuDisplay(window)
        except (pygame.error, sdl_error):
            pass
    return SoftwareDisplay(window)


class GpuDisplay:
    accelerated = True

    def __init__(self, window: pygame.Window) -> None:
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        self._renderer = Renderer(window, accelerated=1, vsync=True)
        self._picture = blank((1, 1))
        self._texture = Texture.from_surface(self._renderer, self._picture)

    @property
    def size(self) -> Size:
        return self._renderer.get_viewport().size

    def picture(self, size: Size) -> pygame.Surface:
        if self._picture.size != size:
            self._picture = blank(size)
        return self._picture

    def show(self, picture: pygame.Surface) -> None:
        if self._texture.get_rect().size == picture.size:
            self._texture.update(picture)
        else:
            self._texture = Texture.from_surface(self._renderer, picture)
        self._texture.draw()
        self._renderer.present()


class SoftwareDisplay:
    accelerated = False

    def __init__(self, window: pygame.Window) -> None:
        self._window, self._smaller = window, blank((1, 1))

    @property
    def size(self) -> Size:
        return self._window.get_surface().size

    def picture(self, size: Size) -> pygame.Surface:
        whole = self._window.get_surface()
        if size == whole.size:
            return whole
        if self._smaller.size != size:
            self._smaller = pygame.Surface(size, 0, whole)
        return self._smaller

    def show(self, picture: pygame.Surface) -> None:
        whole = self._window.get_surface()
        if picture.size != whole.size:
            pygame.transform.scale(picture, whole.size, whole)
        self._window.flip()
