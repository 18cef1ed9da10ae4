"""The textbook cost of a mission: instant burns, Hohmann transfers and patched conics.

Bodies count as on circles at their mean distance, and every window as open. A flight that uses
the edge of a band, or a gravity assist, can cost a little less.
"""

import itertools
import math
from dataclasses import dataclass

from game.level.level import Level
from game.orbit import elements_of, exact
from game.orbit.vectors import State
from game.sim import Ship, World
from game.sim.components import Centre
from game.sim.mission.objectives import Escape, Objective, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import Band
from game.sim.physics.rails import Rails

# Past these, circles in one plane are no fair picture of a transfer between bodies.
_ROUND = 0.25
_FLAT = math.radians(10)


class _NoFigureError(Exception):
    """The cost depends on timing or on an assist."""


@dataclass(frozen=True, slots=True)
class _Orbit:
    """A closed orbit by its apsides."""

    centre: Centre
    low: float
    high: float
    tilt: float


@dataclass(frozen=True, slots=True)
class _Flyby:
    """Falling toward `centre`, with the periapsis still free. `excess` is the speed at infinity."""

    centre: Centre
    excess: float


def ideal_delta_v(level: Level) -> float | None:
    """The impulsive cost of the chain of objectives; None where there is no honest figure."""
    return ideal_of(level.blueprint.draft)


def ideal_of(world: World) -> float | None:
    """As `ideal_delta_v`, for a world at the start of its mission."""
    if world.mission is None or world.mission.score_attack:
        return None
    rails, objectives = world.rails, world.mission.objectives
    ship = world.get(world.mission.ship, Ship)
    if ship.primary is None:
        return None
    start = elements_of(State(ship.position, ship.velocity), rails.mu(ship.primary))
    if start.eccentricity > 0.999:
        return None
    now: _Orbit | _Flyby = _Orbit(ship.primary, start.periapsis, start.apoapsis, start.inclination)
    total = 0.0
    try:
        for objective, following in itertools.zip_longest(objectives, objectives[1:]):
            if isinstance(objective, Escape) and following is not None:
                if objective.body not in rails.lineage(following.centre):
                    continue  # The burn toward the next target is the escape.
                return None
            cost, now = _meet(rails, now, objective)
            total += cost
    except _NoFigureError:
        return None
    return total if 0 < total < math.inf else None


def _speed(mu: float, here: float, opposite: float) -> float:
    """At one apsis of the ellipse whose other is `opposite`."""
    return math.sqrt(2 * mu * opposite / (here * (here + opposite)))


def _fall(mu: float, r: float, excess: float) -> float:
    """The speed at `r` on the hyperbola with `excess` at infinity."""
    return math.sqrt(excess * excess + 2 * mu / r)


def _middle(band: Band | None) -> float | None:
    return None if band is None else band.middle


def _meet(
    rails: Rails, now: _Orbit | _Flyby, objective: Objective
) -> tuple[float, _Orbit | _Flyby]:
    target, cost = objective.centre, 0.0
    if isinstance(objective, Escape):
        if isinstance(now, _Flyby) and now.centre == target:
            return 0.0, now
        if isinstance(now, _Flyby) or now.centre != target:
            raise _NoFigureError
        mu = rails.mu(target)
        return _fall(mu, now.low, 0) - _speed(mu, now.low, now.high), _Flyby(target, 0)
    if now.centre != target:
        if isinstance(now, _Flyby) or not isinstance(objective, OrbitGoal | Reach | Rendezvous):
            raise _NoFigureError
        cost, now = _travel(rails, now, objective)
    elif isinstance(objective, Reach) and isinstance(now, _Orbit) and objective.within < now.low:
        cost, now = _move_apsis(rails.mu(target), now, now.high, objective.within)
    elif isinstance(objective, Rendezvous):
        raise _NoFigureError
    if isinstance(objective, OrbitGoal):
        settling, now = _settle(rails.mu(target), now, objective)
        cost += settling
    return cost, now


def _move_apsis(mu: float, now: _Orbit, at: float, to: float) -> tuple[float, _Orbit]:
    """One burn at the apsis `at`, which moves the opposite one to `to`."""
    opposite = now.high if at == now.low else now.low
    cost = abs(_speed(mu, at, to) - _speed(mu, at, opposite))
    return cost, _Orbit(now.centre, min(at, to), max(at, to), now.tilt)


def _settle(mu: float, now: _Orbit | _Flyby, goal: OrbitGoal) -> tuple[float, _Orbit]:
    """Into the goal's orbit, from another around the same centre."""
    low, high = _middle(goal.periapsis), _middle(goal.apoapsis)
    if isinstance(now, _Flyby):
        if low is None or high is None:
            raise _NoFigureError
        capture = _fall(mu, low, now.excess) - _speed(mu, low, high)
        return capture, _Orbit(now.centre, low, high, goal.inclination or 0.0)
    if low is None:
        low = min(now.low, high or now.low)
    if high is None:
        high = max(now.high, low)
    tilt = now.tilt if goal.inclination is None else goal.inclination
    return _two_burns(mu, now, low, high, tilt), _Orbit(now.centre, low, high, tilt)


def _two_burns(mu: float, now: _Orbit, low: float, high: float, tilt: float) -> float:
    """The cheapest half ellipse from apsis to apsis, with the whole turn in one of its burns."""

    def burn(before: float, after: float, turn: float) -> float:
        sine = exact.sin(turn / 2)
        return math.sqrt((after - before) * (after - before) + 4 * before * after * sine * sine)

    return min(
        burn(_speed(mu, leave, behind), _speed(mu, leave, arrive), first_turn)
        + burn(_speed(mu, arrive, leave), _speed(mu, arrive, beyond), tilt - now.tilt - first_turn)
        for leave, behind in ((now.low, now.high), (now.high, now.low))
        for arrive, beyond in ((low, high), (high, low))
        for first_turn in (0.0, tilt - now.tilt)
    )


def _circle(rails: Rails, centre: Centre, tilt: float | None = None) -> tuple[float, float, float]:
    """A body's mean distance, the mu that it orbits and its tilt, if it is near to a circle."""
    orbit, parent = rails.orbit(centre), rails.parent(centre)
    if orbit is None or parent is None or orbit[0].eccentricity > _ROUND:
        raise _NoFigureError
    if isinstance(parent, tuple) and centre in parent:
        raise _NoFigureError
    if tilt is not None and abs(orbit[0].inclination - tilt) > _FLAT:
        raise _NoFigureError
    return orbit[0].semi_major_axis, rails.mu(parent), orbit[0].inclination


def _relay(rails: Rails, bodies: list[Centre], excess: float) -> float:
    """Carry an excess speed at a planet down through `bodies`, a moon of it and so on."""
    for body in bodies:
        r, mu, _ = _circle(rails, body)
        excess = _fall(mu, r, excess) - math.sqrt(mu / r)
    return excess


def _travel(
    rails: Rails, now: _Orbit, objective: OrbitGoal | Reach | Rendezvous
) -> tuple[float, _Orbit | _Flyby]:
    """One half ellipse around the innermost centre that holds both the ship and the target."""
    target = objective.centre
    up, down = rails.lineage(now.centre), rails.lineage(target)
    shared = next((centre for centre in up if centre in down), None)
    if shared is None:
        raise _NoFigureError
    up, down, mu = up[: up.index(shared)], down[: down.index(shared)], rails.mu(shared)
    origin = now
    if up:
        r, _, tilt = _circle(rails, up[-1])
        origin = _Orbit(shared, r, r, tilt)
    if down:
        arrive = _circle(rails, down[-1], origin.tilt)[0]
    elif isinstance(objective, OrbitGoal):
        bands = [r for r in map(_middle, (objective.periapsis, objective.apoapsis)) if r]
        arrive = max(bands, key=lambda r: abs(r - origin.low), default=origin.low)
    else:
        arrive = min(objective.within, origin.low)

    outward = arrive > origin.low
    if origin.low <= arrive <= origin.high and isinstance(objective, Reach):
        cost, transfer = 0.0, origin
    else:
        cost, transfer = _move_apsis(mu, origin, origin.low if outward else origin.high, arrive)
    if up:
        home_mu = rails.mu(now.centre)
        excess = _relay(rails, up[-2::-1], cost)
        cost = _fall(home_mu, now.low, excess) - _speed(home_mu, now.low, now.high)
    if not down:
        if isinstance(objective, Rendezvous):
            raise _NoFigureError
        return cost, transfer

    circular = math.sqrt(mu / arrive)
    along = _speed(mu, transfer.low, transfer.high) * transfer.low / arrive
    whole = mu * (2 / arrive - 2 / (transfer.low + transfer.high))
    passing = math.sqrt(max(whole - 2 * along * circular + circular * circular, 0.0))
    excess = _relay(rails, down[-2::-1], passing)
    if isinstance(objective, Rendezvous):
        if rails.mu(target) > 0:
            raise _NoFigureError
        r, _, tilt = _circle(rails, target)
        return cost + excess, _Orbit([*down, shared][1], r, r, tilt)
    if rails.mu(target) == 0 and len(down) == 1:
        return cost, transfer
    return cost, _Flyby(target, excess)
