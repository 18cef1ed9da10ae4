"""Edits a copy of every bundled level at random, which must raise nothing. Undoing it all must
then give back the very file.

python -m scripts.shake_editor [GESTURES PER LEVEL] [SEED]
"""

import os
import random
import sys
import tempfile
from collections.abc import Iterator

import pygame

from game.app.editor.scene import Editor
from game.app.launch import open_game
from game.level import catalogue
from game.level.files import bundled

KEYS = [*"123456ZZYC", "DELETE", "TAB", "LEFT", *["UP", "DOWN", "DOWN"] * 3]
TYPED = ["", "0", "-1", "1e40", "1e-30", "2", "90", "300 km", "2 AU", "1 d", "Earth", "[1, 2]"]
TYPED += ["{}", "[{}]", "true", "null", '"', "red"]
TYPED += ["2030-01-01", "all", "land", "orbit", "é\\n#", "1e999"]


def tap(name: str) -> Iterator[pygame.Event]:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        yield pygame.Event(kind, scancode=getattr(pygame, f"KSCAN_{name}"), key=0, mod=0)


def gesture(chance: random.Random, editor: Editor) -> Iterator[pygame.Event]:
    kind, knobs = chance.random(), [*editor.map.knobs.values()]
    width, height = editor.app.window.surface.size
    anywhere = chance.uniform(0, width), chance.uniform(0, height)
    if kind < 0.3:
        at = [part * editor.app.theme.scale for part in chance.choice(knobs)] if knobs else anywhere
        to = chance.uniform(0, width), chance.uniform(0, height)
        yield pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
        yield pygame.Event(pygame.MOUSEMOTION, pos=to, rel=(9, 9), buttons=(1, 0, 0))
        yield pygame.Event(pygame.MOUSEBUTTONUP, pos=to, button=1)
    elif kind < 0.45:
        for name in ("RIGHT", *["DOWN"] * chance.randrange(12), "RETURN", "BACKSPACE"):
            yield from tap(name)
        yield pygame.Event(pygame.TEXTINPUT, text=chance.choice(TYPED))
        for name in ("RETURN", "LEFT", *["Z"] * (chance.random() < 0.7)):
            yield from tap(name)
    else:
        yield from tap(chance.choice(KEYS))


def main(gestures: int = 60, seed: int = 0) -> None:
    app = open_game()
    app.kernels().wait()
    for name, original in sorted(bundled().items()):
        path, chance = catalogue.adopt(original).path, random.Random(f"{seed} {name}")
        before, editor = path.read_bytes(), Editor(app, path)
        app.unwind_to(app.scenes[0])
        app.push(editor, fade=False)
        for _ in range(gestures):
            for event in gesture(chance, editor):
                if app.scene is editor:
                    app.advance([event], 0.2, draw=event.type == pygame.MOUSEMOTION)
            if app.scene is not editor:  # A click fell on a button that leads away.
                app.unwind_to(app.scenes[0])
                app.push(editor)
            app.advance([], 0.5)
        steps = sum(iter(editor.bench.draft.undo, False))
        assert path.read_bytes() == before, name
        print(f"{name}: {steps} steps undone", flush=True)
    app.close()


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as saves:
        os.environ["TWOBURN_SAVES"] = saves
        main(*map(int, sys.argv[1:]))
