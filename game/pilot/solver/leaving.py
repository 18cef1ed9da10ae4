"""Moves out of the sphere of the ship's primary, toward a band of orbits outside it."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from game.orbit.vectors import dot, norm
from game.pilot.solver.gauges import (
    final_gauges,
    half_ellipse_gauges,
    tilt_gauges,
)
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.reshaping import LEEWAY, WAYS, orbit_change_for, periapsis_time
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.split_burns import waste, wind_ups
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.impulse import Impulse
from game.planning.style import SearchStyle
from game.planning.targeting.constraints import OrbitConstraint
from game.planning.transfers.bands import Bands
from game.planning.transfers.orbit_change import Way
from game.sim.components import Centre


def leaving_moves(
    situation: Situation, bodies: Sequence[Centre], centre: Centre, bands: Bands
) -> Iterator[Move]:
    """Out of the spheres of `bodies`, innermost first, toward bands around `centre`."""
    ejection = situation.ejection(bodies)
    orbit = situation.orbit_of(bodies[-1], centre)
    orbit_change = orbit_change_for(situation, orbit, bands, situation.lasts, ejection.cost)
    for way in orbit_change.ways(preludes=False)[:WAYS]:
        yield Move(
            orbit_change.price(way), partial(_fly_out, situation, bodies, centre, way, bands)
        )
        first = ejection.impulse(way.first.change, way.first.time, 0.0)
        yield from winding_moves(situation, first, orbit_change.price(way), way.end)


def winding_moves(situation: Situation, first: Impulse, price: float, end: float) -> Iterator[Move]:
    """Kicks in the laps before an ejection, so that a weak engine has less to do in it."""
    sphere = situation.rails.soi(situation.primary)
    far = Conic(first.mu, 0.0, first.after).apoapsis
    ceiling = min(0.2 * sphere, 0.5 * far, 25 * norm(first.state.position))
    whole = waste(first, situation.acceleration)
    for wind_up in wind_ups(situation, first, ceiling):
        if end + wind_up.duration < situation.deadline and whole - wind_up.waste > 0.01:
            start = first.time - wind_up.duration - situation.conic.period
            extra = first.size * (wind_up.waste + 0.01) + situation.style.haste * wind_up.duration
            yield Move(price + extra, partial(wind_up.fly, situation, start))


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
        gauges, coast = final_gauges(wanted, bands), min(clear, 0.45 * wanted.period)
        since = way.first.time + coast
        if (low := periapsis_time(situation, wanted, bands, since)) > since:
            coast, leeway = low - way.first.time, LEEWAY * (low - way.first.time)
    else:
        gauges = half_ellipse_gauges(wanted, way.far, bands, False)[0] + tilt_gauges(wanted, bands)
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
    return _coasted_out(flight, centre, manoeuvre.time)


def _coasted_out(flight: TrialFlight, centre: Centre, until: float) -> TrialFlight | None:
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
