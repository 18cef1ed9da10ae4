import json

import pygame
import pytest

from game.app import settings
from game.app.features import FEATURES
from game.app.launch import open_game
from game.level import load_level

HOP = {
    "format": 1,
    "title": "Hop",
    "system": {"name": "Toy", "G": 1, "bodies": [{"name": "Rock", "mass": 1, "radius": 0.8}]},
    "ship": {
        "orbit": {"around": "Rock", "semi_major_axis": 1},
        "acceleration": 0.2,
        "delta_v": 1,
    },
    "objectives": [{"type": "orbit", "around": "Rock", "radius": 2}],
}


class Player:
    """Plays the real App, with no display, through the events that SDL would send."""

    def __init__(self, app):
        self.app = app
        self.heard = []
        play = app.sound.play
        app.sound.play = lambda effect: (self.heard.append(effect), play(effect))

    @property
    def scene(self):
        return self.app.scene

    @property
    def caption(self):
        return self.app.scene.caption

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.app.notices.showing)

    def send(self, kind, **fields):
        self.app.advance([pygame.Event(kind, fields)], 0, draw=False)

    def key(self, kind, name):
        self.send(kind, scancode=getattr(pygame, f"KSCAN_{name}"), key=0, mod=0)

    def hold(self, name):
        self.key(pygame.KEYDOWN, name)

    def release(self, name):
        self.key(pygame.KEYUP, name)

    def tap(self, *names):
        for name in names:
            self.hold(name)
            self.release(name)

    def press(self, *buttons):
        for name in buttons:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.send(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))

    def tilt(self, axis, share):
        axis = getattr(pygame, f"CONTROLLER_AXIS_{axis}")
        self.send(pygame.CONTROLLERAXISMOTION, axis=axis, value=round(32767 * share))

    def click(self, words):
        """Click wherever these words are drawn."""
        at = [part * self.app.theme.scale for part in self.look()[words].center]
        self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
        self.send(pygame.MOUSEBUTTONUP, pos=at, button=1)

    def look(self):
        """Draw a frame, and return each piece of text in it with its place."""
        from game.render.widgets import Ui

        seen, text = {}, Ui.text

        def spy(ui, words, *arguments, **options):
            seen[words] = text(ui, words, *arguments, **options)
            return seen[words]

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Ui, "text", spy)
            self.app.advance([], 0)
        return seen

    def wait(self, frames, dt=1 / 60):
        for _ in range(frames):
            self.app.advance([], dt * (1 + 1e-9), draw=False)

    def wait_for(self, words, frames=3000):
        for _ in range(frames):
            if words in self.caption:
                return
            self.wait(1)
        pytest.fail(f"{words!r} never came; the window says {self.caption!r}")


@pytest.fixture
def start(monkeypatch):
    """Opens the game, as a player who has played before unless `first` is set."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    opened = []

    def start(level=None, first=False, features=FEATURES):
        if not first and settings.is_first_launch():
            settings.save(settings.Settings(music_volume=0))
        while opened:
            opened.pop().close()
        opened.append(open_game(level and load_level(level), features))
        opened[0].kernels().wait()
        player = Player(opened[0])
        player.wait(1, dt=0)
        return player

    yield start
    while opened:
        opened.pop().close()


@pytest.fixture
def hop(tmp_path):
    """The file of a small level."""
    path = tmp_path / "hop.json"
    path.write_text(json.dumps(HOP, indent=1))
    return path
