"""From an instant change of velocity to burns that the real engine can fly."""

import itertools
import math
from dataclasses import dataclass

from game.orbit import exact
from game.orbit.frames import from_orbit_frame, orbit_axes
from game.orbit.vectors import ZERO, State, Vector, add, blend, norm, scaled, sub, unit
from game.planning.axes import on_orbit_axes
from game.planning.conic import angle_between, pace, rejection
from game.sim.physics.trajectory import Trajectory

_TURN_PER_PIECE = 0.25  # radians; a piece then wastes a quarter of a percent
_SLOWEST = 0.1  # of the lesser speed: the axes spin at a standstill, so a reversal goes round it


@dataclass(frozen=True, slots=True)
class Impulse:
    """A first guess: at `time`, a ship in `state` around a centre of `mu` takes on `velocity`."""

    time: float
    state: State
    velocity: Vector
    mu: float

    @property
    def change(self) -> Vector:
        return sub(self.velocity, self.state.velocity)

    @property
    def size(self) -> float:
        return norm(self.change)

    @property
    def after(self) -> State:
        return State(self.state.position, self.velocity)

    @property
    def pace(self) -> float:
        return min(pace(self.state, self.mu), pace(self.after, self.mu))


@dataclass(frozen=True, slots=True)
class Kick:
    """An impulse spread out from `start`. `delta` is on the orbit's axes of the guess's state.

    Thrust turns with the ship, so a kick that swings the velocity far is flown in `pieces`.
    """

    start: float
    delta: Vector
    guess: Impulse
    pieces: int

    @classmethod
    def of(cls, guess: Impulse, acceleration: float, tick: float, earliest: float) -> "Kick":
        """Centred on the guess's time, if it can be."""
        turn = angle_between(guess.state.velocity, guess.velocity)
        ticks_to_spare = max(guess.size / acceleration, 0.1 * guess.pace) / tick
        pieces = max(min(math.ceil(turn / _TURN_PER_PIECE), int(ticks_to_spare)), 1)
        span = max(guess.size / acceleration, pieces * tick)
        delta = _on_axes(guess.change, *guess.state)
        return cls(max(guess.time - span / 2, earliest), delta, guess, pieces)

    def burns(self) -> list[Vector]:
        """Delta-v on the turning axes, piece by piece, to follow a straight line in velocity."""
        position, before = self.guess.state
        if self.delta[1] == self.delta[2] == 0 and self.delta[0] > -norm(before):
            return [self.delta] if self.delta[0] else []
        after = add(before, from_orbit_frame(self.delta, position, before))
        first, last, turn = norm(before), norm(after), angle_between(before, after)
        if turn < 1e-7 or min(first, last) < 1e-6 * max(first, last):
            return [self.delta]
        forward = unit(before)
        side = rejection(after, forward)
        side = unit(side) if norm(side) > 1e-9 * last else orbit_axes(position, before)[2]
        step, speeds = turn / self.pieces, [first]
        for piece in range(1, self.pieces):
            spread = first * exact.sin(piece * step) + last * exact.sin(turn - piece * step)
            speeds.append(max(first * last * exact.sin(turn) / spread, _SLOWEST * min(first, last)))
        burns = []
        for piece, (old, new) in enumerate(itertools.pairwise([*speeds, last])):
            # Steady thrust on turning axes takes the velocity along a logarithmic spiral.
            mean = (new - old) / exact.log(new / old) if abs(new / old - 1) > 1e-6 else old
            sine, cosine = exact.sincos((piece + 0.5) * step)
            heading = blend(forward, cosine, side, sine)
            _, radial, normal = _on_axes(blend(forward, -sine, side, cosine), position, heading)
            burns.append((new - old, radial * mean * step, normal * mean * step))
        return burns


def fire(path: Trajectory, kick: Kick, since: float, acceleration: float, tick: float) -> float:
    """Steer a path through a kick as the autopilot would, unrounded. Returns when it ends."""
    time = max(kick.start, since)
    path.fly_to(time)
    for burn in kick.burns():
        size = norm(burn)
        whole, rest = divmod(size / (acceleration * tick), 1.0)
        for throttle, ticks in ((1.0, whole), (rest, 1.0)):
            if throttle * ticks > 0:
                path.steer(time, scaled(burn, throttle * acceleration / size))
                time += ticks * tick
                path.fly_to(time)
    path.steer(time, ZERO)
    return time


def _on_axes(vector: Vector, position: Vector, velocity: Vector) -> Vector:
    """Prograde, radial and normal parts, with rounding noise set to zero."""
    noise = 1e-10 * norm(vector)
    x, y, z = on_orbit_axes(vector, State(position, velocity))
    return x, y if abs(y) > noise else 0.0, z if abs(z) > noise else 0.0
