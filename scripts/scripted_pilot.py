"""A machine pilot with human timing, which reads the prompt line and nothing else."""

import random
import re

from game.level import Level
from game.pilot.cockpit import Cockpit, Controls
from game.pilot.guide.cue import direction_of
from game.pilot.prompts import prompt_for
from game.sim import World
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of, step

REACTION = 0.2  # s, from a change of prompt to the change of key
JITTER = 0.06  # s, the standard deviation of that
TAP_TICKS = 12  # between taps of the warp key

_HOLD = re.compile(r"[Hh]old(?:ing)? \{(\w+)\}")


def fly_by_prompts(level: Level, seed: int, patience: float = 300.0) -> World:
    """Fly until the mission ends, or for `patience` seconds, and return the world."""
    world, chance = level.world(), random.Random(seed)
    cockpit, mission = Cockpit(world, route=level.route), mission_of(world)
    taps = {"{warp_up}": cockpit.warp_up, "{next_event}": cockpit.warp_to_next_event}
    shown = heeded = ""
    unread: list[tuple[int, str]] = []  # each prompt, with the frame on which it sinks in
    started = False  # The world waits for the first key, as in the window.
    for frame in range(int(patience * TICKS_PER_SECOND)):
        if mission.outcome != "flying":
            break
        if (prompt := prompt_for(level, cockpit)) != shown:
            shown = prompt
            delay = max(chance.gauss(REACTION, JITTER), 0.0)
            unread.append((frame + round(delay * TICKS_PER_SECOND), prompt))
        while unread and unread[0][0] <= frame:
            heeded = unread.pop(0)[1]
        held = _HOLD.search(heeded)
        for key, press in taps.items():
            if key in heeded and not held and frame % TAP_TICKS == 0:
                press()
                started = True
        started = started or held is not None or "Get ready" in heeded
        if started:
            step(world, cockpit.command(Controls(*direction_of(held[1])) if held else Controls()))
    return world
