"""Moves toward a band of orbits around the ship's primary."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.level import Burn
from game.orbit.vectors import State, Vector, cross, dot, norm, scaled, unit
from game.pilot.solver.gauges import (
    apsis_tolerance,
    final_gauges,
    half_ellipse_gauges,
    plane_gauges,
)
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.split_burns import waste, wind_ups
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.targeting.constraints import Gauge, OrbitConstraint
from game.planning.transfers.bands import Bands
from game.planning.transfers.orbit_change import OrbitChange, Way
from game.sim.mission.targets import Approach

WAYS = 4  # that are worth trying
LEEWAY = 0.3  # of a fall's time, by which the real periapsis may come sooner or later
_SLIGHT = 0.03  # of a way's delta-v
_ORBIT_CHANGE_WORK = 20_000  # in the units of a Budget


def reshaping_moves(situation: Situation, bands: Bands, then: Bands | None) -> Iterator[Move]:
    """Around the ship's own primary. `then` is the next objective, if that is here too."""
    orbit_change = orbit_change_for(situation, situation.conic, bands, situation.lasts)
    ways = [(orbit_change.price(way), way, bands) for way in orbit_change.ways()[:WAYS]]
    if then:
        ways = [(price + _onward(orbit_change, way, then), way, bands) for price, way, _ in ways]
        later = replace(orbit_change, bands=then)
        for way in later.ways()[:WAYS]:
            if way.far and bands.holds(Conic(way.first.mu, 0.0, way.first.after)):
                ways.append((0.999 * later.price(way), way, then))
    for price, way, goal in ways:
        first = way.first
        loss = first.size * waste(first, situation.acceleration)
        yield Move(price + loss, partial(_fly_way, situation, way, goal))
        ceiling = min(goal.ceiling, 40 * max(goal.size, norm(first.state.position)))
        for wind_up in wind_ups(situation, first, ceiling):
            if way.end + wind_up.duration < situation.deadline:
                extra = first.size * wind_up.waste + situation.style.haste * wind_up.duration
                yield Move(price + extra, partial(wind_up.fly, situation, situation.now))
    yield from _spirals(situation, bands)


def orbit_change_for(
    situation: Situation,
    conic: Conic,
    bands: Bands,
    latest: float = math.inf,
    first_cost: Callable[[Vector], float] = norm,
) -> OrbitChange:
    situation.flight.world.budget.spend(_ORBIT_CHANGE_WORK)
    style, deadline, acceleration = situation.style, situation.deadline, situation.acceleration
    return OrbitChange(conic, bands, style, conic.time, latest, deadline, acceleration, first_cost)


def cheapest(orbit_change: OrbitChange) -> float:
    """The price of the best way into the bands."""
    if orbit_change.bands.holds(orbit_change.conic):
        return 0.0
    return min(map(orbit_change.price, orbit_change.ways(preludes=False)), default=math.inf)


def _onward(orbit_change: OrbitChange, way: Way, then: Bands) -> float:
    """What the next objective costs after a way."""
    first, mu = way.first, way.first.mu
    state = first.after
    if way.far is not None:
        arc = Conic(mu, first.time, state)
        position, velocity = arc.at(way.far_time)
        velocities = orbit_change.bands.velocities(mu, State(position, velocity))
        if velocities:
            state = State(position, velocities[0])
        else:  # A third burn, half a lap on, makes a circle of the size that the bands ask.
            outward, size = scaled(unit(position), -1.0), orbit_change.bands.size or norm(position)
            level = scaled(cross(arc.pole, outward), math.sqrt(mu / size))
            state = State(scaled(outward, size), level)
    conic = Conic(mu, way.end, state)
    cost = cheapest(replace(orbit_change, conic=conic, bands=then, now=way.end, latest=math.inf))
    return cost if cost < math.inf else 10 * way.delta_v


def _fly_way(situation: Situation, way: Way, bands: Bands) -> TrialFlight | None:
    first, centre = way.first, situation.primary
    wanted, when = Conic(first.mu, first.time, first.after), first.time
    if way.far is None:
        when = periapsis_time(situation, wanted, bands, first.time)
        gauges, plain = final_gauges(wanted, bands), True
        constraint = OrbitConstraint(centre, gauges, when, LEEWAY * (when - first.time))
    else:
        gauges, plain = _far_end_gauges(situation, wanted, way.far, way.far_time, bands)
        constraint = OrbitConstraint(centre, gauges, way.far_time)
    manoeuvre = Manoeuvre(situation.flight.fork(), [first], constraint)
    if not manoeuvre.flight.flying:
        return manoeuvre.flight
    manoeuvre.match_energies()
    miss = manoeuvre.correct()
    if miss < 1 and plain:
        manoeuvre.economise()
    if miss == math.inf:
        return None
    flight = manoeuvre.fly()
    if when > first.time and flight.flying:  # The fall may be longer than any forecast.
        return flight.coasted_to_goal(when + 0.1 * (when - first.time)) or flight
    if way.far is not None and first.size < _SLIGHT * way.delta_v:
        # Looking again from here would only find another slight burn like this one.
        flight.coast_to(first.time + 0.7 * (way.far_time - first.time))
    return flight


def _far_end_gauges(
    situation: Situation, wanted: Conic, far: float, time: float, bands: Bands
) -> tuple[list[Gauge], bool]:
    """As `half_ellipse_gauges`, for an arc of any length that ends at radius `far` at a time."""
    end = wanted.at(time).position
    if not dot(unit(end), unit(wanted.state.position)) > -0.9999:
        return half_ellipse_gauges(wanted, far, bands, bands.needs_turn(situation.conic))
    tolerance = apsis_tolerance(far, bands)

    def radius(conic: Conic) -> float:
        return (norm(conic.state.position) - norm(end)) / tolerance

    return [radius, *plane_gauges(wanted, bands)], False


def periapsis_time(situation: Situation, wanted: Conic, bands: Bands, since: float) -> float:
    """When a pass that an objective asks for comes, or else `since`.

    Other bodies move a periapsis on the way to it, so it is to be measured there.
    """
    passes = any(isinstance(goal, Approach) for goal in situation.goals[:2])
    time = wanted.time_at(0.0, since)
    return (
        time
        if passes and bands.periapsis and not bands.inverse_apoapsis and time < math.inf
        else since
    )


def _spirals(situation: Situation, bands: Bands) -> Iterator[Move]:
    """An engine too weak for kicks burns all the way, from circle to circle."""
    conic = situation.conic
    if not bands.size or conic.eccentricity > 0.3:
        return
    radius = (bands.radii()[0] + bands.size) / 2
    change = math.sqrt(conic.mu * conic.inverse_axis) - math.sqrt(conic.mu / radius)
    if abs(change) / situation.acceleration < conic.period:
        return

    def fly() -> TrialFlight:
        flight = situation.flight.fork()
        flight.burn(Burn(situation.now, change))
        flight.cut_engine()
        return flight

    yield Move(abs(change), fly)
