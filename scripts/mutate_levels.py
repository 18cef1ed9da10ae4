"""Damages the bundled levels at random, then checks and briefly flies each result.

    python -m scripts.mutate_levels [COUNT [FIRST_SEED]]

Anything but a clean refusal or a finite flight is printed with its seed.
"""

import copy
import json
import math
import random
import re
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from game.errors import UserError
from game.files import paths
from game.level import Level, LevelError, level_from_document, load_level
from game.level.checks import summary
from game.level.files import bundled
from game.level.loader import Checked
from game.sim.command import FULL, Command
from game.sim.readout import read
from game.sim.stepping import step

SLOW = 5.0  # Seconds of CPU that count as a hang.
_FIGURE = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?( |$)")
_POWERS = (-40, -20, -12, -6, -3, -1, 1, 3, 6, 12, 20, 40)
_WORK = 200_000
_ODD: tuple[Any, ...] = (
    None, True, "", "x", [], {}, [0, 0], [1, 2, 3], ["A", "B"], ["Earth", "Moon"], "Earth", "Moon",
    0, -1, 1, 2, 0.5, 0.999999999999, 1.000000000001, 90, 180, 1e-300, 1e-49, 1e-9, 1e9, 1e49,
    1e300, math.nan, math.inf, 10**30, "1 km", "1 AU", "-1 d", "1e-30 s", "1,374", "\x1b[2J",
)  # fmt: skip
_KEYS = (
    "mass", "mu", "G", "period", "altitude", "periapsis", "apoapsis", "eccentricity", "position",
    "velocity", "inclination", "true_anomaly", "mean_anomaly", "within", "window_after",
    "start_time", "time_scale", "time_limit", "warp", "around", "tolerance",
)  # fmt: skip


def originals() -> list[dict[str, Any]]:
    """The bundled levels and systems, and the starter, as self-contained documents."""
    files: list[Path] = [paths.ASSETS / "starter-level.json", *bundled().values()]
    return [load_level(path).document for path in files]


def mutated(documents: list[dict[str, Any]], seed: int) -> dict[str, Any]:
    """One of the documents with up to three values changed, added or removed."""
    chance = random.Random(seed)
    document = copy.deepcopy(chance.choice(documents))
    for _ in range(chance.randint(1, 3)):
        places, roll = _places(document), chance.random()
        owner, key = chance.choice(places)
        figures = [(o, k) for o, k in places if k != "format" and _FIGURE.match(str(o[k]))]
        if roll < 0.6 and figures:
            owner, key = chance.choice(figures)
            number, _, unit = str(owner[key]).partition(" ")
            owner[key] = f"{float(number) * 10.0 ** chance.choice(_POWERS)!r} {unit}"
        elif roll < 0.7:
            del owner[key]
        elif roll < 0.85 and isinstance(owner, dict):
            owner[chance.choice(_KEYS)] = copy.deepcopy(chance.choice(_ODD))
        else:
            owner[key] = copy.deepcopy(chance.choice(_ODD))
    return document


def exercise(document: object) -> bool:
    """Check a document and fly it if it loads. Says whether it did; raises on any real fault."""
    try:
        level = level_from_document(document)
    except LevelError as error:
        assert any(problem.severity == "error" for problem in error.problems)
        assert "\x1b" not in str(error)
        return False
    checked = Checked(level, level.warnings, ())
    summary.as_text("level", checked, 0.0)
    json.dumps(
        [body["position"] for body in summary.as_data(checked, 0.0)["bodies"]], allow_nan=False
    )
    _fly(level)
    return True


def _fly(level: Level) -> None:
    world = level.world()
    world.budget.limit = _WORK
    try:
        for command in (Command(), Command(prograde=FULL), Command(radial=-FULL), Command(warp=50)):
            step(world, command, 3)
        readout = read(world)
    except UserError:  # Out of budget: refused in good time.
        return
    assert all(map(math.isfinite, (*readout.state[0], *readout.state[1]))), "the ship is nowhere"


def _places(value: Any) -> list[tuple[Any, Any]]:
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [place for key in keys for place in ((value, key), *_places(value[key]))]


def main(count: int = 3000, first: int = 0) -> int:
    documents, flown, faults = originals(), 0, 0
    exercise(documents[0])  # Compiling the kernels is no hang.
    for seed in range(first, first + count):
        started = time.process_time()
        try:
            flown += exercise(mutated(documents, seed))
            assert time.process_time() - started < SLOW, "too slow"
        except Exception:
            faults += 1
            print(f"seed {seed}\n{traceback.format_exc(limit=-3)}", flush=True)
    print(f"{count} mutations: {flown} flown, {count - flown - faults} refused, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
