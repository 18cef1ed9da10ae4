"""Flights by keys on the game's own `step`, which has the last word on each."""

from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from game.orbit.vectors import dot, norm, scaled
from game.pilot.optimiser.keys import (
    BURNS,
    COAST,
    FINE_RATIO,
    LIFTS,
    SHORTEST,
    base_ticks_of,
    by_keys,
    coasts_near,
    fine,
)
from game.pilot.optimiser.model import Criterion
from game.pilot.optimiser.stages import FlightStage
from game.pilot.warp import highest_next
from game.sim.command import Command, Held
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of, step

_LAST_COAST = 600  # ticks at top warp, in which a flight may still win after its last key
_MOST_WORK = 5_000_000  # of one flight, in the units of a Budget
_COMMAND_WORK = 200


class KeyFlight(NamedTuple):
    """A win that keys could fly. `work` is what flying it cost."""

    held: list[Held]
    ticks: int
    delta_v: float
    work: int

    def cost(self, aim: Criterion) -> tuple[float, float]:
        return (self.ticks, self.delta_v) if aim == "fast" else (self.delta_v, self.ticks)


def flown(stage: FlightStage, wished: list[Held]) -> KeyFlight | None:
    """The flight up to its win, with the warp that the controls allow. None if there is none."""
    world = stage.world()
    world.budget.limit = world.budget.used + _MOST_WORK
    mission, held = mission_of(world), list[Held]()
    hold = max((one.hold for goal in mission.objectives for one in goal.singles()), default=0.0)
    last_coast = _LAST_COAST + world.tick_at(hold) // mission.max_warp
    with suppress(OverBudget):
        for command, ticks in (*wished, (Command(warp=mission.max_warp), last_coast)):
            while ticks > 0 and mission.outcome == "flying":
                last = held[-1][0].warp if held else stage.previous_warp
                warp = highest_next(last, mission.max_warp, command.throttled, mission.burn_warp)
                run = ticks if command.warp <= warp else 1
                before, given = world.ticks, command._replace(warp=min(warp, command.warp))
                step(world, given, run)
                held.append((given, min(run, world.ticks - before + 1)))
                ticks -= run
    if mission.outcome != "won" or not by_keys(held):
        return None
    spent = world.path(mission.ship).spent(world.time)
    return KeyFlight(held, world.ticks, spent, world.budget.used + _COMMAND_WORK * len(held))


def roughly_on_keys(stage: FlightStage, held: list[Held]) -> list[Held]:
    """The nearest keys to each command, with nothing done about where they then lead."""
    result: list[Held] = []
    for command, run in groupby(held, key=lambda one: _nearest_keys(one[0])):
        alike = list(run)
        if command == COAST:
            previous = 1 if result else stage.previous_warp
            result += coasts_near(base_ticks_of(alike), stage.level.max_warp, previous)[-1]
            continue
        push = 0.0
        for one, ticks in alike:
            push += norm(one.thrust(1.0)) * one.warp * ticks
        whole = round(push) if push >= SHORTEST else 0
        result.append((command, whole) if whole else (fine(command), round(push * FINE_RATIO)))
    return result


def _nearest_keys(command: Command) -> Command:
    if not command.throttled:
        return COAST
    if command._replace(warp=1) in LIFTS:
        return command._replace(warp=1)
    push = command.thrust(1.0)
    return max(
        BURNS, key=lambda keys: dot(push, scaled(keys.thrust(1.0), 1 / norm(keys.thrust(1.0))))
    )
