"""Moves into an orbit whose node or line of apsides is given."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.orbit import exact
from game.orbit.transfers import apsis_speed
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, scaled, sub, unit
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic, angle_between, rejection, rotated
from game.planning.impulse import Impulse
from game.planning.numerics import clamp, total
from game.planning.targeting.constraints import Gauge, OrbitConstraint
from game.sim.mission.targets import Band, OrbitTarget
from game.sim.physics.conditions import INCLINATION_TOLERANCE, ascending_node

_NEAR = 0.4  # of a tolerance: an element that is this near needs no burn


def is_oriented(goal: OrbitTarget) -> bool:
    return goal.node is not None or goal.argument_of_periapsis is not None


def pole_of(inclination: float, node: float) -> Vector:
    (sine, cosine), (node_sine, node_cosine) = exact.sincos(inclination), exact.sincos(node)
    return sine * node_sine, -sine * node_cosine, cosine


def oriented_moves(situation: Situation, goal: OrbitTarget) -> Iterator[Move]:
    """The first burn of each way. The search comes back for the next."""
    conic = situation.conic
    wanted, size = wanted_orbit(situation, goal), _size_tolerance(goal)
    turn = min(goal.angle * max(abs(exact.sin(wanted.tilt)), 0.05), INCLINATION_TOLERANCE)
    turn = turn if goal.node is not None or goal.inclination is not None else INCLINATION_TOLERANCE
    tolerance = min(size, turn, goal.angle * max(wanted.eccentricity, 0.01)) / 4
    lead = situation.now + 2 * situation.flight.tick
    for way in _ways(conic, wanted, lead, _NEAR * turn, _NEAR * size):
        if way and way[0].time < situation.lasts and way[-1].time < situation.deadline:
            delta_v, wait = total(one.size for one in way), way[-1].time - situation.now
            price = situation.style.price(delta_v, wait, min(conic.period, wanted.period))
            yield Move(price, partial(fly_impulse, situation, way[0], tolerance))


def fly_impulse(situation: Situation, impulse: Impulse, tolerance: float) -> TrialFlight | None:
    """Onto the orbit that an instant burn would give, with its shape and pole to a share."""
    wanted, lap = Conic(impulse.mu, impulse.time, impulse.after), situation.conic.period
    late = situation.now - (impulse.time - impulse.size / situation.acceleration / 2)
    if late > 0.05 * impulse.pace and situation.now + lap < situation.lasts:
        impulse = replace(impulse, time=impulse.time + lap)
    # The far apsis of a long ellipse hangs on the last digits of its energy.
    stretch = min(wanted.apoapsis / wanted.periapsis, 30.0)
    gauges: list[Gauge] = [
        lambda conic: (
            (conic.inverse_apoapsis - wanted.inverse_apoapsis)
            * wanted.periapsis
            * stretch
            / tolerance
        ),
        lambda conic: (conic.periapsis / wanted.periapsis - 1) / tolerance,
        lambda conic: dot(conic.apse, wanted.ahead) / tolerance,
        lambda conic: dot(conic.pole, wanted.toward) / tolerance,
        lambda conic: dot(conic.pole, wanted.ahead) / tolerance,
    ]
    if wanted.eccentricity < 0.03:
        gauges[0] = lambda conic: (conic.semi_latus / wanted.semi_latus - 1) / tolerance
        gauges[1] = lambda conic: dot(sub(conic.apse, wanted.apse), wanted.toward) / tolerance
    constraint = OrbitConstraint(situation.primary, gauges)
    manoeuvre = Manoeuvre(situation.flight.fork(), [impulse], constraint)
    if not manoeuvre.flight.flying:
        return manoeuvre.flight
    return manoeuvre.fly() if manoeuvre.correct() < math.inf else None


def _size_tolerance(goal: OrbitTarget) -> float:
    bands = [band for band in (goal.periapsis, goal.apoapsis) if band]
    return min([0.05, *((band.high - band.low) / 2 / band.middle for band in bands)])


def wanted_orbit(situation: Situation, goal: OrbitTarget) -> Conic:
    """The goal's orbit, with what it leaves open taken from the ship's."""
    conic, floor = situation.conic, situation.floor(goal.centre)

    def middle(band: Band | None, own: float) -> float:
        if band is None:
            return own
        return (max(band.low, floor) + band.high) / 2 if band.high > floor else band.middle

    low = middle(goal.periapsis, max(conic.periapsis, floor))
    high = middle(goal.apoapsis, clamp(conic.apoapsis, 1.1 * low, 20 * low))
    low, high = min(low, high), max(low, high)
    tilt = conic.tilt if goal.inclination is None else goal.inclination
    if goal.inclination is None and goal.node is not None:  # A flat orbit has no node to speak of.
        tilt = clamp(tilt, 0.05, math.pi - 0.05)
    x, y, _ = ascending_node(conic.pole)
    pole = pole_of(tilt, exact.atan2(y, x) if goal.node is None else goal.node)
    toward = unit(rejection(conic.toward, pole))
    if goal.argument_of_periapsis is not None:
        toward = rotated(unit(ascending_node(pole)), pole, goal.argument_of_periapsis)
    velocity = scaled(cross(pole, toward), apsis_speed(conic.mu, low, high))
    return Conic(conic.mu, situation.now, State(scaled(toward, low), velocity))


def _ways(
    conic: Conic, wanted: Conic, since: float, turn: float, size: float
) -> Iterator[list[Impulse]]:
    """The plane first and then the shape, or the other way about."""
    if angle_between(conic.pole, wanted.pole) < turn:
        yield from _in_plane(conic, _laid_on(wanted, conic.pole), since, size)
        return
    for first in _plane_changes(conic, wanted.pole, since):
        after = Conic(conic.mu, first.time, first.after)
        yield from ([first, *rest] for rest in _in_plane(after, wanted, first.time, size))
    for shaping in _in_plane(conic, _laid_on(wanted, conic.pole), since, size):
        if shaping:
            after = Conic(conic.mu, shaping[-1].time, shaping[-1].after)
            for last in _plane_changes(after, wanted.pole, shaping[-1].time):
                yield [*shaping, last]


def _tipped(vector: Vector, pole: Vector, onto: Vector) -> Vector:
    """A vector in one plane, turned with it about the line that it shares with another."""
    hinge = cross(pole, onto)
    hinge = unit(hinge if norm(hinge) > 1e-12 else ascending_node(pole))
    return blend(hinge, dot(vector, hinge), cross(onto, hinge), dot(vector, cross(pole, hinge)))


def _laid_on(conic: Conic, pole: Vector) -> Conic:
    return Conic(conic.mu, conic.time, State(*(_tipped(v, conic.pole, pole) for v in conic.state)))


def _plane_changes(conic: Conic, pole: Vector, since: float) -> Iterator[Impulse]:
    hinge = cross(conic.pole, pole)
    hinge = hinge if norm(hinge) > 1e-12 else ascending_node(conic.pole)
    for side in (1.0, -1.0):
        if (time := conic.passage(scaled(hinge, side), since)) < math.inf:
            state = conic.at(time)
            yield Impulse(time, state, _tipped(state.velocity, conic.pole, pole), conic.mu)


def _in_plane(conic: Conic, wanted: Conic, since: float, size: float) -> Iterator[list[Impulse]]:
    """One burn where the orbits meet, or half an ellipse along the wanted line of apsides."""
    mu = conic.mu
    if (
        abs(conic.periapsis / wanted.periapsis - 1) < size
        and abs(conic.inverse_apoapsis / wanted.inverse_apoapsis - 1) < size
        and norm(sub(conic.apse, wanted.apse)) < size / 4
    ):
        yield []
    low, high = wanted.periapsis, wanted.apoapsis
    for side, near, far in ((1, low, high), (-1, high, low)):
        if (time := conic.passage(scaled(wanted.toward, side), since)) == math.inf:
            continue
        state, onward = conic.at(time), scaled(wanted.ahead, side)
        r = norm(state.position)
        first = Impulse(time, state, scaled(onward, apsis_speed(mu, r, far)), mu)
        if abs(r / near - 1) < 2 * size:
            yield [first]
        elif first.size > size * norm(state.velocity) / 20:
            arc = Conic(mu, time, first.after)
            end = time + arc.period / 2
            yield [
                first,
                Impulse(end, arc.at(end), scaled(onward, -apsis_speed(mu, far, near)), mu),
            ]
    # They cross where p (1 + e' · u) = p' (1 + e · u), for a direction u.
    lean = blend(wanted.apse, conic.semi_latus, conic.apse, -wanted.semi_latus)
    gap = wanted.semi_latus - conic.semi_latus
    for side in (1, -1) if abs(gap) < norm(lean) else ():
        direction = rotated(unit(lean), conic.pole, side * exact.acos(gap / norm(lean)))
        there = wanted.state_at(wanted.anomaly_of(direction))
        if there and (time := conic.passage(direction, since)) < math.inf:
            yield [Impulse(time, conic.at(time), there.velocity, mu)]
