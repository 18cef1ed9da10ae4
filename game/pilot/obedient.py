"""A machine pilot that obeys the cues on the very tick, through the player's own controls."""

import math
from collections.abc import Iterable
from itertools import groupby

from game.level import Burn
from game.orbit.vectors import scaled
from game.pilot.cockpit import Assists, Cockpit, Controls
from game.pilot.guide.cue import Cue, direction_of, obedient_throttle
from game.sim import World
from game.sim.command import Held
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of, step

_MOST_LOOKS = 40_000  # at the cue, after which it is taken to lead nowhere
_MOST_IDLE = 5 * TICKS_PER_SECOND  # looks in a row with nothing to wait for
_BRAKING = 40  # ticks before an event, from which the cue is read at every tick


def obey_cues(
    world: World, route: Iterable[Burn] = (), until: float = math.inf, warp: int | None = None
) -> tuple[list[Held], Cue]:
    """Fly until the mission ends, or `until`, or the cues give up. Coasts are at top warp.

    Returns the commands and the last cue. A burn that is called unaffordable is not begun.
    """
    mission = mission_of(world)
    cockpit = Cockpit(world, Assists(ease_engine=False), route)
    top = min(warp or mission.max_warp, mission.max_warp)

    per_tick = mission.acceleration * world.time_of(1)
    flown: list[Held] = []
    cue, idle = Cue(), 0
    for _ in range(_MOST_LOOKS):
        if mission.outcome != "flying" or not mission.remaining or world.time >= until:
            break
        cockpit.warp.choose(top)  # The end of a docking or a landing sets it back to 1x.
        cue, last = cockpit.cue, cue
        idle = idle + 1 if cue.time == math.inf else 0
        if idle > _MOST_IDLE or (not cue.affordable and cue.phase in ("wait", "burn", "danger")):
            break
        controls, ticks = Controls(), 1
        if cue.action and (throttle := obedient_throttle(cue, last, per_tick)):
            controls = Controls(*scaled(direction_of(cue.action), throttle))
        command = cockpit.command(controls)
        if until < math.inf:
            command = command._replace(
                warp=min(command.warp, world.tick_at(until) - world.base_ticks)
            )
        if command.warp == top and not command.throttled and cue.time < math.inf:
            ticks = _quiet_ticks(cockpit, min(cue.time, until), top)
        before = world.ticks
        step(world, command, ticks)
        flown.append((command, min(ticks, world.ticks - before + 1)))
    runs = groupby(flown, key=lambda held: held[0])
    return [(command, sum(ticks for _, ticks in run)) for command, run in runs], cue


def _quiet_ticks(cockpit: Cockpit, due: float, warp: int) -> int:
    """How long a coast at top warp can go on unwatched: half way to anything that may happen."""
    readout = cockpit.readout
    ends = [leg.end for leg in readout.forecast.legs[:1]]
    ticks = (min(due, *ends, math.inf) - readout.time) / (warp * cockpit.world.time_of(1))
    return max(int((ticks - _BRAKING) / 2), 1)
