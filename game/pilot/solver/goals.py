"""What each kind of target asks of an orbit, and of an arrival."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeGuard, assert_never

from game.orbit import exact
from game.orbit.transfers import apsis_speed
from game.orbit.vectors import norm
from game.pilot.solver.situation import Situation
from game.planning.bodies import hosts
from game.planning.numerics import clamp
from game.planning.targeting.b_plane import Arrival
from game.planning.transfers.bands import AimedRange, Bands
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown

_STABLE = 0.45  # of a sphere of influence: laps that go higher are pulled out of shape
_FLYBYS = 5  # heights to choose from, where a flyby leads on to another objective


def is_flyby(goal: Target) -> TypeGuard[Approach]:
    """Whether a pass at any speed meets it, so that the closest approach is the best moment."""
    return isinstance(goal, Approach) and not goal.is_rendezvous


def bands_for(situation: Situation, goal: Target, slack: float | None = None) -> Bands:
    """The orbits around its own centre that meet a target, or lead to it."""
    centre, slack = goal.centre, situation.style.slack if slack is None else slack
    surface, sphere = situation.rails.radius(centre), situation.rails.soi(centre)
    limits = situation.floor(centre), _STABLE * sphere
    match goal:
        case OrbitTarget():
            low, high = (
                None if band is None else AimedRange.of(_above(band, surface), slack)
                for band in (goal.periapsis, goal.apoapsis)
            )
            tilt = Bands.tilted(goal.inclination, slack)
            return Bands(low, high and high.inverse(), tilt, *limits)
        case Approach(within=within):
            near = AimedRange.of(Band(min(surface, 0.9 * within), within), max(slack, 0.5))
            return Bands(near, None, None, *limits)
        case Departure(beyond=beyond) if beyond < sphere:
            rise = max(beyond - situation.conic.periapsis, 1e-3 * beyond)
            aimed = Band(-math.inf, 1 / (beyond + (1.002 - slack) * 0.01 * rise))
            return Bands(None, AimedRange(aimed, Band(-math.inf, 1 / beyond)), None, *limits)
        case Departure():
            aimed = Band(-math.inf, -_escape_margin(situation, centre))
            return Bands(None, AimedRange(aimed, Band(-math.inf, 0.0)), None, *limits)
        case Touchdown():
            return bands_for(situation, _before_landing(situation, centre), slack=0.0)
        case _:
            assert_never(goal)


def sized(situation: Situation, goal: OrbitTarget) -> OrbitTarget:
    """With apsides in place of a semi-major axis. One stays where the ship's is, if it can."""
    if (axis := goal.semi_major_axis) is None:
        return goal
    whole, floor = 2 * axis.middle, situation.floor(goal.centre)
    kept = 1.1 * floor
    if goal.centre == situation.primary:
        conic = situation.conic
        kept = conic.periapsis if 2 * axis.high * conic.inverse_axis > 2 else conic.apoapsis
        kept = kept if kept < math.inf else conic.periapsis
    low = clamp(min(kept, whole - kept), min(1.02 * floor, axis.middle), axis.middle)
    if goal.periapsis:
        low = clamp(low, *_middle_of(goal.periapsis))
    if goal.apoapsis:
        low = whole - clamp(whole - low, *_middle_of(goal.apoapsis))
    # Each apsis takes its share of what the axis allows.
    share = (axis.high - axis.low) / whole
    near, far = (
        Band(max(r * (1 - share), given.low), min(r * (1 + share), given.high))
        for r, band in ((low, goal.periapsis), (whole - low, goal.apoapsis))
        for given in [band or Band(0.0, math.inf)]
    )
    return replace(goal, periapsis=near, apoapsis=far, semi_major_axis=None)


def _middle_of(band: Band) -> Band:
    return AimedRange.of(band, 0.5).aimed


def _before_landing(situation: Situation, body: Centre) -> OrbitTarget:
    """A low pass, which a small burn on the way in turns into a descent or an entry."""
    low = 1.03 * situation.floor(body)
    spare = 0.8 * (low - situation.rails.radius(body))
    return OrbitTarget(body, Band(low - spare, low + spare))


def _escape_margin(situation: Situation, centre: Centre) -> float:
    """By how much one over the apoapsis is to be below zero."""
    if centre == situation.primary:
        return (1.002 - situation.style.slack) * 0.02 / norm(situation.conic.state.position)
    outward = hosts(situation.rails, situation.primary)
    body = outward[max(outward.index(centre) - 1, 0)] if centre in outward else centre
    distance = norm(situation.rails.state(body, situation.now, centre).position)
    return 2e-3 / max(distance, situation.floor(centre))


def touching(situation: Situation, centre: Centre, body: Centre) -> Bands:
    """The orbits around `centre` that reach as far in or out as a body's."""
    radius = norm(situation.rails.state(body, situation.now, centre).position)
    inside = AimedRange(Band(situation.floor(centre), radius), Band(0.0, 1.01 * radius))
    outside = AimedRange(Band(-math.inf, 1 / radius), Band(-math.inf, 1.01 / radius))
    return Bands(
        inside, outside, None, situation.floor(centre), _STABLE * situation.rails.soi(centre)
    )


def parking(situation: Situation, body: Centre, inner: Centre | None) -> OrbitTarget:
    """An orbit to stop in at `body`: on the way to `inner`, which circles it, or else to wait."""
    rails = situation.rails
    ceiling = 0.3 * min(rails.soi(body), 1e3 * situation.floor(body))
    if inner is None:
        low = situation.conic.periapsis if situation.primary == body else 0.0
        low = min(max(low, 1.1 * situation.floor(body)), ceiling)
        high = max(ceiling, low)
    else:
        low = situation.orbit_of(inner, body).periapsis
        high = max(min(2.5 * low, ceiling), low)
    margin = min(0.02 * low, (low - rails.radius(body)) / 2)
    return OrbitTarget(body, Band(low - margin, low + margin), Band(0.9 * high, 1.1 * high))


def arrivals_for(situation: Situation, goal: Target, last: bool) -> list[Arrival]:
    """The ways to arrive at a target's body. With `last`, nothing comes after."""
    match goal:
        case OrbitTarget():
            return _either_way(list(_captures(situation, goal)))
        case Approach():
            return _passes(situation, goal, last)
        case Departure(centre):
            return _passes(situation, Approach(centre, situation.rails.soi(centre)), last=True)
        case Touchdown(centre):
            low = _before_landing(situation, centre)
            tilt = None if goal.longitude is None else 0.0
            return _either_way(list(_captures(situation, replace(low, inclination=tilt))))
        case _:
            assert_never(goal)


def _passes(situation: Situation, goal: Approach, last: bool) -> list[Arrival]:
    body, within, speed, rails = goal.centre, goal.within, goal.speed, situation.rails
    mu, slack = rails.mu(body), situation.style.slack
    if mu == 0:
        spare = max(1 - slack, 0.1) if last else 0.5
        return [
            Arrival(
                body, 0.0, 0.0, within * min(spare, 0.3), speed, widest=within * slack * (1 - spare)
            )
        ]
    surface = rails.radius(body)
    lowest = min(1.08 * situation.floor(body), (surface + within) / 2)
    highest = max(min(0.8 * within, 0.5 * rails.soi(body)), lowest)
    if goal.is_rendezvous:
        heights = [max(0.8 * within, lowest)]
    elif last:
        heights = [(lowest + highest) / 2]
    else:
        heights = [
            lowest * exact.power(highest / lowest, at / (_FLYBYS - 1)) for at in range(_FLYBYS)
        ]
    widest = within * slack if last and speed == math.inf else 0.0
    return _either_way(
        [
            Arrival(
                body,
                mu,
                r,
                max(min(abs(r - surface), within - r, 0.1 * r) / 3, 1e-6 * r),
                speed,
                widest=widest,
            )
            for r in heights
        ]
    )


def _either_way(arrivals: list[Arrival]) -> list[Arrival]:
    return arrivals + [one.reversed() for one in arrivals]


def _captures(situation: Situation, goal: OrbitTarget) -> Iterator[Arrival]:
    """Straight to the goal's periapsis; or low, where braking is cheap, and then up to it."""
    bands, body = bands_for(situation, goal), goal.centre
    mu, lowest = situation.rails.mu(body), 1.08 * bands.floor
    high = 1 / bands.inverse_apoapsis.aimed.low if bands.inverse_apoapsis else None
    arrive = Arrival(
        body, mu, lowest, (lowest - situation.rails.radius(body)) / 4, inclination=goal.inclination
    )
    if bands.periapsis is None:
        high = high or min(bands.ceiling, 20 * lowest)  # With no size asked for, any will do.
        low = min(lowest, (high + situation.rails.radius(body)) / 2)
        yield replace(arrive, periapsis=low, speed=apsis_speed(mu, low, high))
        return
    span = bands.periapsis
    low = span.accepted.middle
    speed = math.inf if high is None else apsis_speed(mu, low, max(high, low))
    yield replace(
        arrive, periapsis=low, tolerance=min(span.margin(low) / 3, 0.02 * low), speed=speed
    )
    if high is not None and low > 1.5 * lowest:
        afterward = apsis_speed(mu, high, low) - apsis_speed(mu, high, lowest)
        yield replace(arrive, speed=apsis_speed(mu, lowest, high), afterward=1.02 * afterward)


def _above(band: Band, surface: float) -> Band:
    """The part of a band that is clear of the surface, unless it is meant to be below."""
    if band.middle <= surface:
        return band
    return Band(
        max(band.low, surface + 0.5 * min(band.middle - surface, 0.04 * surface)), band.high
    )
