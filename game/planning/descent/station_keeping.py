"""Staying beside a body: each burn aims at a place near it, a short time ahead."""

from game.orbit.vectors import ZERO, State, Vector, add, blend, norm, scaled, sub
from game.planning.approach import known_until, relative_state
from game.sim.components import Centre
from game.sim.mission.targets import Approach
from game.sim.physics.trajectory import Trajectory

_REFINEMENTS = 4
_INSIDE = 0.4  # of the range and of the speed that are allowed


def keeping_burn(path: Trajectory, target: Approach, now: float, span: float) -> Vector:
    """The change of velocity that has the ship well inside a target's range after `span`.

    The span is to be short beside the orbit, so that a change of v moves the end by about v t.
    """
    position, velocity = path.state(now)[1]
    start = relative_state(path, target.centre, now).position
    change = ZERO
    drifted = _offset(path, target.centre, now, State(position, velocity), span)
    aim = _no_longer(drifted, _INSIDE * target.within)
    aim = add(start, _no_longer(sub(aim, start), _INSIDE * target.speed * span))
    for _ in range(_REFINEMENTS):
        change = blend(change, 1.0, sub(aim, drifted), 1 / span)
        drifted = _offset(path, target.centre, now, State(position, add(velocity, change)), span)
    return change


def _offset(path: Trajectory, body: Centre, now: float, state: State, span: float) -> Vector:
    coast = path.restarted(now, state)
    return relative_state(coast, body, known_until(coast, now + span)).position


def _no_longer(vector: Vector, length: float) -> Vector:
    return scaled(vector, length / norm(vector)) if norm(vector) > length else vector
