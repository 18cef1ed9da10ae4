"""The whole game with no display, played through key events by someone who obeys the prompts."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence

import pygame

from game.app import settings
from game.app.flight.add_on import AddOn
from game.app.flight.scene import Flight
from game.app.input.actions import ACTIONS
from game.app.launch import open_game, tune_interpreter
from game.app.race.duel import Duel
from game.app.race.seat import KEYS
from game.app.shell import App
from game.level import Level
from game.pilot.cockpit import Guidance

SIZE = (1920, 1080)
UNSEEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
_FRAME = 1.000001 / 60  # s; one tick, whatever the rounding


class Player:
    def __init__(self, app: App) -> None:
        self.app = app
        self._events = []
        self._held = ()

    def fly(self, level: Level, *more_add_ons: type[AddOn]) -> Flight:
        self.hold(None)
        self.app.unwind_to(self.app.scenes[0])
        add_ons = (*self.app.features.add_ons, *more_add_ons)
        self.app.push(flight := Flight(self.app, level, add_ons=add_ons))
        flight.guidance = Guidance.CUES
        return flight

    def race(self, level: Level) -> None:
        """A split screen, just past its countdown, with both players' engines lit."""
        self.hold(None)
        self.app.unwind_to(self.app.scenes[0])
        self.app.push(duel := Duel(self.app, level))
        self._press(KEYS["prograde"])
        while not duel.seats[0].world.ticks:
            self.frame()

    def hold(self, action: str | None) -> None:
        self._press(ACTIONS[action].keys[:1] if action else ())

    def tap(self, action: str | None) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self._send(kind, ACTIONS[action].keys[:1] if action else ())

    def obey(self, flight: Flight) -> None:
        cue = flight.cockpit.cue
        self.hold(cue.action if cue.phase in ("burn", "burning", "danger") else None)
        if cue.phase in ("wait", "coast") and flight.world.ticks % 30 == 0:
            self.tap("next_event")

    def frame(self, draw: bool = True, clock: Callable[[], float] = time.perf_counter) -> float:
        """Play a sixtieth of a second, and return the milliseconds that took."""
        events, self._events, start = self._events, [], clock()
        self.app.advance(events, _FRAME, draw)
        return 1000 * (clock() - start)

    def _press(self, keys: Sequence[int]) -> None:
        if keys != self._held:
            self._send(pygame.KEYUP, self._held)
            self._send(pygame.KEYDOWN, keys)
            self._held = keys

    def _send(self, kind: int, keys: Sequence[int]) -> None:
        self._events += [pygame.Event(kind, scancode=key, key=0, mod=0) for key in keys]


@contextlib.contextmanager
def playing() -> Iterator[Player]:
    """At the menu, with the default settings and no records, once the kernels are ready."""
    with tempfile.TemporaryDirectory() as saves:
        os.environ.update(UNSEEN, TWOBURN_SAVES=saves)
        settings.save(settings.Settings())
        tune_interpreter()
        app = open_game()
        try:
            app.window.native.size = SIZE
            pygame.event.get()
            app.kernels().wait()
            yield Player(app)
        finally:
            app.close()
