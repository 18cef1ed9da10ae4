"""A replay's frames, one after another, with no window."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pygame

from game.app.runs.replay_view import ReplayView
from game.gif import writing_gif
from game.render.draw.canvas import Canvas
from game.render.draw.clip import Size
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Options

GIF_FPS = 25


@dataclass(frozen=True)
class ReplayFilm:
    """It starts where `showing` stands, and lasts `seconds`. `speed` is times real time."""

    showing: ReplayView
    size: Size
    seconds: float
    speed: float
    options: Options

    def length(self, fps: int) -> int:
        return math.ceil(self.seconds * fps) + 1

    def frames(self, fps: int) -> Iterator[pygame.Surface]:
        """Each is painted over the last."""
        surface = blank(self.size)
        for _ in range(self.length(fps)):
            self.showing.update(1 / fps, self.size, self.options)
            self.showing.draw(surface)
            yield surface
            self.showing.play(self.speed / fps)


def write_gif(film: ReplayFilm, path: Path) -> None:
    """Raises UserError if it cannot be written."""
    with writing_gif(path, GIF_FPS) as gif:
        for frame in film.frames(GIF_FPS):
            gif.add(Canvas(frame).pixels)
