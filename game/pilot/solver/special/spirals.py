"""For an engine too weak for kicks: one long spiral, which may turn the plane too."""

import math
from collections.abc import Iterator
from functools import partial

from game.level import Burn
from game.orbit import exact
from game.orbit.vectors import cross, dot, scaled, unit
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.special.orientation import wanted_orbit
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic, angle_between
from game.planning.descent.spiral import Spiral, edelbaum
from game.sim.mission.targets import OrbitTarget

_ROUND = 0.2  # the greatest eccentricity that counts as a circle
_LEAST_LAPS = 3
_FLAT = 1e-3  # radians of plane change that are not worth making
_MOST_BURNS = 3_000
_BURN_WORK = 500  # in the units of a Budget


def spiral_moves(situation: Situation, goal: OrbitTarget) -> Iterator[Move]:
    """To be tried first: kicks look cheaper, but there would be too many of them."""
    conic = situation.conic
    if conic.eccentricity > _ROUND or not (goal.periapsis and goal.apoapsis):
        return
    wanted = wanted_orbit(situation, goal)
    lasts = _spiral(conic, wanted).delta_v / situation.acceleration
    if wanted.eccentricity < _ROUND and lasts > _LEAST_LAPS * max(conic.period, wanted.period):
        yield Move(0.0, partial(_fly, situation.flight, wanted))


def _spiral(conic: Conic, wanted: Conic) -> Spiral:
    speed, final = (math.sqrt(one.mu * one.inverse_axis) for one in (conic, wanted))
    return edelbaum(speed, final, angle_between(conic.pole, wanted.pole))


def _fly(start: TrialFlight, wanted: Conic) -> TrialFlight | None:
    """From antinode to antinode, with the yaw worked out afresh for each half lap."""
    flight, acceleration = start.fork(), start.mission.acceleration
    for _ in range(_MOST_BURNS):
        conic = Conic(wanted.mu, flight.now, flight.path.state(flight.now)[1])
        if not flight.flying or conic.period == math.inf:
            return None
        delta_v, yaw = _spiral(conic, wanted)
        if angle_between(conic.pole, wanted.pole) < _FLAT:
            flight.burn(Burn(flight.now, math.copysign(delta_v, exact.cos(yaw))))
            break
        node = unit(cross(conic.pole, wanted.pole))
        antinode, soon = cross(conic.pole, node), flight.now + 0.05 * conic.period
        end = min(conic.passage(scaled(antinode, side), soon) for side in (1.0, -1.0))
        side = math.copysign(1.0, dot(conic.at((flight.now + end) / 2).position, node))
        size = min(acceleration * (end - flight.now), delta_v)
        sine, cosine = exact.sincos(yaw)
        flight.world.budget.spend(_BURN_WORK)
        flight.burn(Burn(flight.now, size * cosine, 0.0, side * size * sine))
        if size == delta_v:
            break
    flight.cut_engine()
    return flight
