"""Works the flight computer at random in every bundled level, which must raise nothing.

python -m scripts.shake_computer [EVENTS PER LEVEL] [SEED]
"""

import os
import random
import sys
import tempfile

import pygame

from game.app.computer.windows import KERNELS
from game.app.launch import open_game
from game.level import load_level
from game.level.files import bundled

KEYS = [*"NNNXOOPBTFK", "DELETE", "SPACE", "SPACE", "RETURN", "RETURN", "TAB", "EQUALS", "LEFT"]
HELD = ["W", "W", "S", "A", "D", "Q", "E", "PERIOD", "PERIOD", "COMMA"]


def key(kind: int, name: str) -> pygame.Event:
    return pygame.Event(kind, scancode=getattr(pygame, f"KSCAN_{name}"), key=0, mod=0)


def gesture(
    chance: random.Random, size: tuple[int, int]
) -> tuple[list[pygame.Event], int, list[pygame.Event]]:
    """The events that begin one, the frames for which it lasts, and the events that end it."""
    if chance.random() < 0.2:
        start, end = ([chance.gauss(side / 2, side / 8) for side in size] for _ in range(2))
        press = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        move = pygame.Event(pygame.MOUSEMOTION, pos=end, rel=(1, 1), buttons=(1, 0, 0))
        return [press, move], 1, [pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1)]
    name = chance.choice(KEYS + HELD)
    frames = chance.choice((1, 8, 30)) if name in HELD else 2
    return [key(pygame.KEYDOWN, name)], frames, [key(pygame.KEYUP, name)]


def main(events: int = 60, seed: int = 0) -> None:
    for path in sorted(bundled().values()):
        print(path.stem, flush=True)
        chance, app = random.Random(f"{seed} {path.stem}"), open_game(load_level(path))
        app.kernels().wait()
        app.kernels(KERNELS).wait()
        app.advance([], 0)
        for _ in range(events):
            begin, frames, end = gesture(chance, app.window.surface.size)
            for frame in range(frames):
                app.advance([] if frame else begin, 0.1, draw=False)
            app.advance(end, 0)
        app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves:
        os.environ |= {
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "TWOBURN_SAVES": saves,
        }
        main(*map(int, sys.argv[1:]))
