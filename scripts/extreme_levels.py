"""Levels at the edges of the stated limits, checked, listed, flown in the window and saved.

    python -m scripts.extreme_levels [COUNT [FIRST_SEED]]

Anything but a clear refusal or a flight is printed with its seed.
"""

import json
import random
import sys
import time
import traceback
from typing import Any

from benchmarks._player import Player, playing
from game.level import level_from_document
from game.render.ui.thumbnail import thumbnail
from game.sim import load_world, save_world
from scripts.mutate_levels import exercise

SLOW_FRAME = 1000  # ms of CPU
_KEYS = ("prograde", "normal", "radial_in", "retrograde", "warp_top", "next_event", "hint", "hint")


def extreme(seed: int) -> dict[str, Any]:
    """A sane level in units of any size, with a few of its figures then thrown far off."""
    chance = random.Random(seed)
    length, lap = (10.0 ** chance.uniform(-reach, reach) for reach in (18, 15))
    speed, G = length / lap, 10.0 ** chance.uniform(-30, 30)

    def near(size: float) -> float:
        return size * (10.0 ** chance.uniform(-25, 25) if chance.random() < 0.08 else 1.0)

    def orbit(size: float) -> dict[str, Any]:
        shape = chance.choice((0, 0, 0.5, 0.999999, 1, 3, 1e5))
        return {"around": "A", "periapsis": near(size * length), "eccentricity": shape}

    air = {
        "density": near(1 / length),
        "scale_height": near(length / 50),
        "height": near(length / 4),
    }
    planet = {"name": "A", "mass": near(speed * speed * length / G), "radius": near(length / 2)}
    planet |= chance.choice(({}, {"air": air, "rotation": near(50 * lap)}))
    moon = {"name": "B", "radius": near(length / 20), "orbit": orbit(8)}
    moon |= chance.choice(({}, {"solid": True}, {"mass": near(planet["mass"] / 100)}))
    ship = {"acceleration": near(speed / lap), "delta_v": near(3 * speed), "drag": near(1.0)}
    ship |= chance.choice(({"orbit": orbit(1)}, {"orbit": orbit(1)}, {"landed": {"on": "A"}}))
    goals = [
        {"type": "orbit", "around": "A", "radius": near(2 * length), "tolerance": near(length / 9)},
        {"type": "orbit", "around": "A", "period": near(20 * lap), "hold": near(lap)},
        {"type": "reach", "body": "B", "within": near(length)},
        {"type": "rendezvous", "body": "B", "within": near(length), "speed": near(speed / 9)},
        {"type": "land", "body": "A", "longitude": 90, "within": near(length / 9)},
        {"type": "escape", "from": "A"},
    ]
    shell = {"around": "A", "inner": near(3 * length), "outer": near(4 * length)}
    system = {"G": G, "bodies": [planet, moon], "belts": [shell | {"count": 50}]}
    return {
        "format": 1,
        "title": f"Extreme {seed}",
        "system": system | {"hazards": [shell | {"kind": "radiation", "dose": near(lap)}]},
        "start_time": chance.choice((0, near(lap))),
        "time_scale": near(lap / 3),
        "time_limit": near(1000 * lap),
        "ship": ship | {"landing_speed": near(speed / 9), "max_drag": near(speed / lap)},
        "objectives": chance.sample(goals, chance.randint(0, 2)),
        "route": chance.choice(([], [{"at": near(lap), "prograde": near(speed / 9)}])),
    }


def play(player: Player, document: dict[str, Any]) -> None:
    level = level_from_document(document)
    thumbnail(level, (200, 120))
    flight = player.fly(level)
    for key in (*_KEYS, "hint", None):
        player.hold(key)
        for frame in range(3):
            spent = player.frame(frame == 2, time.process_time)
            assert spent < SLOW_FRAME, f"a frame took {spent:.0f} ms after {key}"
    load_world(json.loads(json.dumps(save_world(flight.world))))


def main(count: int = 500, first: int = 0) -> int:
    flown = faults = 0
    with playing() as player:
        player.app.window.native.size = (1024, 600)
        for seed in range(first, first + count):
            try:
                if exercise(document := extreme(seed)):
                    play(player, document)
                    flown += 1
            except Exception:
                faults += 1
                print(f"seed {seed}\n{traceback.format_exc(limit=-3)}", flush=True)
    print(f"{count} levels: {flown} flown, {count - flown - faults} refused, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
