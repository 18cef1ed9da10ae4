"""Powered descent by Apollo's guidance law: an acceleration that is linear in time.

It brings the ship to a gate just above the ground, from which it sinks straight down.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.orbit import exact
from game.orbit.vectors import ZERO, State, Vector, add, blend, dot, norm, scaled, sub
from game.planning.descent.surface import Engine, Push, Surface, level, within_thrust
from game.planning.numerics import Row, nelder_mead

_PLANNED_THRUST = 0.93  # of the engine's: the rest is for corrections
_SINK = 0.55  # of the landing speed
_DROP = 0.85  # of it too: what a drop with the engine off may reach
_GATE_STEPS = 6  # the time from the gate to the ground, in the shortest steps
_STEP_SHARE = 1 / 9  # of the time to go
_SAMPLES = 8  # along a profile; even, for Simpson's rule
_STANDING = 1e-11  # of the radius: the greatest height of a ship on the ground
_PENALTY = 30.0  # on the cost, for each share by which a limit is passed


class Profile(NamedTuple):
    """The local acceleration over the ground is `start` + `jerk` t."""

    start: Vector
    jerk: Vector

    @classmethod
    def between(cls, velocity: Vector, way: Vector, final: Vector, time: float) -> "Profile":
        """a = 6 d / T² − (4 v + 2 w) / T, which covers d in T and takes v to w."""
        start = blend(way, 6 / (time * time), blend(velocity, 4.0, final, 2.0), -1 / time)
        jerk = blend(add(velocity, final), 6 / (time * time), way, -12 / (time * time * time))
        return cls(start, jerk)

    def at(self, time: float) -> Vector:
        return blend(self.start, 1.0, self.jerk, time)

    def climb(self, rate: float, time: float) -> float:
        return time * (rate + time * (self.start[1] / 2 + time * self.jerk[1] / 6))

    def deepest(self, rate: float, time: float) -> float:
        """The least `climb` until a time."""
        a, b = self.jerk[1] / 2, self.start[1]
        root = math.sqrt(max(b * b - 4 * a * rate, 0.0))
        turn = -2 * rate / (b + root) if b + root else 0.0  # where the fall becomes a climb
        return min(self.climb(rate, min(max(turn, 0.0), time)), self.climb(rate, time), 0.0)


@dataclass(frozen=True, slots=True)
class Landing:
    """What a descent is to do. With no `longitude`, it lands wherever it stops."""

    surface: Surface
    engine: Engine
    longitude: float | None = None

    @property
    def sink(self) -> float:
        """The speed of touchdown."""
        return min(_SINK * (self.surface.hull.landing_speed or 0.0), self.surface.orbital_speed / 4)

    @property
    def least_ticks(self) -> int:
        """A step so short that the pulses of the engine hardly change the sink."""
        return self.engine.ticks(
            0.5 * self.sink / max(self.surface.gravity, self.engine.acceleration / 4)
        )

    @property
    def gate(self) -> float:
        return self.sink * _GATE_STEPS * self.least_ticks * self.engine.tick

    @property
    def spare_thrust(self) -> float:
        """Sideways, in a hover."""
        thrust, weight = 0.98 * _PLANNED_THRUST * self.engine.acceleration, self.surface.gravity
        return math.sqrt(max(thrust * thrust - weight * weight, 0.0))

    def profile(self, time: float, state: State, to_go: float) -> Profile:
        surface, velocity = self.surface, self.surface.over_ground(state)
        height = surface.height(state.position)
        if self.longitude is None:
            # The braking eases off to what the engine can spare once it bears the ship's weight.
            speed = norm(level(velocity))
            eased = min(self.spare_thrust * to_go / speed, 1.0) if speed else 1.0
            way = scaled(level(velocity), to_go * (2 + eased) / 6)
        else:  # The way is longer above the ground than on it.
            way = surface.toward(self.longitude, time, state.position)
            way = scaled(way, 1 + height / surface.radius / 2)
        way = way[0], self.gate - height, way[2]
        return Profile.between(velocity, way, (0.0, -self.sink, 0.0), to_go)

    def cost(self, time: float, state: State, to_go: float) -> tuple[float, float]:
        """The delta-v, and the share by which the profile asks too much thrust or goes too low."""
        surface, profile = self.surface, self.profile(time, state, to_go)
        height, velocity = surface.height(state.position), surface.over_ground(state)
        turning, total, peak = surface.turning(state.position), 0.0, 0.0
        for sample in range(_SAMPLES + 1):
            t = to_go * sample / _SAMPLES
            then = blend(velocity, 1.0, profile.at(t / 2), t)
            above = max(height + profile.climb(velocity[1], t), 0.0)
            thrust = norm(sub(profile.at(t), surface.free_fall(above, then, turning)))
            total += thrust * (1 if sample in (0, _SAMPLES) else 4 if sample % 2 else 2)
            peak = max(peak, thrust)
        clearance = height + profile.deepest(velocity[1], to_go) - min(self.gate, height / 2) / 2
        excess = max(peak / (_PLANNED_THRUST * self.engine.acceleration) - 1, 0.0)
        if clearance < 0:
            excess += 0.1 - clearance / (abs(height) + self.gate)
        return total * to_go / (3 * _SAMPLES), excess


@dataclass(frozen=True, slots=True)
class PoweredDescent:
    """A Steering from `ignition`, which reaches the gate at `arrival`."""

    landing: Landing
    ignition: float
    arrival: float
    delta_v: float

    def __call__(self, time: float, state: State) -> Push | None:
        landing, engine, surface = self.landing, self.landing.engine, self.landing.surface
        to_go, velocity = self.arrival - time, surface.over_ground(state)
        ticks = max(engine.ticks(_STEP_SHARE * to_go), landing.least_ticks)
        step, height = ticks * engine.tick, surface.height(state.position)
        if height < _STANDING * surface.radius and time > (self.ignition + self.arrival) / 2:
            return None
        safe = _DROP / _SINK * landing.sink
        if to_go > 1.5 * step:
            wanted = landing.profile(time, state, to_go).at(step / 2)
        elif dot(velocity, velocity) + 2 * surface.gravity * height < safe * safe:
            return Push(ZERO, ticks)  # It drops the rest, so that no pulse lifts it off again.
        else:  # A hair faster at each step keeps the thrust below the weight as it touches.
            sink = max(landing.sink, min(-1.01 * velocity[1], safe))
            wanted = scaled(sub((0.0, -sink, 0.0), velocity), 1 / step)
        middle = blend(velocity, 1.0, wanted, step / 2)
        turning = surface.turning(state.position)
        fall = surface.free_fall(height + middle[1] * step / 2, middle, turning)
        return Push(within_thrust(sub(wanted, fall), engine.acceleration), ticks)


def plan_descent(
    landing: Landing, coast: Callable[[float], State], now: float, lowest: float
) -> PoweredDescent | None:
    """The cheapest descent from a coast that is at its `lowest` at that time, or None."""
    engine, span = landing.engine, lowest - now
    shortest = _GATE_STEPS * landing.least_ticks * engine.tick
    braking = max(norm(landing.surface.over_ground(coast(lowest))) / engine.acceleration, shortest)

    def times(logs: Row) -> tuple[float, float]:
        lead, to_go = (braking * exact.exp(min(one, 30.0)) for one in logs)
        return lowest - min(lead, span), max(to_go, shortest)

    def price(logs: Row) -> float:
        ignition, to_go = times(logs)
        delta_v, excess = landing.cost(ignition, coast(ignition), to_go)
        return (delta_v + landing.sink) * (1 + _PENALTY * excess)

    # Both times are searched as logarithms of their ratio to the least time of braking.
    leads = [-1.5, -0.7, -0.3, 0.2, 0.8, 1.6, 2.6, 4.0, 6.0]
    grid = [[lead, max(lead, -0.5) + more] for lead in leads for more in (-1, 0.1, 0.6, 1.2, 2.2)]
    ignition, to_go = times(nelder_mead(price, min(grid, key=price), [0.2, 0.2], 60))
    delta_v, excess = landing.cost(ignition, coast(ignition), to_go)
    if excess > 1 / _PLANNED_THRUST - 1:
        return None
    return PoweredDescent(landing, ignition, ignition + to_go, delta_v)


def approach_height(surface: Surface, acceleration: float) -> float:
    """A periapsis to descend from: low enough to be lost cheaply while braking."""
    return min(0.008 * surface.radius, 0.025 * surface.mu / surface.radius / acceleration)
