"""The textbook cost of a mission: instant burns, Hohmann transfers and patched conics.

Bodies count as on circles at their mean distance, and every window as open. A flight that uses
the edge of a band, or a gravity assist, can cost a little less.
"""

import itertools
import math
from dataclasses import dataclass
from typing import assert_never

from game.level.level import Level
from game.orbit import elements_of, exact
from game.orbit.transfers import half_period
from game.orbit.vectors import State, norm
from game.planning.costs import apsis_change_cost, crossing_speed, ejection_cost, two_burn_cost
from game.sim import Ship, World
from game.sim.components import Air, Centre, Hazard, Hull
from game.sim.mission.state import Mission
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown
from game.sim.physics.rails import Rails

# Past these, circles in one plane are no fair picture of a transfer between bodies.
_ROUND = 0.25
_FLAT = math.radians(10)
# The speed that tilt and eccentricity add, which circles leave out, as a share of the transfer's
# cost. A planet's own gravity absorbs much of it.
_LEFT_OUT = 0.1
_LEFT_OUT_AT_A_PLANET = 0.45
_STABLE = 0.6  # of a sphere of influence: a ship that starts beyond it follows no ellipse


class _NoFigureError(Exception):
    """The cost depends on timing or on an assist."""


@dataclass(frozen=True, slots=True)
class _Orbit:
    """A closed orbit by its apsides."""

    centre: Centre
    low: float
    high: float
    tilt: float
    node: float = 0.0


@dataclass(frozen=True, slots=True)
class _Flyby:
    """Falling toward `centre`, with the periapsis still free. `excess` is the speed at infinity."""

    centre: Centre
    excess: float


def ideal_delta_v(level: Level) -> float | None:
    """The impulsive cost of the chain of objectives; None unless it could be flown.

    A hazard may bar the textbook's way, and a time limit may leave no room for it.
    """
    world = level.blueprint.draft
    if world.mission is None or (cost := ideal_of(world)) is None or any(world.each(Hazard)):
        return None
    return cost if _least_time(world, world.mission, cost) <= world.mission.time_limit else None


def _least_time(world: World, mission: Mission, cost: float) -> float:
    """The engine's running time, or half a lap to the first objective if that is longer."""
    rails, goal = world.rails, mission.remaining[0].target
    primary, state = world.path(mission.ship).state(0.0)
    burning = cost / mission.acceleration if mission.acceleration else math.inf
    ours, theirs = rails.lineage(primary), rails.lineage(goal.centre)
    centre = next((body for body in ours if body in theirs), None)
    here = norm(state.position if centre == primary else rails.state(primary, 0.0, centre).position)
    there = norm(rails.state(goal.centre, 0.0, centre).position)
    if not there and isinstance(goal, OrbitTarget) and goal.periapsis and goal.apoapsis:
        there = 0.0 if goal.periapsis.holds(here) else goal.periapsis.middle
    return max(burning, half_period(rails.mu(centre), here, there) if there else 0.0)


def ideal_of(world: World) -> float | None:
    """The textbook cost from the start of a mission, whatever stands in its way."""
    if world.mission is None or world.mission.score_attack:
        return None
    rails, goals = world.rails, [objective.target for objective in world.mission.remaining]
    ship = world.get(world.mission.ship, Ship)
    if ship.primary is None or ship.landed:
        return None
    if (world.find(world.mission.ship, Hull) or Hull()).drag and any(world.each(Air)):
        return None  # Air brakes for free.
    if any(objective.parts or objective.hold for objective in world.mission.objectives):
        return None  # Neither the order of a group nor station keeping has a textbook cost.
    start = elements_of(State(ship.position, ship.velocity), rails.mu(ship.primary))
    if start.eccentricity > 0.999 or start.apoapsis > _STABLE * rails.soi(ship.primary):
        return None
    now: _Orbit | _Flyby = _Orbit(
        ship.primary, start.periapsis, start.apoapsis, start.inclination, start.node
    )
    total = 0.0
    try:
        for goal, following in itertools.zip_longest(goals, goals[1:]):
            if isinstance(goal, Departure) and following and goal.beyond >= rails.soi(goal.centre):
                if goal.centre not in rails.lineage(following.centre):
                    continue  # The burn toward the next target is the escape.
                return None
            cost, now = _meet(rails, now, goal)
            total += cost
    except _NoFigureError:
        return None
    return total if 0 < total < math.inf else None


def _middle(band: Band | None) -> float | None:
    return None if band is None else band.middle


def _meet(rails: Rails, now: _Orbit | _Flyby, goal: Target) -> tuple[float, _Orbit | _Flyby]:
    mu, cost = rails.mu(goal.centre), 0.0
    match goal:
        case OrbitTarget():
            if goal.semi_major_axis or (goal.node, goal.argument_of_periapsis) != (None, None):
                raise _NoFigureError
            if now.centre != goal.centre:
                cost, now = _travel(rails, now, goal)
            settling, now = _settle(mu, now, goal)
            return cost + settling, now
        case Approach() if now.centre != goal.centre:
            return _travel(rails, now, goal)
        case Approach(within=within) if not goal.is_rendezvous:
            if isinstance(now, _Orbit) and within < now.low:
                return _move_apsis(mu, now, now.high, within)
            return 0.0, now
        case Departure(centre, beyond) if now.centre == centre:
            if isinstance(now, _Flyby) or beyond <= now.high:
                return 0.0, now
            if beyond < rails.soi(centre):
                return _move_apsis(mu, now, now.low, beyond)
            return ejection_cost(mu, now.low, now.high, 0.0), _Flyby(centre, 0.0)
        case Approach() | Departure() | Touchdown():
            raise _NoFigureError
        case _:
            assert_never(goal)


def _move_apsis(mu: float, now: _Orbit, at: float, to: float) -> tuple[float, _Orbit]:
    """One burn at the apsis `at`, which moves the opposite one to `to`."""
    opposite = now.high if at == now.low else now.low
    cost = apsis_change_cost(mu, at, opposite, to)
    return cost, _Orbit(now.centre, min(at, to), max(at, to), now.tilt, now.node)


def _settle(mu: float, now: _Orbit | _Flyby, goal: OrbitTarget) -> tuple[float, _Orbit]:
    """Into the goal's orbit, from another around the same centre."""
    low, high = _middle(goal.periapsis), _middle(goal.apoapsis)
    if isinstance(now, _Flyby):
        if low is None or high is None:
            raise _NoFigureError
        capture = ejection_cost(mu, low, high, now.excess)
        return capture, _Orbit(now.centre, low, high, goal.inclination or 0.0)
    if low is None:
        low = min(now.low, high or now.low)
    if high is None:
        high = max(now.high, low)
    tilt = now.tilt if goal.inclination is None else goal.inclination
    cost = two_burn_cost(mu, (now.low, now.high), (low, high), tilt - now.tilt)
    return cost, _Orbit(now.centre, low, high, tilt, now.node)


def _circle(rails: Rails, centre: Centre) -> _Orbit:
    """A body's orbit as a circle at its mean distance, if it is near to one."""
    orbit, parent = rails.orbit(centre), rails.parent(centre)
    if orbit is None or parent is None or orbit[0].eccentricity > _ROUND:
        raise _NoFigureError
    if not rails.mu(parent) or (isinstance(parent, tuple) and centre in parent):
        raise _NoFigureError
    r = orbit[0].semi_major_axis
    return _Orbit(parent, r, r, orbit[0].inclination, orbit[0].node)


def _refuse_if_lopsided(rails: Rails, origin: _Orbit, body: Centre, cost: float) -> None:
    """Where tilt or eccentricity would make the real transfer much dearer than `cost`."""
    there, orbit = _circle(rails, body), rails.orbit(body)
    (sine, cosine), (other_sine, other_cosine) = map(exact.sincos, (origin.tilt, there.tilt))
    angle = exact.acos(
        cosine * other_cosine + sine * other_sine * exact.cos(origin.node - there.node)
    )
    massless = not rails.mu(body)
    lopsided = angle + (orbit[0].eccentricity / 2 if orbit and massless else 0.0)
    speed = math.sqrt(rails.mu(origin.centre) / there.low)
    if angle > _FLAT or speed * lopsided > cost * (
        _LEFT_OUT if massless else _LEFT_OUT_AT_A_PLANET
    ):
        raise _NoFigureError


def _relay(rails: Rails, bodies: list[Centre], excess: float) -> float:
    """Carry an excess speed at a planet down through `bodies`, a moon of it and so on."""
    for body in bodies:
        orbit = _circle(rails, body)
        excess = ejection_cost(rails.mu(orbit.centre), orbit.low, orbit.low, excess)
    return excess


def _travel(
    rails: Rails, now: _Orbit | _Flyby, goal: OrbitTarget | Approach
) -> tuple[float, _Orbit | _Flyby]:
    """One half ellipse around the innermost centre that holds both the ship and the target."""
    if isinstance(now, _Flyby):
        raise _NoFigureError
    target, stops = goal.centre, isinstance(goal, Approach) and goal.is_rendezvous
    up, down = rails.lineage(now.centre), rails.lineage(target)
    shared = next((centre for centre in up if centre in down), None)
    if shared is None:
        raise _NoFigureError
    up, down, mu = up[: up.index(shared)], down[: down.index(shared)], rails.mu(shared)
    origin = now
    if up:
        origin = _circle(rails, up[-1])
    if down:
        arrive = _circle(rails, down[-1]).low
        if max(abs(arrive - origin.low), abs(arrive - origin.high)) < 1e-3 * arrive:
            raise _NoFigureError  # On one orbit, the cost is that of phasing.
    elif isinstance(goal, OrbitTarget):
        bands = [r for r in map(_middle, (goal.periapsis, goal.apoapsis)) if r]
        arrive = max(bands, key=lambda r: abs(r - origin.low), default=origin.low)
    else:
        arrive = min(goal.within, origin.low)

    outward = arrive > origin.low
    if origin.low <= arrive <= origin.high and isinstance(goal, Approach) and not stops:
        cost, transfer = 0.0, origin
    else:
        cost, transfer = _move_apsis(mu, origin, origin.low if outward else origin.high, arrive)
    if up:
        home_mu = rails.mu(now.centre)
        excess = _relay(rails, up[-2::-1], cost)
        cost = ejection_cost(home_mu, now.low, now.high, excess)
    if not down:
        if stops:
            raise _NoFigureError
        return cost, transfer

    passing = crossing_speed(mu, transfer.low, transfer.high, arrive)
    excess = _relay(rails, down[-2::-1], passing)
    _refuse_if_lopsided(rails, origin, down[-1], cost + excess * stops)
    if stops:
        if rails.mu(target) > 0:
            raise _NoFigureError
        return cost + excess, _circle(rails, target)
    if rails.mu(target) == 0 and len(down) == 1:
        return cost, transfer
    return cost, _Flyby(target, excess)
