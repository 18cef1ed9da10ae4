"""B-plane targeting: how to pass a body, how far a path is from that, and what it costs there.

The B-plane lies through the body's centre, square to the approach. The B vector is where the
approach asymptote pierces it.
"""

import math
from dataclasses import dataclass, replace

from game.orbit import exact
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, scaled, unit
from game.planning.conic import Conic, rejection, rotated, turn_to_tilt
from game.sim.components import Centre


def b_vector(state: State) -> Vector:
    """For a ship far from a body, or a massless one: where its straight line passes the centre."""
    position, velocity = state
    return blend(position, 1.0, velocity, -dot(position, velocity) / dot(velocity, velocity))


def impact_parameter(mu: float, periapsis: float, r: float, speed: float) -> float:
    """The length of the B vector that leads to a periapsis, for a ship at distance r."""
    gain = 2 * mu * (1 / periapsis - 1 / r)
    return periapsis * math.sqrt(max(1 + gain / (speed * speed), 1.0))


def turn_angle(mu: float, periapsis: float, excess: float) -> float:
    """2 asin(1 / e): by how much a flyby turns the velocity relative to the body."""
    return math.pi - 2 * exact.acos(1 / (1 + periapsis * excess * excess / mu))


def periapsis_for_turn(mu: float, angle: float, excess: float) -> float:
    """The inverse of `turn_angle`."""
    sine = exact.sin(angle / 2)
    return mu / (excess * excess) * (1 / sine - 1) if sine > 0 else math.inf


@dataclass(frozen=True, slots=True)
class Arrival:
    """Pass `body` at `periapsis`, give or take `tolerance`, and there slow to `speed`.

    The pass is anticlockwise about `pole`, or as near to that as has the `inclination`.
    `afterward` is the delta-v of later burns. The pass may be as wide as `widest` to save fuel.
    """

    body: Centre
    mu: float
    periapsis: float
    tolerance: float
    speed: float = math.inf
    afterward: float = 0.0
    pole: Vector = (0.0, 0.0, 1.0)
    inclination: float | None = None
    widest: float = 0.0

    def speed_at(self, radius: float, c3: float) -> float:
        """`c3` is the square of the speed at infinity: negative if the ship is bound."""
        gain = 2 * self.mu / radius if self.mu else 0.0
        return math.sqrt(max(c3 + gain, 0.3 * gain))

    def momentum(self, periapsis: float, c3: float) -> float:
        return periapsis * self.speed_at(periapsis, c3)

    def misses(self, state: State) -> tuple[list[float], float]:
        """The error in the B-plane, in tolerances, of a state from the body; and its C3.

        It is measured as angular momentum, B times the speed at infinity. That is near to linear
        in a burn, even through the body's centre, and a bound approach has it too.
        """
        conic = Conic(self.mu, 0.0, state)
        c3, approach = -self.mu * conic.inverse_axis, conic.asymptote(leaving=False)
        pole, momentum = self.pole_for(approach), cross(*state)
        wanted = self.momentum(self.periapsis, c3)
        allowed = self.momentum(self.periapsis + self.tolerance, c3) - wanted
        misses = dot(momentum, pole) - wanted, dot(momentum, cross(approach, pole))
        return [miss / allowed for miss in misses], c3

    def on_the_side_of(self, state: State) -> "Arrival":
        """The same, but the way round that a ship goes which is in `state` from the body."""
        backward = self.inclination is None and dot(cross(*state), self.pole) < 0
        return self.reversed() if backward else self

    def reversed(self) -> "Arrival":
        return replace(self, pole=scaled(self.pole, -1.0))

    def cost(self, c3: float) -> float:
        return max(self.speed_at(self.periapsis, c3) - self.speed, 0.0) + self.afterward

    def pole_for(self, approach: Vector) -> Vector:
        """The pole of the pass, which is square to the direction of approach."""
        pole = rejection(self.pole, approach)
        pole = unit(pole if norm(pole) > 1e-9 else cross(approach, (approach[2], 0.0, 1e-3)))
        if self.inclination is None:
            return pole
        angle = turn_to_tilt(pole, approach, self.inclination)
        return rotated(pole, approach, abs(angle))

    def deflected(self, excess: Vector) -> Vector:
        """The velocity relative to the body after the pass, with no burn."""
        angle = turn_angle(self.mu, self.periapsis, norm(excess))
        return rotated(excess, self.pole_for(unit(excess)), angle)
