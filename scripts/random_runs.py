"""Flies runs through the real controls at random, and checks that `verify` finds each playable.

    python -m scripts.random_runs [RUNS] [SEED]

Keys, sticks, pauses, the planner, hints, saves and settings all vary. It opens no window.
"""

import os
import random
import sys
import tempfile
from collections import Counter

import pygame

from game.app import settings
from game.app.flight.scene import Flight
from game.app.launch import open_game
from game.app.runs.opening import continued
from game.app.runs.recording import recording_of
from game.app.shell import App
from game.level import Level
from game.modes.courier import courier_level
from game.runs.marathons.course import campaign
from game.runs.replay import Replay
from game.runs.verify import verify

_SWITCHES = ("rotate_and_thrust", "ease_engine", "slow_warp", "prompts")
_GROUPS = ("Engine", "Engine", "Engine", "Time", "Time", "Direct warp", "Computer")
_FRAME_TIMES = (1 / 144, 1 / 60, 1 / 60, 1 / 30, 0.1)


def _key(app: App, action: str, down: bool) -> pygame.Event:
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return pygame.Event(kind, scancode=app.devices.bindings.keys[action][0], key=0, mod=0)


def _events(app: App, chance: random.Random, calm: bool) -> list[pygame.Event]:
    """A `calm` player never stops the timer or asks for help."""
    roll, known = chance.random(), app.devices.bindings.known.values()
    if not isinstance(app.scene, Flight):
        action = chance.choice(("confirm", "up", "right", "aim", "back"))
    elif roll < 0.5:
        group = chance.choice(_GROUPS[:-1] if calm else _GROUPS)
        action = chance.choice([one.name for one in known if one.group == group])
        if group == "Engine":
            return [_key(app, action, chance.random() < 0.3)]
    elif roll < 0.58:
        travel = chance.choice((0, 0, chance.randint(-32768, 32767)))
        return [pygame.Event(pygame.CONTROLLERAXISMOTION, axis=chance.randrange(6), value=travel)]
    elif roll < 0.6 and not calm:
        action = chance.choice(("pause", "hint"))
    else:
        return []
    return [_key(app, action, True), _key(app, action, False)]


def fly_at_random(app: App, level: Level, chance: random.Random, frames: int) -> Replay:
    """The run that it came to, be that finished or not."""
    app.change(**{name: chance.random() < 0.5 for name in _SWITCHES})
    app.devices.release_all()
    app.unwind_to(app.scenes[0])
    app.push(flight := Flight(app, level))
    calm = chance.random() < 0.4
    for _ in range(frames):
        if flight.report or flight not in app.scenes:
            break
        app.advance(_events(app, chance, calm), chance.choice(_FRAME_TIMES), draw=False)
        if calm or chance.random() > 0.01 or flight.report or not flight.world.ticks:
            continue
        app.change(**{chance.choice(_SWITCHES): chance.random() < 0.5})
        flight.leave()
        kept = app.keeper.saves.newest("left", level=level)
        app.push(flight := continued(app, level, kept))
    return recording_of(flight).replay()


def check_runs(app: App, runs: int, seed: int, frames: int = 250) -> tuple[Counter, list[str]]:
    """How many runs fell in each category, and what was wrong with any."""
    chance, levels = random.Random(seed), [*campaign().levels, courier_level(7)]
    categories, faults = Counter(), []
    for number in range(runs):
        level = chance.choice(levels)
        verdict = verify(fly_at_random(app, level, chance, frames))
        categories[verdict.category] += 1
        if not verdict.playable:
            faults.append(f"Run {number}, {level.name}: {verdict.reason or verdict.unplayable}")
    return categories, faults


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", TWOBURN_SAVES=folder)
        settings.save(settings.Settings(music_volume=0))
        app = open_game()
        try:
            app.kernels().wait()
            categories, faults = check_runs(app, runs, int(sys.argv[2]) if sys.argv[2:] else 1)
        finally:
            app.close()
    print(*faults, f"{runs} runs, {len(faults)} unplayable: {dict(categories)}", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
