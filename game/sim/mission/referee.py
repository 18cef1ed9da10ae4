"""Finds what happens on a stretch of a path, in order, and whether a coast is still of use."""

import copy
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from game.orbit.kepler import period_of
from game.orbit.vectors import Array
from game.sim.components import Entity, Fuel, Hazard
from game.sim.forecast import Forecast, Marker
from game.sim.mission.progress import Change
from game.sim.mission.state import Deployment, Event, EventType, Mission
from game.sim.physics import conditions
from game.sim.physics import segments as column
from game.sim.physics.trajectory import Trajectory
from game.sim.world import World

# How far a coast on an empty tank is followed before it is given up.
GLIDE_LAPS = 100
GLIDE_ROWS = 6000

# At one instant a landing comes before the objective that it meets, and a win before a wreck.
_ARRIVAL, _BONUS, _OBJECTIVE, _OTHER, _WRECK = range(5)
_CROSSINGS: dict[int, tuple[EventType, ...]] = {
    column.ENTER: ("enter",),
    column.LEAVE: ("leave",),
    column.OUTPULLED: ("leave", "enter"),
    column.IMPACT: ("impact",),
    column.AIR_IN: ("air_in",),
    column.AIR_OUT: ("air_out",),
    column.BURN_UP: ("burn_up",),
    column.LAND: ("land",),
    column.LIFT_OFF: ("lift_off",),
}

Happening = Change | Event


def judge(world: World, mission: Mission, path: Trajectory, rows: Array, until: float) -> float:
    """Record the events of `rows` up to `until`. Returns the deciding one's time, or infinity."""
    return settle(mission, happenings(world, mission, path, rows, until), path, rows, until)


def happenings(
    world: World, mission: Mission, path: Trajectory, rows: Array, until: float
) -> list[Happening]:
    """All that `rows` would bring up to `until`, in order. The mission is left as it is."""
    until = min(until, mission.time_limit)
    found: list[Happening] = [*changes(mission, path, rows, until)]
    if rows.item(0, column.END) <= until:
        found += _crossings(path, rows, until)
    for entity, pickup in world.each(Fuel):
        if entity not in mission.collected:
            found += _pickup(entity, pickup, path, rows, until)
    for entity, hazard in world.each(Hazard):
        found += _hazard(mission, entity, hazard, path, rows, until)
    return sorted(found, key=_order) if found else found


def settle(
    mission: Mission, found: list[Happening], path: Trajectory, rows: Array, until: float
) -> float:
    """Record those that come by `until`. Returns the deciding one's time, or infinity."""
    for one in found:
        if one.time > until:
            break
        if isinstance(one, Change):
            _advance(mission, one, path, rows)
        else:
            mission.record(one)
        if mission.outcome != "flying":
            return one.time
    if until >= mission.time_limit:
        mission.outcome, mission.reason = "out_of_time", "The time ran out."
        return mission.time_limit
    return math.inf


def _order(one: Happening) -> tuple[float, int]:
    if isinstance(one, Change):
        return one.time, _BONUS if one.place[0] < 0 else _OBJECTIVE
    return one.time, _WRECK if one.fatal else _ARRIVAL if one.type == "land" else _OTHER


def changes(mission: Mission, path: Trajectory, rows: Array, until: float) -> list[Change]:
    """What `rows` would do for the objectives, in order, and then for each bonus."""
    numbers = range(mission.met, len(mission.objectives))
    found = _in_turn(mission, numbers, mission.met_at, path, rows, until)
    for bonus in range(len(mission.bonus)):
        found += _in_turn(mission, [-1 - bonus], 0.0, path, rows, until)
    return found


def _in_turn(
    mission: Mission,
    numbers: Iterable[int],
    since: float,
    path: Trajectory,
    rows: Array,
    until: float,
) -> list[Change]:
    ahead = mission.parts
    found: list[Change] = []
    for number in numbers:
        objective, place = mission.at((number,)), (number,)
        while not ahead.is_met(objective, place):
            change = ahead.next_change(objective, place, since, path, rows)
            if change.time > until:
                return found
            ahead = ahead.copy()
            ahead.apply(change)
            found.append(change)
        since = found[-1].time if found else since
    return found


def _advance(mission: Mission, change: Change, path: Trajectory, rows: Array) -> None:
    met, number = mission.advance(change), change.place[0]
    if not met:
        return
    name = path.rails.name(met[0].centre)
    if number >= 0:
        mission.record(Event("objective", change.time, name, number))
    elif len(met) == len(change.place):
        mission.record(Event("bonus", change.time, name, -1 - number))
    for objective in met:
        if objective.deploy:
            landed = bool(rows[column.row_at(rows, change.time), column.MEDIUM] == column.GROUND)
            where = path.state(change.time)
            mission.deployed.append(Deployment(objective.deploy, change.time, *where, landed))


def _pickup(
    entity: Entity, pickup: Fuel, path: Trajectory, rows: Array, until: float
) -> list[Event]:
    near = conditions.within(path.rails.index(entity), float(pickup.within))
    time = path.first(near, rows, 0.0)
    return [Event("fuel", time, path.rails.name(entity), entity)] if time <= until else []


def _crossings(path: Trajectory, rows: Array, until: float) -> list[Event]:
    rails, found = path.rails, []
    for at, event in enumerate(rows[:, column.EVENT].tolist()):
        if event in _CROSSINGS and (time := rows.item(at, column.END)) <= until:
            for kind in _CROSSINGS[event]:
                body = rows.item(at, column.PRIMARY if kind == "leave" else column.BODY)
                found.append(Event(kind, time, rails.name(rails.centres[int(body)])))
    return found


def _hazard(
    mission: Mission, entity: Entity, hazard: Hazard, path: Trajectory, rows: Array, until: float
) -> Iterator[Event]:
    body = path.rails.index(hazard.around)
    name = f"the {hazard.kind} around {path.rails.name(hazard.around)}"
    inner, outer = float(hazard.inner), float(hazard.outer)
    allowed = hazard.dose if hazard.kind == "radiation" else 0.0
    dose, time, inside = mission.exposure.get(entity, (0.0, 0.0, False))
    while True:
        if not inside:
            time = path.first(conditions.inside(body, inner, outer), rows, time)
            if time > until:
                return
            yield Event("hazard_in", time, name, entity)
        # The way out is a hair wider, so that rounding cannot cross back and forth.
        clear = conditions.outside(body, inner * (1 - 1e-9), outer * (1 + 1e-9))
        left, lost = path.first(clear, rows, time), time + (allowed - dose)
        if min(left, lost) > until:
            return
        if lost <= left:
            yield Event("hazard", lost, name, entity)
            return
        yield Event("hazard_out", left, name, entity)
        dose, time, inside = dose + (left - time), left, False


def with_hazards(world: World, mission: Mission, forecast: Forecast) -> Forecast:
    """The forecast, with a marker where a hazard would end it."""
    if not (hazards := list(world.each(Hazard))) or mission.outcome != "flying":
        return forecast
    future = replace(mission, events=[], exposure=dict(mission.exposure))
    for number, leg in enumerate(forecast.legs):
        found = (_hazard(future, *hazard, leg.path, leg.rows, leg.end) for hazard in hazards)
        for event in sorted(chain.from_iterable(found), key=lambda event: event.time):
            future.record(event)
            if event.type == "hazard":
                place = leg.state(event.time).position
                markers = (
                    *forecast.markers,
                    Marker("hazard", event.time, number, place, leg.primary),
                )
                return Forecast(forecast.legs, tuple(sorted(markers, key=lambda m: m.time)))
    return forecast


def coast_is_of_use(world: World, mission: Mission) -> bool:
    """Whether the coast from now wins the mission, or reaches or earns more fuel."""
    now = world.time
    path, future = world.path(mission.ship).fork(now), copy.deepcopy(mission)
    primary, state = path.state(now)
    mu = world.rails.mu(primary)
    lap = period_of(*state, mu) if mu else math.inf
    # An open coast is followed for a billion times as long as the view takes to change.
    scale = column.time_scale(world.rails.table[world.rails.index(primary)], *state)
    horizon = now + min(GLIDE_LAPS * lap, 1e9 * min(scale, 1e9 * world.settings.time_scale))
    horizon += sum(objective.hold for objective in mission.remaining)
    seen = 0
    while seen < GLIDE_ROWS:
        rows, covered = path.window(horizon)
        judge(world, future, path, rows, covered)
        if future.outcome == "won" or len(future.collected) > len(mission.collected):
            return True
        if mission.score_attack and future.met > mission.met:
            return True
        if future.outcome != "flying":
            return False
        path.pass_to(covered)
        seen += len(rows)
        if covered == horizon:
            later, state = path.state(covered)
            if later == primary:
                return False
            primary = later  # Laps are counted afresh around a new primary.
            horizon += GLIDE_LAPS * min(period_of(*state, world.rails.mu(later)), horizon - now)
    return False
