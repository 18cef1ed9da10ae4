"""Runs the search in ever more patient styles, and flies what it finds in a fresh world."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never

from game.errors import UserError
from game.files.jsonc import plain
from game.level.ideal import ideal_of
from game.level.level import Burn, Level
from game.pilot.job import Progress, unwatched
from game.pilot.plan import fly_plan
from game.pilot.solver.scatter import scattered
from game.pilot.solver.search import Search
from game.pilot.solver.trial import TrialFlight
from game.planning.numerics import BREAKDOWN
from game.planning.style import SearchStyle
from game.sim import World
from game.sim.command import Held
from game.sim.components import Fuel
from game.sim.mission.objectives import Reach
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Target, Touchdown
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of

# In the units of a Budget, about a microsecond each. No clock is read, so every machine agrees.
_ROUND_WORK = 1_200_000
_MOST_WORK = 7_000_000
_POLISH_WORK = 3_000_000  # after the first win

_SECOND_WORTH = 0.003  # of the tank: what a show flight will pay to save a second on the timer
_SECOND_WORTH_TO_A_MISER = 0.0001  # and what the cheapest flight will
_RESERVE = 0.08  # of the fuel: a show flight that leaves less for mistakes is made cheaper
_MOST_DETOURS = 4
_DASHES = (2.0, 1.4, 1.0, 0.7, 0.5)  # deadlines, over the time at which a hazard took the ship


@dataclass(frozen=True, slots=True)
class Solution:
    """`world` is at the end of the flight: `commands` flew the `burns`, coasting at top warp."""

    burns: tuple[Burn, ...]
    commands: list[Held]
    world: World

    @property
    def delta_v(self) -> float:
        return self.world.path(mission_of(self.world).ship).spent(self.world.time)


class NoSolution(UserError):
    """`objective` counts from 0. `delta_v` is the tank that would win, where that is known.

    `attempt` is the best flight found, as far as the real tank takes it.
    """

    def __init__(
        self, message: str, attempt: Solution, objective: int | None, delta_v: float | None
    ) -> None:
        super().__init__(message)
        self.attempt, self.objective, self.delta_v = attempt, objective, delta_v


def solve(level: Level, show: bool = False, progress: Progress = unwatched) -> Solution:
    """A flight that wins. Raises NoSolution.

    It spends as little as it can. A `show` flight is one that a person could copy: it aims for
    the middle of each band, and does not wait long to save a little.
    """
    world = level.world()
    if not mission_of(world).remaining:
        message = "This is free flight: it has no objectives to meet."
        raise NoSolution(message, Solution((), [], world), None, None)
    if (attack := mission_of(world).score_attack) and not attack.fares:
        message = "This is a Courier tour: it deals jobs while it lasts, and cannot be won."
        raise NoSolution(message, Solution((), [], world), None, None)
    search = search_from(TrialFlight.copy_of(world), show, level.route, progress)
    attempt = _flown(level, search.best or search.furthest)
    if mission_of(attempt.world).outcome != "won":
        raise _failure(level, attempt, search)
    return attempt


def search_from(
    start: TrialFlight, show: bool, route: Sequence[Burn] = (), progress: Progress = unwatched
) -> Search:
    """The search for the rest of any flight. Its progress is the share of its work allowance."""
    budget, search = start.world.budget, Search(start, start.tank)
    before = budget.used
    budget.limit = before + _MOST_WORK
    start.watch(lambda: progress(min((budget.used - before) / _MOST_WORK, 1.0)))
    try:
        for flight, style in _rounds(start, route, search, show):
            with suppress(*BREAKDOWN):
                search.run(flight, style, _ROUND_WORK)
            if search.won:
                budget.limit = min(budget.limit, budget.used + _POLISH_WORK)
    except (OverBudget, *BREAKDOWN):
        pass  # The best so far stands.
    budget.limit = math.inf
    return search


def _rounds(
    start: TrialFlight, route: Sequence[Burn], search: Search, show: bool
) -> Iterator[tuple[TrialFlight, SearchStyle]]:
    """A quick win comes first, as the figure to beat. Later rounds run only while none has won."""
    tank_a_second = search.tank / (start.world.settings.time_scale * start.mission.max_warp)
    haste = _SECOND_WORTH * tank_a_second
    quick = SearchStyle(slack=0.0 if show else 0.9, haste=haste, hurried=True)
    if route:
        yield _routed(start, route), quick
    if not search.won:
        yield start, quick
    if not search.won:
        for flight in scattered(start):
            yield flight, quick
    ample = search.tank - _RESERVE * (search.tank - start.need)
    for slack in (0.5, 0.9) if show else (0.9,):
        if not (show and search.best and search.best.need <= ample):
            yield start, SearchStyle(slack, haste=_SECOND_WORTH_TO_A_MISER * tank_a_second)
    for fallback in _fallbacks(start, search):
        if search.won:
            return
        yield fallback


def _fallbacks(start: TrialFlight, search: Search) -> Iterator[tuple[TrialFlight, SearchStyle]]:
    mission = start.mission
    if search.wreck:  # Radiation spares a ship that crosses it fast enough.
        yield from ((start, SearchStyle(by=share * search.wreck.now)) for share in _DASHES)
    pickups = [Reach(entity, fuel.within) for entity, fuel in start.world.each(Fuel)]
    yield from ((detour, SearchStyle(slack=0.5)) for detour in _detours(start, pickups))
    yield from ((detour, SearchStyle(hurried=True)) for detour in _detours(start, _assists(start)))
    if mission.time_limit < math.inf and len(mission.remaining) > 1:
        yield from ((start, SearchStyle(share=share)) for share in (0.6, 0.3))
    yield start, SearchStyle(slack=0.98, patience=4.0)
    if search.best is None:
        yield start, SearchStyle(slack=0.3, patience=2.0)
    if search.best is None or search.best.need < 4 * search.tank:
        yield start, SearchStyle(slack=0.98, patience=16.0)


def _routed(start: TrialFlight, route: Sequence[Burn]) -> TrialFlight:
    """The flight after the burns that the level suggests."""
    flight = start.fork()
    for burn in route:
        flight.burn(burn)
    flight.cut_engine()
    return flight


def _detours(start: TrialFlight, stops: Sequence[Reach]) -> Iterator[TrialFlight]:
    """The same mission with one more stop before one of its objectives."""
    objectives = start.mission.objectives
    detours = [
        (*objectives[:at], stop, *objectives[at:])
        for at in range(start.mission.met, len(objectives))
        for stop in stops
    ]
    for detour in detours[:_MOST_DETOURS]:
        flight = start.fork()
        flight.mission.objectives = detour
        yield flight


def _assists(start: TrialFlight) -> list[Reach]:
    """Flybys that no objective asks for: of the two heaviest bodies beside the way to the next."""
    rails = start.world.rails
    ours = rails.lineage(start.path.state(start.now)[0])
    theirs = rails.lineage(start.mission.remaining[0].centre)
    shared = next((centre for centre in ours if centre in theirs), None)
    bodies = [
        body
        for body in rails.centres
        if body is not None and body not in ours + theirs and rails.parent(body) == shared
        if 0 < rails.soi(body) < math.inf
    ]
    return [Reach(body, rails.soi(body) / 2) for body in sorted(bodies, key=rails.mu)[:-3:-1]]


def _flown(level: Level, flight: TrialFlight) -> Solution:
    world = level.world()
    commands = fly_plan(world, flight.burns, flight.now + flight.tick, level.max_warp)
    return Solution(tuple(flight.burns), commands, world)


def _verb(goal: Target) -> str:
    match goal:
        case OrbitTarget():
            return "orbit"
        case Approach():
            return "rendezvous" if goal.is_rendezvous else "reach"
        case Departure():
            return "escape" if goal.beyond == math.inf else "leave"
        case Touchdown():
            return "land on"
        case _:
            assert_never(goal)


def _failure(level: Level, attempt: Solution, search: Search) -> NoSolution:
    tank = search.tank
    mission, rails = mission_of(attempt.world), attempt.world.rails
    goal = mission.remaining[0]
    name = plain(goal.text or f"{_verb(goal.target)} {rails.name(goal.centre)}")

    def speed(value: float) -> str:
        return f"{value:,.1f} m/s" if level.si else f"{value:.5g}"

    need: float | None
    if search.best:
        need = search.best.need
        why = f"the cheapest flight found for the mission needs {speed(need)} of delta-v"
        why += f", and the ship has {speed(tank)}."
    else:
        need = ideal_of(level.blueprint.draft)
        limit = " within the time limit" if mission.time_limit < math.inf else ""
        why = f"no route was found{limit}, with any amount of delta-v."
        if search.wreck and search.wreck.mission.met >= mission.met:
            why += f" A hazard is in the way. {plain(search.wreck.mission.reason)}"
        if need:
            why += f" By the textbook the mission needs {speed(need)}; the ship has {speed(tank)}."
    return NoSolution(
        f"Objective {mission.met + 1} ({name}) failed: {why}", attempt, mission.met, need
    )
