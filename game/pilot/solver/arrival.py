"""How to arrive at a body, and what it will cost there."""

import math
from dataclasses import dataclass

from game.orbit import exact
from game.orbit.vectors import Vector, cross, dot, norm, unit
from game.pilot.solver.conic import across, turn_to_tilt, turned
from game.sim.components import Centre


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

    def speed_at(self, radius: float, excess: float) -> float:
        """`excess` is the square of the speed at infinity: negative if the ship is bound."""
        gain = 2 * self.mu / radius if self.mu else 0.0
        return math.sqrt(max(excess + gain, 0.3 * gain))

    def momentum(self, periapsis: float, excess: float) -> float:
        return periapsis * self.speed_at(periapsis, excess)

    def cost(self, excess: float) -> float:
        return max(self.speed_at(self.periapsis, excess) - self.speed, 0.0) + self.afterward

    def pole_for(self, approach: Vector) -> Vector:
        """The pole of the pass, which is square to the direction of approach."""
        pole = across(self.pole, approach)
        pole = unit(pole if norm(pole) > 1e-9 else cross(approach, (approach[2], 0.0, 1e-3)))
        if self.inclination is None:
            return pole
        angle = turn_to_tilt(pole, approach, self.inclination)
        return turned(pole, approach, abs(angle))

    def deflected(self, excess: Vector) -> Vector:
        """The velocity relative to the body after the pass, with no burn."""
        eccentricity = 1 + self.periapsis * dot(excess, excess) / self.mu
        return turned(
            excess, self.pole_for(unit(excess)), math.pi - 2 * exact.acos(1 / eccentricity)
        )
