"""Shows that each bundled mission can be won with its bonus, on its own tank and clock.

The solver flies variants of the mission in which the bonus is required. Where a bonus is a place to
pass, the Author's flights are also bent through it, which suits a slalom. The game then judges the
commands in the mission itself. Exits 1 if some bonus is never met.

    python -m scripts.bonuses [NAME ...]
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, permutations, product
from typing import Any

from game.level import Level, catalogue, level_from_document, load_level
from game.orbit.vectors import norm
from game.pilot.optimiser import WORK, Criterion, FlightStage
from game.pilot.optimiser.legs import Milestone, held_of, spliced
from game.pilot.optimiser.model import Model
from game.pilot.optimiser.rounding import rounded
from game.pilot.optimiser.seeds import keyed
from game.pilot.optimiser.structure import repaired
from game.pilot.optimiser.tuning import Tuner
from game.pilot.solver import NoSolution, solve
from game.pilot.solver.goals import is_flyby
from game.runs.medals import replay_of
from game.sim import World
from game.sim.command import Held
from game.sim.stepping import mission_of, step

Goal = dict[str, Any]  # as a level file gives it

_SHARES = [(part + 0.5) / 20 for part in range(20)]  # of a leg
_MOST_STEPS = 40
_AIMS: tuple[Criterion, ...] = ("cheap", "fast")


def orders(goal: Goal) -> list[tuple[Goal, ...]]:
    """Each run of single objectives that meets a goal."""
    if goal["type"] == "all":
        return list(permutations(goal["of"]))
    return [(member,) for member in goal.get("of", [goal])]


def with_bonus(goals: list[Goal], bonus: Goal) -> Iterator[list[Goal]]:
    """The bonus as a stricter form of an objective that is like it, or as a stop before one."""
    for at, goal in enumerate(goals):
        if all(goal.get(key) == bonus.get(key) for key in ("type", "body", "around")):
            yield [*goals[:at], goal | bonus, *goals[at + 1 :]]
    for at in range(len(goals)):
        yield [*goals[:at], bonus, *goals[at:]]


def solved(level: Level) -> Iterator[list[Held]]:
    """The commands that win each variant."""
    document = level.document
    (bonus,) = document["bonus"]
    plain = {key: document[key] for key in document if key not in ("bonus", "prompts", "route")}
    for runs in product(*map(orders, document["objectives"])):
        for objectives in with_bonus(list(chain(*runs)), bonus):
            with suppress(NoSolution):
                yield solve(level_from_document(plain | {"objectives": objectives})).commands


def bent(level: Level, aim: Criterion) -> Iterator[list[Held]]:
    """An Author's flight, with the bonus as one more waypoint where it passes nearest."""
    model, replay = Model(FlightStage(level), aim), replay_of(level, aim)
    target = model.mission.bonus[0].target
    model.allow(WORK)
    if not (
        is_flyby(target) and replay and (trial := keyed(FlightStage(level), model, replay.held))
    ):
        return
    _, at, share = min(
        (norm(arc.state(arc.time(share), target.centre)[0]), at, share)
        for at, arc in enumerate(trial.arcs[:-1])
        for share in _SHARES
    )
    leg = trial.legs[at]
    waypoints = sorted((*leg.waypoints, Milestone(target, share)), key=lambda point: point.share)
    if missing := model.fly(spliced(trial.legs, at, replace(leg, waypoints=tuple(waypoints)))):
        mended = repaired(model, Tuner(model, missing).to_a_win(_MOST_STEPS), trial)
        if mended.wins and (whole := rounded(model, mended, burns_first=True)):
            yield held_of(whole.legs)


def attempts(level: Level) -> Iterator[list[Held]]:
    """The Author's flights, then the solver's; but a slalom, which has no warp, is bent first."""
    authors = (replay.held for aim in _AIMS if (replay := replay_of(level, aim)))
    bends = chain.from_iterable(bent(level, aim) for aim in _AIMS)
    methods = (bends, solved(level)) if level.max_warp == 1 else (solved(level), bends)
    return chain(authors, *methods)


def won_with_bonus(level: Level, commands: list[Held]) -> World | None:
    world = level.world()
    for command, ticks in commands:
        step(world, command, ticks)
    mission = mission_of(world)
    return world if mission.outcome == "won" and all(mission.bonus_met) else None


def main(names: list[str]) -> int:
    bundled = (entry.name for pack in catalogue.packs() for entry in pack.entries)
    missed = 0
    for level in map(load_level, names or bundled):
        if "bonus" not in level.document:
            continue
        wins = (won_with_bonus(level, commands) for commands in attempts(level))
        if world := next(filter(None, wins), None):
            spent = world.path(mission_of(world).ship).spent(world.time)
            print(f"{level.name:18}won with its bonus, on {spent:,.0f} m/s", flush=True)
        else:
            print(f"{level.name:18}NO FLIGHT FOUND", flush=True)
            missed += 1
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
