"""The flight that a level shows as its proof: quick, and one that a person can copy."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from game.level import Level
from game.orbit.vectors import scaled
from game.pilot.cockpit import Assists, Cockpit, Controls
from game.pilot.guide.cue import direction_of
from game.pilot.solver import solve
from game.pilot.warp import WarpControl
from game.sim.command import Command, Held
from game.sim.components import TICKS_PER_SECOND
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of, step

_PATIENCE = 150 * TICKS_PER_SECOND  # after which the cues are taken to lead nowhere
_MOST_WORK = 10_000_000  # the same, in the units of a Budget
_MIDDLE = 0.1  # of a burn's tolerance: near enough to the middle of its band


def demonstrate(level: Level) -> list[Held]:
    """Commands that win: by the cues on the screen, or else by the solver. Raises NoSolution."""
    return by_the_cues(level) or list(eased(solve(level, show=True).commands, level.max_warp))


def by_the_cues(level: Level) -> list[Held] | None:
    """Obey each cue on the very tick, and coast at top warp. None if that does not win."""
    try:
        return _obeyed(level)
    except OverBudget:
        return None


def _obeyed(level: Level) -> list[Held] | None:
    world = level.world()
    world.budget.limit = _MOST_WORK
    mission = mission_of(world)
    cockpit = Cockpit(world, Assists(ease_engine=False), level.route)
    cockpit.warp.choose(level.max_warp)
    per_tick = mission.acceleration * world.time_of(1)
    commands: list[Command] = []
    left = math.inf
    while mission.outcome == "flying" and mission.objectives and len(commands) < _PATIENCE:
        cue, controls = cockpit.cue, Controls()
        done = cue.phase == "release" and not _MIDDLE * cue.tolerance < cue.delta_v < left
        if cue.action and cue.phase != "wait" and not done:
            controls = Controls(*scaled(direction_of(cue.action), min(cue.delta_v / per_tick, 1)))
        left = cue.delta_v
        commands.append(cockpit.command(controls))
        step(world, commands[-1])
    won = mission.outcome == "won"
    return [(command, len(list(run))) for command, run in groupby(commands)] if won else None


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
