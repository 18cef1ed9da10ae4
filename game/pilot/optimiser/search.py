"""The search for a level's fastest or cheapest flight by keys, from flights that already win."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from game.level import Level
from game.pilot.optimiser.itineraries import solved, sooner_routes
from game.pilot.optimiser.key_flights import KeyFlight, flown, roughly_on_keys
from game.pilot.optimiser.legs import held_of
from game.pilot.optimiser.model import Criterion, Model, Trial
from game.pilot.optimiser.polish import polished
from game.pilot.optimiser.rounding import rounded
from game.pilot.optimiser.seeds import keyed
from game.pilot.optimiser.stages import FlightStage, Itinerary, first_landing
from game.pilot.optimiser.structure import pruned, refined, variations
from game.pilot.optimiser.surface.liftoff import with_keyed_liftoff
from game.pilot.optimiser.surface.pads import onto_pad
from game.pilot.optimiser.surface.touchdown import with_last_moment_braking
from game.pilot.optimiser.tuning import Tuner
from game.sim.command import Held
from game.sim.components import Centre
from game.sim.mission.targets import Touchdown
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import mission_of

WORK = 16_000_000  # in the units of a Budget. No clock is read, so every machine agrees.

# The shares of the work: for the seeds, for other shapes, for each rounding and for the polish.
_SEEDS, _SHAPES, _ROUNDING, _POLISH = 0.45, 0.2, 0.15, 0.03
_COMMAND_WORK = 1200  # to follow one command of a seed: a steered burn has thousands
_MOST_ROUTES = 3  # that are refined
_HEATS = 0.4  # of the work, to choose them where there are more
# To round a route: whether burns come first, and how far inside its targets it starts.
_WAYS = ((True, 0.0), (False, 0.0), (True, 0.1), (True, 0.3))
_OVERRUN = 2  # times the work, after which no other route is rounded if a win is in hand
_HOPELESS = 1.4  # times the best cost: a seed that starts so far behind gets little work


def optimise(
    level: Level, aim: Criterion, seeds: Iterable[list[Held]], work: int = WORK
) -> KeyFlight | None:
    """The best win found that keys could fly, or None if they could follow none of the seeds."""
    return _to_the_end(FlightStage(level), aim, list(seeds), work)


def _to_the_end(
    start: FlightStage, aim: Criterion, seeds: list[list[Held]], work: int
) -> KeyFlight | None:
    """Stage by stage, once for each first landing that the seeds choose."""
    seeds = [seed for seed in seeds if mission_of(start.world(seed)).outcome == "won"]
    found = [flown(start, roughly_on_keys(start, seed)) for seed in seeds]
    world = start.world()
    if world.path(mission_of(world).ship).landed:
        seeds = [*filter(None, (with_keyed_liftoff(start, seed, aim == "fast") for seed in seeds))]
    by_landing: dict[Itinerary, list[list[Held]]] = {}
    for seed in (seed for at, seed in enumerate(seeds) if seed not in seeds[:at]):
        by_landing.setdefault(first_landing(start.met_by(seed)), []).append(seed)
    for alike in by_landing.values():
        stage = start.until_landing(alike)
        flight = _best_of(stage, aim, alike, work // len(by_landing))
        if flight and stage is not start:
            flight = _continued(start, aim, flight, work // len(by_landing))
        found.append(flight)
    return min(filter(None, found), key=lambda flight: flight.cost(aim), default=None)


def _continued(
    start: FlightStage, aim: Criterion, landing: KeyFlight, work: int
) -> KeyFlight | None:
    """The whole flight that begins with a landing."""
    rest = start.after_landing(landing.held)
    if rest is None or (seed := solved(rest)) is None:
        return None
    seeds = [seed, *(islice(sooner_routes(rest, [seed]), 1) if aim == "fast" else ())]
    onward = _to_the_end(rest, aim, seeds, work)
    return onward and flown(start, [*rest.before[len(start.before) :], *onward.held])


def _best_of(
    stage: FlightStage, aim: Criterion, seeds: list[list[Held]], work: int
) -> KeyFlight | None:
    seeds = [stage.part_of(seed) for seed in seeds]
    found = [flown(stage, roughly_on_keys(stage, seed)) for seed in seeds]
    goal = stage.met_by(seeds[0])[-1].target
    braked: list[KeyFlight] = []
    if isinstance(goal, Touchdown) and goal.longitude is None:
        braked = list(_tuned(stage, aim, seeds, work // 2, aimed_at=goal.centre))
    if not (braked and stage.world().rails.air(goal.centre)):  # In air, little is left to gain.
        found += _tuned(stage, aim, seeds, work, assured=bool(braked))
    if isinstance(goal, Touchdown) and goal.longitude is not None and not any(found):
        found += (flown(stage, onto_pad(stage, seed, goal)) for seed in seeds)
    best = min(filter(None, [*found, *braked]), key=lambda flight: flight.cost(aim), default=None)
    return best and polished(stage, aim, best, _POLISH * work)


def _tuned(
    stage: FlightStage,
    aim: Criterion,
    seeds: list[list[Held]],
    work: int,
    aimed_at: Centre | None = None,
    assured: bool = False,
) -> Iterator[KeyFlight]:
    """The best wins that the seeds lead to. If one is `assured` already, it tries less hard.

    A landing on the body `aimed_at` is left to the last moment's braking.
    """
    model, to_ground = Model(stage, aim), aimed_at is None
    routes = sorted(_routes(stage, model, seeds, work, to_ground), key=lambda trial: trial.cost)
    if routes and (reshaped := _reshaped(model, routes[0], _SHAPES * work)) is not routes[0]:
        routes.insert(0, reshaped)
    routes, ways = (routes[:1], _WAYS[:2]) if assured else (routes, _WAYS)
    best = None
    for route in routes:
        if best and model.budget.used > _OVERRUN * work:
            break
        for trial in _roundings(model, route, best, _ROUNDING * work, ways):
            held = held_of(trial.legs)
            if aimed_at is not None:
                held = with_last_moment_braking(stage, held, aimed_at)
            if flight := flown(stage, held):
                yield flight
                best = min(best or trial, trial, key=lambda one: one.cost)


def _routes(
    stage: FlightStage, model: Model, seeds: list[list[Held]], work: int, to_ground: bool
) -> Iterator[Trial]:
    """Each seed on the keys, and then refined with its share of the work."""
    starts: list[Trial] = []
    for seed in seeds:
        model.allow(_SEEDS * work / 4 + _COMMAND_WORK * len(seed))
        with suppress(OverBudget):
            starts += filter(None, [keyed(stage, model, seed, to_ground)])
    starts.sort(key=lambda trial: trial.cost)
    if len(starts) > _MOST_ROUTES:  # A first tuning tells which are worth more work.
        starts = [_roughly_tuned(model, start, _HEATS * work / len(starts)) for start in starts]
        starts = sorted(starts, key=lambda trial: trial.cost)[:_MOST_ROUTES]
    hopeful = sum(start.cost < _HOPELESS * starts[0].cost for start in starts)
    for number, start in enumerate(starts):
        model.allow(_SEEDS * work / (hopeful if number < hopeful else 10))
        try:
            yield refined(model, start)
        except OverBudget:
            yield start


def _roughly_tuned(model: Model, start: Trial, work: float) -> Trial:
    model.allow(work)
    with suppress(OverBudget):
        return pruned(model, Tuner(model, start).run(20, 2e-3))
    return start


def _reshaped(model: Model, best: Trial, work: float) -> Trial:
    """Try flights of other shapes, starting afresh from each that is better."""
    model.allow(work)
    options = variations(model, best)
    with suppress(OverBudget):
        while not model.tired and (legs := next(options, None)):
            if start := model.fly(legs, best):
                trial = pruned(model, Tuner(model, start, best).run(20, 2e-4))
                if trial.wins and trial.cost < 0.999 * best.cost:
                    best = refined(model, trial)
                    options = variations(model, best)
    return best


def _roundings(
    model: Model, route: Trial, best: Trial | None, work: float, ways: Iterable[tuple[bool, float]]
) -> Iterator[Trial]:
    """The route on whole ticks, unless a rounded flight is already as good.

    The ways that start further inside its targets are tried only while none has won.
    """
    for burns_first, room in ways:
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
        legs = Tuner(model, cramped).to_a_win().legs if cramped else route.legs
    finally:
        model.room = 0.0
    roomy = model.fly(legs)
    return roomy if roomy and roomy.wins else route
