"""Whether the game's controls could have given a replay's commands.

These are rules of competition. They are stated apart from the cockpit, so that a change to the
controls cannot quietly change the verdict on an old run.
"""

import functools
import math
from collections.abc import Callable

from game.level import Level
from game.runs.category import CUES_SHOWN
from game.runs.playback import Tape
from game.runs.replay import Replay
from game.sim import World
from game.sim.command import FULL, FULL_TURN, Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of

WARP_GROWTH = 1.25  # the most in one tick, rounded up
TURN_RATE = 34  # tenths of a degree a tick: 200° a second, rounded up

_ROUNDING = 2  # of a throttle, whose three parts are each rounded up


def why_unplayable(replay: Replay, level: Level) -> str | None:
    """The first command that no controls could give, as a sentence. The replay must verify."""
    tape, start = Tape(replay), functools.cache(level.world)

    def world_at(tick: int) -> World:
        """Few commands need the flight, so it is flown only when one does."""
        tape.play(world := start(), tick)
        return world

    burn_warp = mission_of(level.blueprint.draft).burn_warp
    continued = replay.aids is None or replay.aids.pauses > 0
    cued = replay.aids is not None and replay.aids.hint == CUES_SHOWN
    # Any warp can be chosen before the timer starts.
    tick, warp, aimed = 0, level.max_warp, None
    for command, ticks in replay.held:
        fault = _throttle_fault(command, cued) or _warp_fault(command, warp, level)
        if not fault and aimed and command.heading is not None:
            fault = _turn_fault(command.heading, tick, aimed, continued, world_at)
        if not fault and command.throttled and command.warp > burn_warp:
            ends = (tick, tick + ticks - 1)
            if any(_fuel(world_at(end)) > 0 for end in ends):
                fault = f"it asks for a warp of {command.warp:,} under thrust"
        if fault:
            return f"At tick {tick:,}, {fault}."
        tick, warp = tick + ticks, command.warp
        if command.heading is not None:
            aimed = (command.heading, tick - 1)
        elif command.surface:  # On the ground, the ship is stood upright.
            aimed = None
    return None


def steering_notes(replay: Replay) -> list[str]:
    """For a moderator: how much of a playable run rests on its claim that cues were shown."""
    if replay.claimed_category != "guided":
        return []
    ticks = sum(ticks for command, ticks in replay.held if _too_fine(command))
    claim = f"For {ticks / TICKS_PER_SECOND:.2f} s its throttles are finer than any key gives"
    return [f"{claim}. That the guide steered it then is the file's own word."] if ticks else []


def _too_fine(command: Command) -> int | None:
    """The first of its throttles with more than two significant figures."""
    return next((part for part in command[:3] if len(str(abs(part)).rstrip("0")) > 2), None)


def _throttle_fault(command: Command, cued: bool) -> str | None:
    """Where it shows cues, the guide may steer at any precision, but never by a heading."""
    throttles = (command.prograde, command.radial, command.normal)
    if math.hypot(*throttles) > FULL + _ROUNDING:
        return "the throttles together are past full"
    if (fine := _too_fine(command)) and not (cued and command.heading is None):
        return f"a throttle of {fine:,} has more than two significant figures"
    if command.heading is None:
        return None
    if not 0 <= command.heading < FULL_TURN:
        return f"a heading of {command.heading:,} is off the compass"
    if command.radial or not command.throttled:
        return "a heading comes with sideways thrust, or with none"
    return None


def _warp_fault(command: Command, before: int, level: Level) -> str | None:
    if not 1 <= command.warp <= level.max_warp:
        return f"a warp of {command.warp:,} is outside the level's 1 to {level.max_warp:,}"
    if command.warp > math.ceil(before * WARP_GROWTH):
        return f"the warp jumps from {before:,} to {command.warp:,}"
    return None


def _turn_fault(
    heading: int,
    tick: int,
    aimed: tuple[int, int],
    continued: bool,
    world_at: Callable[[int], World],
) -> str | None:
    """`aimed` is the last heading and its tick. A flight that is `continued` starts prograde."""
    turn, ticks = _angle_between(heading, aimed[0]), tick - aimed[1]
    if turn <= TURN_RATE * ticks:
        return None
    if continued and (ticks > 1 or _angle_between(heading, _prograde(world_at(tick))) <= TURN_RATE):
        return None
    return f"the ship turns {turn / 10:.0f}° in {ticks} tick{'s' * (ticks != 1)}"


def _angle_between(one: float, other: float) -> float:
    return abs((one - other + FULL_TURN / 2) % FULL_TURN - FULL_TURN / 2)


def _prograde(world: World) -> float:
    x, y, _ = world.path(mission_of(world).ship).state(world.time)[1].velocity
    return math.atan2(y, x) / math.tau * FULL_TURN


def _fuel(world: World) -> float:
    return world.path(mission_of(world).ship).fuel(world.time)
