"""Flying a node with a real engine, which takes time and is never lit on the dot.

The burn left is not the node's less what was spent. It is the velocity still to be gained to meet
the planned path well ahead, on time. A late start then costs a little fuel, and not the encounter.
"""

import math
from typing import NamedTuple

from game.orbit import propagate
from game.orbit.frames import from_orbit_frame, orbit_normal
from game.orbit.kepler import period_of
from game.orbit.lambert_solver import SOLVED, solve_lambert
from game.orbit.vectors import State, Vector, add, blend, cross, dot, norm, sub, unit
from game.pilot.computer.nodes import Step
from game.pilot.guide.aims import BurnAim, Need, ShipState
from game.planning.axes import largest_axis, on_orbit_axes
from game.planning.conic import pace
from game.sim.components import Centre
from game.sim.physics.trajectory import Trajectory

_AHEAD_LAPS, _AHEAD_PACES = 0.3, 1000  # how far on the paths are to meet: the lesser
_IN_LINE = 0.3  # the sine of a sweep too near half a turn to say anything about the plane
_MOST_GAIN = 6  # Lambert's answer is unsound if it closes a gap in under 1 / this of a pace.
_STEADY = 4  # tolerances from the end, within which the direction is held


class Steering(BurnAim):
    """One node's burn. Its key is that of its largest part, half way through."""

    def __init__(self, step: Step, ship: Trajectory) -> None:
        self.step, self._ship = step, ship
        self.lit = False
        self._meeting: _Meeting | None = None
        position, velocity = step.state
        self._heading = from_orbit_frame(step.node.change, position, velocity)
        parts = on_orbit_axes(
            self._heading, State(position, blend(velocity, 1, self._heading, 0.5))
        )
        axis = largest_axis(parts)
        tolerance = max(1e-4 * step.size, min(0.01 * step.size, 1e-6 * step.speed))
        self.whole = Need(axis, math.copysign(step.size, parts[axis]), tolerance)

    def need(self, now: ShipState) -> Need | None:
        if not self.lit:
            return None
        left = self.left(now.time) * math.copysign(1, self.whole.delta_v)
        return self.whole._replace(delta_v=left)

    def left(self, time: float) -> float:
        """The delta-v to go, which is negative after too much."""
        gap = self.to_gain(time)
        along = dot(gap, unit(self._heading))
        return norm(gap) if along > _STEADY * self.whole.tolerance else along

    def direction(self, time: float) -> Vector:
        """Where to push now: a unit (prograde, radial, normal)."""
        if self.left(time) > _STEADY * self.whole.tolerance:
            self._heading = self.to_gain(time)
        return on_orbit_axes(unit(self._heading), self._ship.state(time)[1])

    def to_gain(self, time: float) -> Vector:
        """In world axes."""
        rails, known = self._ship.rails, max(time, self.step.node.time)
        centre, planned = self.step.after.state(known)
        primary, ship = self._ship.state(time)
        shift, drift = rails.state(primary, time, centre)
        position, velocity = add(ship.position, shift), add(ship.velocity, drift)
        mu = rails.mu(centre)
        if mu == 0 or norm(planned.position) == 0:
            return sub(planned.velocity, velocity)
        planned = propagate(planned, mu, time - known)
        if self._meeting is None or not self._meeting.serves(time, centre, planned):
            self._meeting = _Meeting.ahead_of(time, centre, planned, mu)
        return sub(self._meeting.velocity_for(time, planned, mu, position), velocity)


class _Meeting(NamedTuple):
    """Where the ship is to join the plan. It stays put, so a burn once finished stays finished.

    The ship's plane may differ from the planned one by a turn about `hinge`, a unit vector that
    lay `lead` (a sine) ahead of it.
    """

    made: float
    time: float
    centre: Centre | None
    hinge: Vector
    lead: float

    @classmethod
    def ahead_of(cls, now: float, centre: Centre | None, planned: State, mu: float) -> "_Meeting":
        ahead = min(_AHEAD_LAPS * period_of(*planned, mu), _AHEAD_PACES * pace(planned, mu))
        far = unit(propagate(planned, mu, ahead).position)
        square = cross(orbit_normal(*planned), unit(planned.position))
        hinge = far if dot(far, square) > _IN_LINE else square
        return cls(now, now + ahead, centre, hinge, dot(hinge, square))

    def serves(self, now: float, centre: Centre | None, planned: State) -> bool:
        lead = dot(cross(unit(planned.position), self.hinge), orbit_normal(*planned))
        return centre == self.centre and now < (self.made + self.time) / 2 and lead > self.lead / 2

    def velocity_for(self, now: float, planned: State, mu: float, position: Vector) -> Vector:
        """From `position`, or the planned one where Lambert's problem has no sound answer."""
        x = unit(cross(self.hinge, orbit_normal(*planned)))
        y = cross(orbit_normal(*planned), x)
        far = propagate(planned, mu, self.time - now).position
        out = blend(position, 1.0, y, -dot(position, y))
        start, end = (norm(out), dot(position, y), 0.0), (dot(far, x), dot(far, y), 0.0)
        status, found, _ = solve_lambert(mu, start, end, self.time - now, True)
        velocity = blend(unit(out), found[0], y, found[1])
        most = _MOST_GAIN * norm(sub(position, planned.position)) / pace(planned, mu)
        sound = status == SOLVED and norm(sub(velocity, planned.velocity)) <= most
        return velocity if sound else planned.velocity
