"""Small levels and flights that the tests of runs share."""

import json
import math

from game.level import level_from_document
from game.runs.marathons.file import encode_marathon
from game.runs.recorder import record
from game.runs.records import marathon_hash
from game.runs.replay import MarathonLeg, Replay, encode
from game.sim.command import FULL, Command

# With mu = 1, a Hohmann transfer from r = 1 to r = 2 takes 0.1547 and 0.1298, 5.771 apart.
HOHMANN = {
    "format": 1,
    "title": "Up one",
    "system": {"name": "Unit", "G": 1, "bodies": [{"name": "Hub", "mu": 1, "radius": 0.5}]},
    "time_scale": 0.06,
    "max_warp": 50,
    "ship": {
        "orbit": {"around": "Hub", "semi_major_axis": 1},
        "acceleration": 5,
        "delta_v": 0.49713,
    },
    "objectives": [
        {"type": "orbit", "around": "Hub", "apoapsis": 2},
        {"type": "orbit", "around": "Hub", "radius": 2},
    ],
}


def hohmann(**changes):
    return level_from_document(HOHMANN | changes, "up-one")


def transfer(wait=0, warp=10, second_burn=26):
    """Commands that win it, in 31 + 26 ticks of 0.005 each, and a coast of 5,750 base ticks.

    No controls could give them, as the warp jumps.
    """
    return [
        (Command(), wait),
        (Command(prograde=FULL), 31),
        (Command(warp=warp), 5750 // warp),
        (Command(prograde=FULL), second_burn),
        (Command(), 1),
    ]


def by_keys(wait=0, top=50):
    """The same flight, with a warp that ramps up to `top` as the controls make it."""
    coast, warp, left = [], 1, 5750
    while left:
        warp = min(math.ceil(warp * 1.25), top, left)
        coast.append((Command(warp=warp), 1))
        left -= warp
    first, second = (Command(prograde=FULL), 31), (Command(prograde=FULL), 26)
    return [(Command(), wait), first, *coast, second, (Command(), 1)]


def noted(replay, **notes):
    return replay.model_copy(update=notes).sealed()


def crash():
    return [(Command(prograde=-FULL), 60), (Command(warp=50), 1000)]


def played(held=None, level=None):
    return record(level or hohmann(), transfer() if held is None else held, "player")


def edited(replay, change, reseal=False):
    """The replay's text after `change` has had its way with the JSON."""
    data = json.loads(encode(replay))
    change(data)
    return encode(Replay.model_validate(data).sealed()).decode() if reseal else json.dumps(data)


def marathon_of(attempts):
    """The file of a marathon. For each level, `attempts` lists the flights that were tried."""
    levels = [hohmann(time_limit=99 + number) for number in range(len(attempts))]
    runs, now, splits = [], 0, ()
    for level, flights in zip(levels, attempts, strict=True):
        for held in flights:
            leg = MarathonLeg(hash=marathon_hash(levels), before=now, splits=splits)
            runs.append(noted(played(held, level), marathon=leg))
            now += runs[-1].result.ticks
        splits += (now,)
    return encode_marathon("Up twice", runs)
