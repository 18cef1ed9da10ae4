"""What a burn is for. An aim says, from any state, how much is left to burn and on which axis."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.vectors import State, Vector, cross, dot, norm, scaled
from game.planning.axes import NORMAL, PROGRADE, RADIAL, along_axis
from game.sim.components import Centre
from game.sim.mission.targets import Band


class ShipState(NamedTuple):
    """All that an aim looks at: the ship relative to its primary, and the delta-v spent."""

    time: float
    state: State
    mu: float
    spent: float = 0.0
    drift: float = 0.0  # by which the real path's periapsis lies above the conic's

    def on_conic(self, band: Band | None) -> Band | None:
        """Where the conic's periapsis must be, for the real one to be in a band."""
        if band is None or abs(self.drift) < (band.high - band.low) / 4:
            return band
        drift = min(self.drift, 0.75 * band.low)
        return Band(band.low - drift, band.high - drift)


class Need(NamedTuple):
    """The burn left: signed delta-v on one axis, which may be missed by `tolerance` either way."""

    axis: int
    delta_v: float
    tolerance: float

    @property
    def vector(self) -> Vector:
        """(prograde, radial, normal)."""
        return along_axis(self.axis, self.delta_v)


class BurnAim(ABC):
    @abstractmethod
    def need(self, now: ShipState) -> Need | None:
        """None if no burn from here can meet it."""


@dataclass(frozen=True)
class ApsisAim(BurnAim):
    """Change speed until the apsides are in their bands. Both grow with the speed."""

    periapsis: Band | None
    apoapsis: Band | None

    def need(self, now: ShipState) -> Need | None:
        position, velocity = now.state
        r, speed = norm(position), norm(velocity)
        highest = norm(cross(position, velocity)) / speed if speed else r  # of any periapsis

        def speed_for(apsis: float) -> float:
            ratio = highest / apsis
            drop = abs(1 / r - 1 / apsis)
            return math.sqrt(2 * now.mu * drop / max(abs(1 - ratio * ratio), 1e-30))

        slow, fast = 0.0, math.inf
        if band := now.on_conic(self.periapsis):
            if band.low >= highest * (1 - 1e-12):
                return None
            slow = speed_for(band.low) if band.low > 0 else slow
            fast = speed_for(band.high) if band.high < highest * (1 - 1e-12) else fast
        if band := self.apoapsis:
            if band.high <= r:
                return None
            slow = max(slow, speed_for(band.low)) if band.low > r else slow
            fast = min(fast, speed_for(band.high))
        # Where one side is open, the circle is the natural middle.
        circular = math.sqrt(now.mu / r)
        if fast == math.inf:
            fast = max(2 * circular - slow, 1.01 * slow)
        elif slow == 0:
            slow = min(2 * circular - fast, 0.99 * fast)
        return Need(PROGRADE, (slow + fast) / 2 - speed, (fast - slow) / 2)


@dataclass(frozen=True)
class EnergyAim(BurnAim):
    """Change speed until 1 / a, which sets the period and is 0 at escape, is in a band."""

    inverse_axis: Band

    def need(self, now: ShipState) -> Need | None:
        r = norm(now.state.position)
        if 2 / r <= self.inverse_axis.high:
            return None
        fast, slow = (math.sqrt(now.mu * (2 / r - edge)) for edge in self.inverse_axis)
        return Need(PROGRADE, (slow + fast) / 2 - norm(now.state.velocity), (fast - slow) / 2)


@dataclass(frozen=True)
class SwingAim(BurnAim):
    """Change the flight-path angle, at the same speed, until the periapsis is in a band."""

    periapsis: Band

    def need(self, now: ShipState) -> Need | None:
        position, velocity = now.state
        r, speed = norm(position), norm(velocity)
        if self.periapsis.low >= r or speed == 0:
            return None

        def climb(momentum: float) -> float:
            """The angle between the velocity and the horizon, at that angular momentum."""
            return exact.acos(min(momentum / (r * speed), 1.0))

        steep, flat = (
            climb(apsis * math.sqrt(speed * speed + 2 * now.mu * (1 / apsis - 1 / r)))
            for apsis in (max(self.periapsis.low, 1e-9 * r), min(self.periapsis.high, r))
        )
        turn = climb(norm(cross(position, velocity))) - (steep + flat) / 2
        outward = 1 if dot(position, velocity) < 0 else -1
        return Need(RADIAL, outward * turn * speed, (steep - flat) / 2 * speed)


@dataclass(frozen=True)
class TiltAim(BurnAim):
    """Turn the plane about the line to the ship, until it has an inclination."""

    inclination: float
    tolerance: float

    def need(self, now: ShipState) -> Need | None:
        position, velocity = now.state
        pole = orbit_normal(position, velocity)
        ahead = scaled(cross(pole, position), 1 / norm(position))
        # After a turn by x, the pole's height is reach * cos(x - level).
        reach = math.sqrt(pole[2] * pole[2] + ahead[2] * ahead[2])
        if reach == 0:
            return None
        level = exact.atan2(-ahead[2], pole[2])
        spread = exact.acos(max(min(exact.cos(self.inclination) / reach, 1.0), -1.0))
        turn = min((math.remainder(level + side * spread, math.tau) for side in (1, -1)), key=abs)
        miss = abs(exact.acos(reach * exact.cos(turn - level)) - self.inclination)
        across = dot(velocity, ahead)
        room = self.tolerance * self.tolerance - miss * miss
        return Need(NORMAL, turn * across, math.copysign(math.sqrt(abs(room)), room) * across)


@dataclass(frozen=True)
class CountedAim(BurnAim):
    """A set delta-v on one axis, counted from a reading of the fuel gauge."""

    burn: Need
    spent: float

    def need(self, now: ShipState) -> Need | None:
        done = math.copysign(now.spent - self.spent, self.burn.delta_v)
        return self.burn._replace(delta_v=self.burn.delta_v - done)


@dataclass(frozen=True)
class Advice:
    """The next burn: its aim, the time of its middle, and what it will need then."""

    aim: BurnAim
    time: float
    need: Need
    expires: float = math.inf  # if it has not begun by then, think again
    target: Centre | None = None  # of a transfer
    phase_angle: float | None = None  # by which the target must lead the ship
    trim: bool = False  # a small correction on the way
