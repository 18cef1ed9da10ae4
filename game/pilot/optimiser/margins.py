"""A target as constraints on the ship's state, in a form that stays true over a long step.

A constraint is four numbers (x, y, z, w), and is met while |(x, y, z)| + w <= 0. Linearising the
vector and not its length keeps the corner of a round orbit or of a direct hit. A unit is about
half the width of the target.
"""

import math
from collections.abc import Iterator
from typing import assert_never

import numpy as np

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.kepler import eccentricity_vector
from game.orbit.vectors import ZERO, Array, State, Vector, cross, dot, norm, scaled, sub
from game.pilot.optimiser.ground import Ground
from game.sim.command import Command
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown
from game.sim.physics.conditions import INCLINATION_TOLERANCE

Constraint = tuple[float, float, float, float]

_NORTH = (0.0, 0.0, 1.0)
_OBLONG = 0.8  # an eccentricity so far from the corner that the vector would only mislead
_WIDEST = 0.1  # of a radius: the unit for a band that is wider, or open on one side


def excess(constraints: Array) -> Array:
    """By how much each row is broken: zero or less where it is met."""
    vectors = constraints[:, :3]
    result: Array = np.sqrt((vectors * vectors).sum(axis=1)) + constraints[:, 3]
    return result


def at_most(value: float, limit: float, unit: float) -> Constraint:
    return 0.0, 0.0, 0.0, (value - limit) / unit


def keys_fit(ground: Ground, command: Command, centre: Centre | None, state: State) -> Constraint:
    """A climbing ship's keys take the ground's axes if pressed near it, and else the orbit's."""
    beyond = ground.beyond_zone(centre, state)
    climb = dot(_direction(state.position), _direction(state.velocity))
    return at_most(beyond if command.surface else min(-beyond, climb), 0.0, 1.0)


def needs_coast(target: Target) -> bool:
    """Whether it counts only with the engine off."""
    match target:
        case OrbitTarget():
            return True
        case Departure():
            return target.beyond == math.inf
        case Approach() | Touchdown():
            return False
    assert_never(target)


def leaves_the_plane(target: Target) -> bool:
    return isinstance(target, OrbitTarget) and 0 < (target.inclination or 0.0) < math.pi


def constraints_of(
    target: Target, state: State, time: float, ground: Ground
) -> Iterator[Constraint]:
    """`state` is relative to the target's centre."""
    (position, velocity), rails = state, ground.rails
    match target:
        case OrbitTarget():
            yield from _orbit(target, state, rails.mu(target.centre))
            if (sphere := rails.soi(target.centre)) < math.inf:
                yield at_most(norm(position), sphere, _WIDEST * sphere)
        case Approach():
            yield _within(position, target.within, target.within)
            if target.is_rendezvous:
                yield _within(velocity, target.speed, target.speed)
        case Departure():
            far = min(target.beyond, rails.soi(target.centre) if needs_coast(target) else math.inf)
            short = 1 - norm(position) / far
            if needs_coast(target):
                escape_squared = 2 * rails.mu(target.centre) / norm(position)
                short = min(short, 1 - dot(velocity, velocity) / escape_squared)
            yield at_most(short, 0.0, _WIDEST / 10)
        case Touchdown():
            yield at_most(ground.hardness(target.centre, state), 1.0, 1.0)
            if target.longitude is not None:
                off = ground.off_site(target.centre, target.longitude, position, time)
                yield _within(off, target.within, target.within)
        case _:
            assert_never(target)


def _within(vector: Vector, limit: float, unit: float) -> Constraint:
    return *scaled(vector, 1 / unit), -limit / unit


def _orbit(target: OrbitTarget, state: State, mu: float) -> Iterator[Constraint]:
    """An apsis is at 1/r = (1 ± e) / p, which is smooth through the parabola."""
    momentum, eccentricity = cross(*state), eccentricity_vector(*state, mu)
    inverse_p = mu / max(dot(momentum, momentum), 1e-12 * mu * norm(state.position))
    swing = scaled(eccentricity, inverse_p)
    if band := target.periapsis:
        unit = _inverse_unit(band)
        if band.low > 0 and norm(eccentricity) > _OBLONG:
            yield at_most(inverse_p + norm(swing), 1 / band.low, unit)
        elif band.low > 0:
            yield _within(swing, 1 / band.low - inverse_p, unit)
        yield at_most(1 / band.high, inverse_p + norm(swing), unit)
    if band := target.apoapsis:
        unit = _inverse_unit(band)
        yield _within(swing, inverse_p - 1 / band.high, unit)
        if band.low > 0:
            yield at_most(inverse_p - norm(swing), 1 / band.low, unit)
    if band := target.semi_major_axis:
        inverse_a = 2 / norm(state.position) - dot(state.velocity, state.velocity) / mu
        yield at_most(1 / band.high, inverse_a, _inverse_unit(band))
        if band.low > 0:
            yield at_most(inverse_a, 1 / band.low, _inverse_unit(band))
    yield from _orientation(target, orbit_normal(*state), eccentricity)


def _orientation(target: OrbitTarget, pole: Vector, periapsis: Vector) -> Iterator[Constraint]:
    if target.inclination is not None:
        for side, tilt in ((1.0, target.inclination), (-1.0, math.pi - target.inclination)):
            if (most := tilt + INCLINATION_TOLERANCE) < math.pi:
                yield _toward(pole, scaled(_NORTH, side), most, INCLINATION_TOLERANCE)
    node = _direction(cross(_NORTH, pole))
    if target.node is not None:
        sine, cosine = exact.sincos(target.node)
        yield _toward(node, (cosine, sine, 0.0), target.angle, target.angle)
    if target.argument_of_periapsis is not None:
        sine, cosine = exact.sincos(target.argument_of_periapsis)
        in_plane = (dot(periapsis, node), dot(periapsis, cross(pole, node)), 0.0)
        yield _toward(_direction(in_plane), (cosine, sine, 0.0), target.angle, target.angle)


def _toward(direction: Vector, wanted: Vector, angle: float, unit: float) -> Constraint:
    """Two unit vectors are within an angle of each other."""
    return _within(sub(direction, wanted), 2 * exact.sin(angle / 2), unit)


def _direction(vector: Vector) -> Vector:
    return (1.0, 0.0, 0.0) if vector == ZERO else scaled(vector, 1 / norm(vector))


def _inverse_unit(band: Band) -> float:
    if band.low <= 0:
        return _WIDEST / band.high
    widest = _WIDEST / (band.low if band.high == math.inf else band.middle)
    return min((1 / band.low - 1 / band.high) / 2, widest) or widest
