"""Feeds the game seeded random input, through every scene and many window sizes.

    python -m scripts.random_input [EVENTS] [SEED]

Any exception is a fault. It opens no window and leaves the player's own data alone.
"""

import itertools
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.app.features import FEATURES
from game.app.input.actions import ACTIONS
from game.app.launch import open_game
from game.app.sandbox.scene import KERNELS
from game.app.shell import App
from game.level import catalogue
from game.sandbox.catalogue import find_scenario

_SIZES = ((1024, 600), (1024, 600), (1280, 720), (1100, 1300), (1920, 700), (640, 360), (97, 61))
_KEYS = (
    *(action.keys[0] for action in ACTIONS.values()),
    *(ACTIONS[name].keys[0] for name in ("confirm", "next_tab", "down", "right") for _ in range(3)),
)
_LONGEST_SITTING = 400  # events
_FRAME_TIMES = (0.0, 1 / 144, 1 / 60, 1 / 60, 1 / 30, 0.5)


def _events(chance: random.Random, app: App, files: list[Path]) -> Iterator[pygame.Event]:
    """One thing that a player might do."""
    width, height = app.window.native.size
    at = (chance.randint(-9, width + 9), chance.randint(-9, height + 9))
    roll = chance.random()
    if roll < 0.55:
        scancode = chance.choice(_KEYS) if roll < 0.53 else chance.randrange(512)
        key = {"scancode": scancode, "key": 0, "mod": chance.choice((0, 0, 0, pygame.KMOD_LSHIFT))}
        yield pygame.Event(pygame.KEYDOWN, key)
        if chance.random() < 0.85:
            yield pygame.Event(pygame.KEYUP, key)
    elif roll < 0.67:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)[: chance.choice((1, 2, 2))]:
            yield pygame.Event(kind, pos=at, button=chance.choice((1, 1, 1, 2, 3)))
    elif roll < 0.77:
        moved = (chance.randint(-400, 400), chance.randint(-400, 400))
        buttons = tuple(chance.random() < 0.3 for _ in range(3))
        yield pygame.Event(pygame.MOUSEMOTION, pos=at, rel=moved, buttons=buttons)
    elif roll < 0.83:
        notches = chance.choice((-40, -3, -1, 0, 1, 3, 40))
        yield pygame.Event(pygame.MOUSEWHEEL, y=notches, precise_y=float(notches))
    elif roll < 0.91:
        button = chance.randrange(20)
        yield pygame.Event(pygame.CONTROLLERBUTTONDOWN, button=button)
        yield pygame.Event(pygame.CONTROLLERBUTTONUP, button=button)
    elif roll < 0.975:
        travel = chance.choice((0, 0, chance.randint(-32768, 32767)))
        yield pygame.Event(pygame.CONTROLLERAXISMOTION, axis=chance.randrange(7), value=travel)
    elif roll < 0.983:
        app.window.native.minimum_size = (1, 1)  # A tiling window manager ignores the minimum.
        app.window.native.size = chance.choice(_SIZES)
        yield from pygame.event.get()
    elif roll < 0.987:
        yield pygame.Event(pygame.DROPFILE, file=str(chance.choice(files)))
    else:
        kinds = (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED)
        kind = chance.choice((*kinds, pygame.WINDOWFOCUSLOST, pygame.KEYMAPCHANGED))
        yield pygame.Event(kind, device_index=7, instance_id=7)


def _files_to_drop(folder: Path) -> list[Path]:
    broken = folder / "broken.json"
    broken.write_text('{"title": "\\u0000\\ud800 漢", "system": "sool", "ship": {}}', "utf-8")
    level = catalogue.packs()[0].entries[0].path
    sound = [level, level.with_suffix(".replay"), find_scenario("jupiterMoons")]
    return [*sound, broken, folder, folder / "gone.replay"]


def play_at_random(count: int, seed: int, folder: Path) -> Counter[str]:
    """Send `count` events, and return how many each scene or tab received."""
    chance, files = random.Random(seed), _files_to_drop(folder)
    seen: Counter[str] = Counter()
    tabs = len(FEATURES.tabs)
    for sitting in itertools.count():
        if seen.total() >= count:
            break
        # Chance alone would seldom leave a flight, so each sitting starts on another tab.
        until = seen.total() + min(_LONGEST_SITTING, count // (2 * tabs))
        app = open_game()
        try:
            app.kernels().wait()
            app.kernels(KERNELS).wait()
            app.unwind_to(app.scenes[0])
            for action in ["next_tab"] * (sitting % tabs) + ["right"] * chance.randrange(40):
                app.perform(action)
            if sitting == 0:
                app.perform("confirm")  # into a flight
            while app.scenes and seen.total() <= until:
                events = list(_events(chance, app, files))
                seen[type(getattr(app.scene, "tab", app.scene)).__name__] += len(events)
                app.advance(events, chance.choice(_FRAME_TIMES), draw=chance.random() < 0.4)
        finally:
            app.close()
    return seen


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", TWOBURN_SAVES=folder)
        seen = play_at_random(count, seed, Path(folder))
    for name, events in seen.most_common():
        print(f"{name:<16}{events:>9,}")
    print(f"{seen.total():,} events with seed {seed}, and no exception")


if __name__ == "__main__":
    main()
