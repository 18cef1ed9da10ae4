"""The solver's wins by other routes, which no small change to a flight would lead to."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, permutations, product

from game.pilot.optimiser.stages import FlightStage, Itinerary
from game.pilot.plan import fly_plan
from game.pilot.solver.search import Search
from game.pilot.solver.solution import search_from
from game.pilot.solver.trial import TrialFlight
from game.planning.numerics import BREAKDOWN
from game.planning.style import SearchStyle
from game.sim.command import Held
from game.sim.mission.objectives import Objective
from game.sim.mission.progress import Place, Progress
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of

_MOST_ITINERARIES = 6
_HURRIED_WORK = 1_500_000  # in the units of a Budget
_HASTE = 0.3  # of the fuel: what the whole time to a deadline is worth
_HURRIES = (0.75, 0.5, 0.3)  # deadlines, as shares of the time that a known win takes


def solved(stage: FlightStage, by: float = math.inf) -> list[Held] | None:
    """The solver's win of a stage. Given a time to aim for, it is the first that it finds."""
    world = stage.world()
    start = TrialFlight.copy_of(world)
    search = _in_a_hurry(start, by) if by < math.inf else search_from(start, show=False)
    if search.best is None or not search.won:
        return None
    held = fly_plan(world, search.best.burns, search.best.now + start.tick, stage.level.max_warp)
    return held if mission_of(world).outcome == "won" else None


def _in_a_hurry(start: TrialFlight, by: float) -> Search:
    """One short round, since no win may be so soon."""
    search, budget = Search(start, start.tank), start.world.budget
    haste = _HASTE * (start.tank - start.spent) / (by - start.now)
    share = min(1.5 / len(start.mission.remaining), 1.0)
    budget.limit = budget.used + _HURRIED_WORK
    with suppress(OverBudget, *BREAKDOWN):
        search.run(
            start,
            SearchStyle(0.5, haste=haste, share=share, hurried=True, by=by),
            _HURRIED_WORK / 3,
        )
    return search


def other_routes(stage: FlightStage, known: list[list[Held]]) -> Iterator[list[Held]]:
    """A win for each choice and order that the groups allow, and that no known win takes."""
    mission = mission_of(stage.world())
    parts = [
        list(islice(_ways(objective, (number,), mission.parts), _MOST_ITINERARIES))
        for number, objective in enumerate(mission.objectives)
        if number >= mission.met
    ]
    taken = [stage.met_by(held) for held in known]
    for ways in islice(product(*parts), _MOST_ITINERARIES):
        itinerary = tuple(chain(*ways))
        if itinerary not in taken and (held := solved(replace(stage, itinerary=itinerary))):
            yield held


def sooner_routes(stage: FlightStage, known: list[list[Held]]) -> Iterator[list[Held]]:
    """Wins that end sooner than the soonest known one, for as long as the fuel allows."""
    start, end = stage.world().time, min(stage.world(held).time for held in known)
    soonest = end
    for share in _HURRIES:
        if (by := start + share * (end - start)) < soonest:
            if (held := solved(stage, by)) is None:
                return
            if (ended := stage.world(held).time) < soonest:
                soonest = ended
                yield held


def _ways(objective: Objective, place: Place, progress: Progress) -> Iterator[Itinerary]:
    if progress.is_met(objective, place):
        yield ()
    elif not objective.parts:
        yield (objective,)
    else:
        parts = [(part, (*place, at)) for at, part in enumerate(objective.parts)]
        unmet = [part for part in parts if not progress.is_met(*part)]
        for order in permutations(unmet, objective.needed - len(parts) + len(unmet)):
            each = (islice(_ways(*part, progress), _MOST_ITINERARIES) for part in order)
            yield from (tuple(chain(*ways)) for ways in product(*each))
