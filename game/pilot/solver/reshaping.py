"""Moves toward a band of orbits around the ship's primary, or around something outside it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.level import Burn
from game.orbit.vectors import State, Vector, cross, dot, norm, scaled, unit
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.split_burns import waste, wind_ups
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.impulse import Impulse
from game.planning.style import SearchStyle
from game.planning.targeting.constraints import Gauge, OrbitConstraint
from game.planning.transfers.bands import Bands
from game.planning.transfers.orbit_change import OrbitChange, Way
from game.sim.components import Centre
from game.sim.mission.targets import Approach

_WAYS = 4  # that are worth trying
_LEEWAY = 0.3  # of a fall's time, by which the real periapsis may come sooner or later
_SLIGHT = 0.03  # of a way's delta-v
_ROUND = 0.03  # below this eccentricity the apsides are no smooth measure of an orbit
_ORBIT_CHANGE_WORK = 20_000  # in the units of a Budget


def reshaping_moves(situation: Situation, bands: Bands, then: Bands | None) -> Iterator[Move]:
    """Around the ship's own primary. `then` is the next objective, if that is here too."""
    orbit_change = orbit_change_for(situation, situation.conic, bands, situation.lasts)
    ways = [(orbit_change.price(way), way, bands) for way in orbit_change.ways()[:_WAYS]]
    if then:
        ways = [(price + _onward(orbit_change, way, then), way, bands) for price, way, _ in ways]
        later = replace(orbit_change, bands=then)
        for way in later.ways()[:_WAYS]:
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


def leaving_moves(
    situation: Situation, bodies: Sequence[Centre], centre: Centre, bands: Bands
) -> Iterator[Move]:
    """Out of the spheres of `bodies`, innermost first, toward bands around `centre`."""
    ejection = situation.ejection(bodies)
    orbit = situation.orbit_of(bodies[-1], centre)
    orbit_change = orbit_change_for(situation, orbit, bands, situation.lasts, ejection.cost)
    for way in orbit_change.ways(preludes=False)[:_WAYS]:
        yield Move(
            orbit_change.price(way), partial(_fly_out, situation, bodies, centre, way, bands)
        )
        first = ejection.impulse(way.first.change, way.first.time, 0.0)
        yield from winding_moves(situation, first, orbit_change.price(way), way.end)


def winding_moves(situation: Situation, first: Impulse, price: float, end: float) -> Iterator[Move]:
    """Kicks in the laps before a ejection, so that a weak engine has less to do in it."""
    sphere = situation.rails.soi(situation.primary)
    far = Conic(first.mu, 0.0, first.after).apoapsis
    ceiling = min(0.2 * sphere, 0.5 * far, 25 * norm(first.state.position))
    whole = waste(first, situation.acceleration)
    for wind_up in wind_ups(situation, first, ceiling):
        if end + wind_up.duration < situation.deadline and whole - wind_up.waste > 0.01:
            start = first.time - wind_up.duration - situation.conic.period
            extra = first.size * (wind_up.waste + 0.01) + situation.style.haste * wind_up.duration
            yield Move(price + extra, partial(wind_up.fly, situation, start))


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
    guesses, plain, when = [first], True, first.time
    wanted = Conic(first.mu, first.time, first.after)
    if way.far is None:
        when = _periapsis_time(situation, wanted, bands, first.time)
        constraint = OrbitConstraint(
            centre, _settled(wanted, bands), when, _LEEWAY * (when - first.time)
        )
        manoeuvre = Manoeuvre(situation.flight.fork(), guesses, constraint)
    elif dot(unit(wanted.at(way.far_time).position), unit(first.state.position)) > -0.9999:
        place = wanted.at(way.far_time)
        gauge = _tolerance(way.far, bands)
        constraint = OrbitConstraint(
            centre,
            [
                lambda conic: (norm(conic.state.position) - norm(place.position)) / gauge,
                *_plane(wanted, bands),
            ],
            way.far_time,
        )
        manoeuvre, plain = Manoeuvre(situation.flight.fork(), guesses, constraint), False
    else:
        gauges, plain = _half_ellipse(wanted, way.far, bands, bands.needs_turn(situation.conic))
        manoeuvre = Manoeuvre(
            situation.flight.fork(), guesses, OrbitConstraint(centre, gauges, way.far_time)
        )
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


def _periapsis_time(situation: Situation, wanted: Conic, bands: Bands, since: float) -> float:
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


def _fly_out(
    situation: Situation, bodies: Sequence[Centre], centre: Centre, way: Way, bands: Bands
) -> TrialFlight | None:
    flight, rails = situation.flight.fork(), situation.rails
    flight.coast_to(way.first.time - situation.ejection(bodies).lap)
    if not flight.flying:
        return flight
    near = Situation(flight, situation.style)
    if near.primary != situation.primary:
        return None
    ejection, excess = near.ejection(bodies), way.first.change
    first = ejection.impulse(excess, way.first.time, ejection.cost(excess) / near.acceleration / 2)
    # With the mu that the way was found with, which is the body's and not a ship's.
    wanted = Conic(way.first.mu, way.first.time, way.first.after)
    sphere, host = rails.soi(bodies[-1]), rails.mu(bodies[-1])
    clear = 3 * sphere / math.sqrt(dot(excess, excess) + host / sphere)
    leeway = 0.0
    if way.far is None:
        gauges, coast = _settled(wanted, bands), min(clear, 0.45 * wanted.period)
        since = way.first.time + coast
        if (low := _periapsis_time(situation, wanted, bands, since)) > since:
            coast, leeway = low - way.first.time, _LEEWAY * (low - way.first.time)
    else:
        gauges = _half_ellipse(wanted, way.far, bands, False)[0] + _tilt(wanted, bands)
        coast = way.far_time - way.first.time
    constraint = OrbitConstraint(
        centre, gauges, min(first.time + coast, near.deadline - 2 * flight.tick), leeway
    )
    manoeuvre = Manoeuvre(flight, [first], constraint)
    manoeuvre.match_energies()
    if (miss := manoeuvre.correct()) > 30:
        return None
    if miss < 1:
        manoeuvre.economise()
    flight = manoeuvre.fly()
    return coasted_out(flight, centre, manoeuvre.time)


def coasted_out(flight: TrialFlight, centre: Centre, until: float) -> TrialFlight | None:
    """The flight once `centre` is its primary, or at an objective that it meets by `until`."""
    if not flight.flying:
        return flight
    if met := flight.coasted_to_goal(until):
        return met
    for leg in Situation(flight, SearchStyle()).legs:
        if leg.primary == centre:
            flight.coast_to(leg.start + max(0.3 * (min(until, leg.end) - leg.start), flight.tick))
            return flight
    return None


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


def _tolerance(radius: float, bands: Bands) -> float:
    """How far off an apsis that is aimed at `radius` may be."""
    margins = [0.02 * radius]
    if bands.periapsis and bands.periapsis.allows(radius):
        margins.append(bands.periapsis.margin(radius))
    if bands.inverse_apoapsis and bands.inverse_apoapsis.allows(1 / radius):
        margins.append(bands.inverse_apoapsis.margin(1 / radius) * radius * radius)
    return min(margins) / 2


def _half_ellipse(
    wanted: Conic, far: float, bands: Bands, turning: bool
) -> tuple[list[Gauge], bool]:
    """Gauges for the arc to radius `far`, and whether nothing else about the arc matters."""
    position, velocity = wanted.state
    tolerance, outward = _tolerance(far, bands), unit(position)
    scale = far * far / tolerance
    if turning or abs(dot(outward, unit(velocity))) > 1e-3:

        def opposite(conic: Conic) -> float:
            return ((1 - dot(conic.apse, outward)) / conic.semi_latus - 1 / far) * scale

        return [opposite, *_plane(wanted, bands)], False
    if far > norm(position):
        return [lambda conic: (conic.inverse_apoapsis - 1 / far) * scale], True
    return [lambda conic: (_signed_periapsis(conic, wanted) - far) / tolerance], True


def _signed_periapsis(conic: Conic, wanted: Conic) -> float:
    """Negative for an orbit that has swung through the centre and goes the other way round."""
    return conic.periapsis if dot(conic.pole, wanted.pole) > -0.5 else -conic.periapsis


def _plane(wanted: Conic, bands: Bands) -> list[Gauge]:
    """Hold the whole plane, where the inclination matters."""
    if bands.inclination is None:
        return []
    margin = max(abs(bands.inclination.margin(wanted.tilt)), 1e-4)
    tolerance = min(margin, 3e-3)

    def gauge(axis: Vector, conic: Conic) -> float:
        return dot(conic.pole, axis) / tolerance

    return [partial(gauge, axis) for axis in (wanted.toward, wanted.ahead)]


def _tilt(wanted: Conic, bands: Bands) -> list[Gauge]:
    if bands.inclination is None:
        return []
    if abs(wanted.pole[2]) > 0.99995:  # The inclination has a corner at zero.
        tolerance = max(bands.inclination.margin(wanted.tilt), 1e-3)
        return [
            lambda conic: (conic.pole[0] - wanted.pole[0]) / tolerance,
            lambda conic: (conic.pole[1] - wanted.pole[1]) / tolerance,
        ]
    return [lambda conic: (conic.tilt - wanted.tilt) / 2e-3]


def _settled(wanted: Conic, bands: Bands) -> list[Gauge]:
    """Gauges for the last burn."""
    gauges = _tilt(wanted, bands)
    low = _tolerance(wanted.periapsis, bands)
    if wanted.eccentricity < _ROUND:
        allowed = min(low, _tolerance(wanted.apoapsis, bands)) / wanted.semi_latus
        return [
            *gauges,
            lambda conic: (conic.semi_latus / wanted.semi_latus - 1) / allowed,
            lambda conic: (dot(conic.apse, wanted.toward) - wanted.eccentricity) / allowed,
            lambda conic: dot(conic.apse, wanted.ahead) / allowed,
        ]
    if bands.periapsis:
        gauges.append(lambda conic: (_signed_periapsis(conic, wanted) - wanted.periapsis) / low)
    if bands.inverse_apoapsis:
        margin = min(
            bands.inverse_apoapsis.margin(wanted.inverse_apoapsis) / 2, 0.01 / wanted.periapsis
        )
        gauges.append(lambda conic: (conic.inverse_apoapsis - wanted.inverse_apoapsis) / margin)
    return gauges
