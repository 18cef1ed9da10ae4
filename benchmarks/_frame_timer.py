"""Times frames in whichever copy of the game is on the path, through that copy's own benchmark.

Each line of input is a scene in JSON. With a `span`, the answer is the milliseconds of each frame
of one burn; with none, it is the slowest span.
"""

import json
import sys
import time

from benchmarks import frame
from game.level import load_level

with frame.playing() as player:
    for scene in map(json.loads, sys.stdin):
        name, belt, clock = scene["level"], scene["belt"], getattr(time, scene["clock"])
        level = frame.crowded(name, belt) if belt else load_level(name)
        if "span" in scene:
            answer = frame.burn_times(player, level, scene["span"], frame.FRAMES, clock)
        else:
            answer = frame.slowest_span(player, level, clock)
        print(json.dumps(answer), flush=True)
