"""The search for a level's fastest or cheapest flight by keys, from flights that already win."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from game.level import Level
from game.pilot.optimiser.descent import Descent
from game.pilot.optimiser.legs import held_of
from game.pilot.optimiser.model import Criterion, Model, Trial
from game.pilot.optimiser.polish import KeyFlight, flown, polished, roughly_on_keys
from game.pilot.optimiser.rounding import rounded
from game.pilot.optimiser.seeds import keyed
from game.pilot.optimiser.structure import pruned, refined, variations
from game.sim.command import Held
from game.sim.physics.trajectory import OverBudget

WORK = 16_000_000  # in the units of a Budget. No clock is read, so every machine agrees.

# The shares of the work: for the seeds, for other shapes, for each rounding and for the polish.
_SEEDS, _SHAPES, _ROUNDING, _POLISH = 0.45, 0.2, 0.15, 0.03
_OVERRUN = 2  # times the work, after which no other route is rounded if a win is in hand
_HOPELESS = 1.4  # times the best cost: a seed that starts so far behind gets little work


def optimise(
    level: Level, aim: Criterion, seeds: Iterable[list[Held]], work: int = WORK
) -> KeyFlight | None:
    """The best win found that keys could fly, or None if they could follow none of the seeds."""
    model, seeds = Model(level, aim), list(seeds)
    routes = sorted(_routes(level, model, seeds, work), key=lambda trial: trial.cost)
    found = [flown(level, roughly_on_keys(level, seed)) for seed in seeds]
    if routes and (reshaped := _reshaped(model, routes[0], _SHAPES * work)) is not routes[0]:
        routes.insert(0, reshaped)
    best = None
    for route in routes:
        if model.budget.used > _OVERRUN * work and any(found):
            break
        for trial in _roundings(model, route, best, _ROUNDING * work):
            if flight := flown(level, held_of(trial.legs)):
                found.append(flight)
                best = min(best or trial, trial, key=lambda one: one.cost)
    wins = [flight for flight in found if flight]
    if not wins:
        return None
    return polished(level, aim, min(wins, key=lambda flight: flight.cost(aim)), _POLISH * work)


def _routes(level: Level, model: Model, seeds: list[list[Held]], work: int) -> Iterator[Trial]:
    """Each seed on the keys, and then refined with its share of the work."""
    starts: list[Trial] = []
    for seed in seeds:
        model.allow(_SEEDS * work / 4)
        with suppress(OverBudget):
            starts += filter(None, [keyed(level, model, seed)])
    starts.sort(key=lambda trial: trial.cost)
    hopeful = sum(start.cost < _HOPELESS * starts[0].cost for start in starts)
    for number, start in enumerate(starts):
        model.allow(_SEEDS * work / (hopeful if number < hopeful else 10))
        try:
            yield refined(model, start)
        except OverBudget:
            yield start


def _reshaped(model: Model, best: Trial, work: float) -> Trial:
    """Try flights of other shapes, starting afresh from each that is better."""
    model.allow(work)
    options = variations(model, best)
    with suppress(OverBudget):
        while not model.tired and (legs := next(options, None)):
            if start := model.fly(legs, best):
                trial = pruned(model, Descent(model, start, best).run(20, 2e-4))
                if trial.wins and trial.cost < 0.999 * best.cost:
                    best = refined(model, trial)
                    options = variations(model, best)
    return best


def _roundings(model: Model, route: Trial, best: Trial | None, work: float) -> Iterator[Trial]:
    """The route on whole ticks, in two orders, unless a rounded flight is already as good.

    If neither wins, it is tried again from further inside its targets.
    """
    for burns_first, room in ((True, 0.0), (False, 0.0), (True, 0.1), (True, 0.3)):
        if best and (room or best.cost < route.cost * 1.002):
            return
        model.allow(work)
        with suppress(OverBudget):
            if trial := rounded(model, _with_room(model, route, room), burns_first):
                yield trial
                best = min(best or trial, trial, key=lambda one: one.cost)


def _with_room(model: Model, route: Trial, room: float) -> Trial:
    if not room:
        return route
    model.room = room
    try:
        cramped = model.fly(route.legs, route)
        legs = Descent(model, cramped).to_a_win().legs if cramped else route.legs
    finally:
        model.room = 0.0
    roomy = model.fly(legs)
    return roomy if roomy and roomy.wins else route
