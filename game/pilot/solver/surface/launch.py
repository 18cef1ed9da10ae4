"""Moves for a ship that stands on the ground, or has just left it."""

import math
from collections.abc import Iterator
from functools import partial

from game.orbit import exact
from game.orbit.vectors import Vector, cross, dot, norm, unit
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.special.orientation import pole_of
from game.pilot.solver.surface.steered import engine_of, steer
from game.pilot.solver.trial import TrialFlight
from game.planning.bodies import hosts
from game.planning.conic import rejection
from game.planning.descent.ascent import Ascent, Hop, Insertion, hop_speed, launch_pole
from game.planning.descent.surface import Surface
from game.sim.mission.targets import OrbitTarget, Target, Touchdown
from game.sim.physics.ground import turned

_TURNS_IN_AIR = (1.5, 3.5, 7.0)  # scale heights by which the climb is level
_TURN_IN_VACUUM = 0.02  # of the height of the orbit
_DIRECT = 1.25  # times the parking radius: an orbit that low is flown to at once
_LONG = 250  # burns: after an ascent of more, no other is tried
_LOOKS = 720  # in a turn of the ground, for a launch window


def launch_moves(situation: Situation, goal: Target) -> Iterator[Move]:
    surface = situation.surface
    here = goal.centre == situation.primary
    if here and isinstance(goal, Touchdown) and goal.longitude is not None:
        far = norm(surface.toward(goal.longitude, situation.now, situation.conic.state.position))
        speed = hop_speed(surface.mu, surface.radius, far / surface.radius)
        if surface.air is None or far < 10 * surface.air.height:
            yield Move(2 * speed, partial(_hop, situation.flight, surface, goal.longitude))
    radius = surface.parking_radius
    if here and isinstance(goal, OrbitTarget) and (band := goal.periapsis):
        low = max(band.middle, (band.high + max(band.low, surface.top)) / 2)
        radius = low if surface.top < low < _DIRECT * radius else radius
    for time, pole in _windows(situation, surface, goal):
        estimate = surface.orbital_speed * (2.5 if isinstance(goal, Touchdown) and here else 1.0)
        yield Move(estimate, partial(_to_orbit, situation.flight, surface, time, pole, radius))


def climbing_moves(situation: Situation) -> Iterator[Move]:
    """For a ship on a low arc that falls back: on up to an orbit."""
    surface, conic = situation.surface, situation.conic
    if conic.periapsis < surface.top and conic.apoapsis < _DIRECT * surface.parking_radius:
        position, velocity = conic.state
        along = norm(cross(unit(position), velocity))
        upright = along < 0.02 * surface.orbital_speed
        pole = (
            launch_pole(position, math.pi if surface.spin < 0 else 0.0) if upright else conic.pole
        )
        radius = max(surface.parking_radius, conic.apoapsis)
        fly = partial(_to_orbit, situation.flight, surface, situation.now, pole, radius)
        yield Move(max(surface.orbital_speed - along, 0.0), fly)


def _windows(
    situation: Situation, surface: Surface, goal: Target
) -> Iterator[tuple[float, Vector]]:
    """When to launch and the pole to make for: as the ground passes under the plane, or now."""
    now, site = situation.now, situation.conic.state.position
    line, wanted = hosts(situation.rails, goal.centre), None
    inclination = math.pi if surface.spin < 0 else 0.0
    if situation.primary in line[1:]:
        inner = line[line.index(situation.primary) - 1]
        wanted = situation.orbit_of(inner, situation.primary).pole
    elif isinstance(goal, OrbitTarget) and goal.centre == situation.primary:
        inclination = inclination if goal.inclination is None else goal.inclination
        wanted = None if goal.node is None else pole_of(inclination, goal.node)
    if wanted is None:
        yield now, launch_pole(site, inclination)
        return
    if surface.spin and abs(dot(unit(site), wanted)) > 0.005:
        day = min(math.tau / abs(surface.spin), 0.8 * (situation.deadline - now))
        waits = [day * look / _LOOKS for look in range(_LOOKS)]
        wait = min(
            waits,
            key=lambda wait: (
                abs(dot(unit(turned(site, surface.spin * wait)), wanted)) + 0.02 * wait / day
            ),
        )
        yield now + wait, unit(rejection(wanted, unit(turned(site, surface.spin * wait))))
    yield now, unit(rejection(wanted, unit(site)))


def _to_orbit(
    start: TrialFlight, surface: Surface, time: float, pole: Vector, radius: float
) -> TrialFlight | None:
    """By the cheapest of a few pitch programmes."""
    turns = [_TURN_IN_VACUUM * (radius - surface.radius)]
    if air := surface.air:
        # In thick air, the turn waits until the climb has left most of it below.
        thickness = air.density * surface.hull.drag * air.scale_height
        wait = 1.5 * exact.log(max(thickness / 4, 1.0))
        turns = [air.scale_height * (wait + heights) for heights in _TURNS_IN_AIR]
    engine = engine_of(start)
    flights: list[TrialFlight] = []
    for turn_height in turns:
        flight = start.fork()
        flight.coast_to(time)
        if flights and len(flight.burns) + _LONG < len(flights[0].burns):
            break
        if not steer(flight, Ascent(surface, engine, pole, radius, turn_height)):
            continue
        if insert(flight, Insertion(surface, engine, pole)):
            flights.append(flight)
    return min(flights, key=lambda flight: flight.spent, default=None)


def insert(flight: TrialFlight, insertion: Insertion) -> bool:
    """Coast up the arc of an ascent, and round the orbit off. False if that fails."""
    flight.coast_to(insertion.ignition(flight.now, flight.path.state(flight.now)[1]))
    if done := steer(flight, insertion):
        flight.cut_engine()
    return done


def _hop(start: TrialFlight, surface: Surface, longitude: float) -> TrialFlight | None:
    flight = start.fork()
    thrown = steer(flight, Hop(surface, engine_of(flight), longitude))
    flight.cut_engine()
    return flight if thrown and not flight.path.landed else None
