"""Moves that bring a ship down on its primary."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.orbit.transfers import apsis_speed
from game.orbit.vectors import cross, dot, norm, scaled, unit
from game.pilot.solver.goals import bands_for
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.reshaping import reshaping_moves
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.special.orientation import fly_impulse
from game.pilot.solver.surface.dives import Aiming, aerocapture_moves, entry_moves
from game.pilot.solver.surface.steered import engine_of, steer
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.descent.deorbit import (
    Fall,
    Overflight,
    SiteConstraint,
    deorbit_burn,
    half_ellipse,
    overflights,
)
from game.planning.descent.entry import dive, sinking_time
from game.planning.descent.powered import Landing, approach_height, plan_descent
from game.planning.descent.surface import Surface, level
from game.planning.impulse import Impulse
from game.planning.targeting.constraints import OrbitConstraint
from game.sim.components import Hull
from game.sim.mission.targets import Approach, Band, OrbitTarget, Touchdown

_PLAN_WORK = 15_000  # of a powered descent, in the units of a Budget
_ROUND = 0.15  # the eccentricity up to which a de-orbit may be made anywhere
_UPRIGHT = 0.01  # radians from the vertical
_MOST_LAPS = 40  # that are waited for a site to come under the orbit
_CROSS_RANGE = 0.01  # radians that a descent makes up by itself


def landing_moves(situation: Situation, goal: Touchdown) -> Iterator[Move]:
    surface = situation.surface
    if surface.hull.landing_speed is not None:
        yield from _descents(situation, surface, goal)


def hovering_moves(situation: Situation, goal: Approach) -> Iterator[Move]:
    """A rendezvous with the primary itself: a descent to a false ground, just inside its range."""
    real = situation.surface
    if goal.within > real.radius and goal.speed * goal.speed < 0.25 * real.mu / goal.within:
        radius = goal.within - min(0.3 * (goal.within - real.radius), 0.01 * goal.within)
        surface = Surface(real.rail, real.mu, radius, 0.0, None, Hull(landing_speed=goal.speed))
        yield from _descents(situation, surface, Touchdown(goal.centre))


def _descents(situation: Situation, surface: Surface, goal: Touchdown) -> Iterator[Move]:
    conic, height = situation.conic, approach_height(surface, situation.acceleration)
    low = surface.radius + height
    falling = conic.periapsis < max(low + height, surface.top)
    braking = 0.0 if surface.air else apsis_speed(surface.mu, low, max(conic.periapsis, low))
    if falling:
        yield Move(0.0, partial(_descend, situation.flight, surface, goal))
    if goal.longitude is None and surface.air:
        later = [*entry_moves(situation, surface)]
    elif goal.longitude is None and abs(conic.periapsis - low) < height / 2:
        later = []
    elif goal.longitude is None:
        band = Band(low - height / 2, low + height / 2)
        bands = bands_for(situation, OrbitTarget(goal.centre, band), slack=0.0)
        later = [*reshaping_moves(situation, replace(bands, floor=surface.radius), None)]
    elif conic.eccentricity < _ROUND and not falling:
        later = [*_deorbit_moves(situation, surface, goal, low)]
    else:
        later = [*_parking_moves(situation, surface)]
    if surface.air and goal.longitude is None:  # In case it comes too fast for any corridor.
        later += (
            move.dearer(0.1 * surface.orbital_speed) for move in _parking_moves(situation, surface)
        )
    yield from (move.dearer(braking) for move in later)


def _parking_moves(situation: Situation, surface: Surface) -> Iterator[Move]:
    """Into a low, round orbit."""
    radius = surface.parking_radius
    if situation.conic.apoapsis < 1.2 * radius and situation.conic.periapsis > surface.top:
        return
    spare = (radius - surface.top) / 2
    orbit = OrbitTarget(
        situation.primary, Band(radius - spare, radius + spare), Band(radius - spare, 1.2 * radius)
    )
    yield from aerocapture_moves(situation, 1.08 * radius)
    yield from reshaping_moves(situation, bands_for(situation, orbit, slack=0.5), None)


def _descend(start: TrialFlight, surface: Surface, goal: Touchdown) -> TrialFlight | None:
    """Down from the coast that the ship is on, with the engine if it needs it."""
    path, now = start.path.fork(start.now), start.now
    lowest = Conic(surface.mu, now, path.state(now)[1]).time_at(0.0, now)
    if lowest == math.inf:
        return None
    fate, end, last = dive(surface, path, now, lowest, to_ground=True)
    sink = sinking_time(surface, last)
    down = end + start.tick + (sink if sink < math.inf else 0.0)
    if fate == "down" and (landed := start.coasted_to_goal(down)):
        return landed
    if (fate == "out" and surface.air) or path.state(min(end, lowest))[0] != goal.centre:
        return None
    start.world.budget.spend(_PLAN_WORK)
    pad, touch = goal.longitude, surface.over_ground(last)
    if pad is not None and norm(level(touch)) < _UPRIGHT * -touch[1]:
        # It falls straight down. If that is near enough, there is no need to divert.
        pad = None if norm(surface.toward(pad, end, last.position)) < goal.within / 2 else pad
    end = min(lowest if fate == "out" else end, path.known_until)
    landing = Landing(surface, engine_of(start), pad)
    descent = plan_descent(landing, lambda time: path.state(time)[1], now, end)
    if descent is None:
        return None
    flight = start.fork()
    flight.coast_to(descent.ignition - flight.tick)
    return flight if steer(flight, descent) else None


def _deorbit_moves(
    situation: Situation, surface: Surface, goal: Touchdown, low: float
) -> Iterator[Move]:
    """From a round orbit, on the pass that is best for the pad."""
    conic, longitude = situation.conic, goal.longitude
    assert longitude is not None
    fall = half_ellipse(conic, low)
    if surface.air:
        aiming = Aiming(situation, surface, situation.now)
        if (periapsis := aiming.entry()) is None:
            return
        _, end, state = aiming.dive(low := periapsis, to_ground=True)
        arc = conic.anomaly_of(state.position) - conic.anomaly_of(conic.state.position)
        fall = Fall(arc % math.tau, end - situation.now)
    cost, speed = deorbit_burn(conic, situation.now, low).size, norm(conic.state.velocity)
    since = situation.now + cost / situation.acceleration / 2 + situation.flight.tick
    laps = _MOST_LAPS * conic.period if surface.spin else conic.period
    until = min(since + laps, situation.lasts, situation.deadline - fall.duration)

    def price(one: Overflight) -> float:
        turn = max(one.cross_range - _CROSS_RANGE, 0.0) * speed
        return situation.style.price(cost + turn, one.time - situation.now, conic.period)

    for one in sorted(overflights(surface, conic, longitude, fall, since, until), key=price)[:2]:
        if one.cross_range > 2 * _CROSS_RANGE:
            yield Move(price(one), partial(_turn_toward, situation, one))
        else:
            yield Move(price(one), partial(_deorbit, situation, surface, goal, fall, one, low))


def _turn_toward(situation: Situation, overflight: Overflight) -> TrialFlight | None:
    """A plane change that takes the orbit over a site, made a quarter of a lap from it."""
    conic = situation.conic
    since = max(overflight.time - 0.6 * conic.period, situation.now + 0.05 * conic.period)
    across = cross(conic.pole, overflight.site)
    time = min(conic.passage(scaled(across, side), since) for side in (1.0, -1.0))
    state = conic.at(time)
    pole = unit(cross(state.position, overflight.site))
    pole = scaled(pole, math.copysign(1.0, dot(pole, conic.pole)))
    velocity = scaled(unit(cross(pole, state.position)), norm(state.velocity))
    return fly_impulse(situation, Impulse(time, state, velocity, conic.mu), 1e-3)


def _deorbit(
    situation: Situation,
    surface: Surface,
    goal: Touchdown,
    fall: Fall,
    overflight: Overflight,
    low: float,
) -> TrialFlight | None:
    assert goal.longitude is not None
    flight, lap = situation.flight.fork(), situation.conic.period
    flight.coast_to(overflight.time - lap / 4)
    conic = Conic(surface.mu, flight.now, flight.path.state(flight.now)[1])
    # Other bodies have put the ship ahead or behind.
    again = overflights(surface, conic, goal.longitude, fall, flight.now, flight.now + lap)
    time = next(again, overflight).time
    guess, due = deorbit_burn(conic, time, low), time + fall.duration
    if surface.air:
        site = SiteConstraint(surface, goal.longitude, goal.within / 2, due)
        manoeuvre = Manoeuvre(flight, [guess], site)
    else:
        tolerance = (low - surface.radius) / 4
        gauges = [lambda conic: (conic.periapsis - low) / tolerance]
        manoeuvre = Manoeuvre(flight, [guess], OrbitConstraint(goal.centre, gauges, due - lap / 20))
    if not flight.flying or manoeuvre.correct() == math.inf:
        return None
    flight = manoeuvre.fly()
    return _descend(flight, surface, goal) if flight.flying else None
