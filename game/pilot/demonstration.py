"""The flight that a level shows as its proof: quick, and one that a person can copy."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from game.level import Level
from game.pilot.obedient import obey_cues
from game.pilot.solver import solve
from game.pilot.warp import WarpControl
from game.sim.command import Command, Held
from game.sim.components import TICKS_PER_SECOND
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of

_PATIENCE = 150 * TICKS_PER_SECOND  # after which the cues are taken to lead nowhere
_MOST_WORK = 10_000_000  # the same, in the units of a Budget
_LONGEST_COAST = 5 * TICKS_PER_SECOND  # that is shown at the pace of the approach assist


def demonstrate(level: Level) -> list[Held]:
    """Commands that win: by the cues on the screen, or else by the solver. Raises NoSolution."""
    cued = by_the_cues(level)
    if cued and _longest_coast(cued) <= _LONGEST_COAST:
        return cued
    return list(eased(cued or solve(level, show=True).commands, level.max_warp))


def _longest_coast(commands: Iterable[Held]) -> int:
    runs = groupby(commands, key=lambda held: held[0].throttled)
    return max((sum(ticks for _, ticks in run) for burning, run in runs if not burning), default=0)


def by_the_cues(level: Level) -> list[Held] | None:
    """Obey each cue on the very tick, and coast at top warp. None if that does not win."""
    world = level.world()
    world.budget.limit = _MOST_WORK
    try:
        held, _ = obey_cues(world, level.route)
    except OverBudget:
        return None
    return held if mission_of(world).outcome == "won" and world.ticks <= _PATIENCE else None


def eased(commands: Iterable[Held], max_warp: int) -> Iterator[Held]:
    """The same flight, with the warp easing in and out of each coast as a player's does."""
    warp = WarpControl(max_warp, max_warp)
    for burning, run in groupby(commands, key=lambda held: held[0].throttled):
        if burning:
            warp.next_tick(True, 0, 0, 1)
            yield from run
            continue
        left = sum(command.warp * ticks for command, ticks in run)
        while left:
            flown = warp.next_tick(False, 0, left, 1)
            ticks = max(left // flown - 2 * TICKS_PER_SECOND, 1) if flown == max_warp else 1
            left -= flown * ticks
            yield Command(warp=flown), ticks
