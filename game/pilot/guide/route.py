"""Advice from a level's own route, for flights that no rule of thumb would find."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import pairwise

from game.level import Burn
from game.orbit.vectors import ZERO, norm
from game.pilot.guide.aims import Advice, CountedAim, Need
from game.planning.axes import on_orbit_axes
from game.sim.readout import Readout

TOLERANCE = 0.01  # of a burn, where the level does not say
GRACE = 4.0  # seconds at 1x by which a burn may start late before the route is given up
_CLOSE = 1.5  # seconds at 1x between two burns: a hand needs more to end one and begin the next


class Route:
    """Cues each axis of each burn in turn, and counts what has been flown of it.

    It `is_close` if any burn follows another too soon for that.
    """

    def __init__(self, burns: Iterable[Burn], acceleration: float, time_scale: float) -> None:
        self._acceleration, self._grace = acceleration, GRACE * time_scale
        self._parts: deque[tuple[float, Need]] = deque()
        self.burns = tuple(burns)
        self.is_close = any(
            (later.at - burn.at - _CLOSE * time_scale) * acceleration
            < norm((burn.prograde, burn.radial, burn.normal))
            for burn, later in pairwise(self.burns)
        )
        for burn in self.burns:
            parts, start = (burn.prograde, burn.radial, burn.normal), burn.at
            tolerance = burn.give or TOLERANCE * norm(parts)
            for axis, delta_v in enumerate(parts):
                if abs(delta_v) > tolerance:
                    self._parts.append((start, Need(axis, delta_v, tolerance)))
                    start += abs(delta_v) / acceleration
        self._spent: float | None = None
        self._touched = -math.inf  # when the engine last ran

    def __call__(self, readout: Readout) -> Advice | None:
        spent = readout.delta_v_spent
        burnt, self._spent = spent - (spent if self._spent is None else self._spent), spent
        if self._parts and burnt:
            start, need = self._parts[0]
            # While the engine follows the advice, this is not asked until it stops.
            share = math.copysign(1, need.delta_v)
            if readout.thrust != ZERO:
                share = on_orbit_axes(readout.thrust, readout.state)[need.axis]
                share /= norm(readout.thrust)
            self._parts[0] = start, need._replace(delta_v=need.delta_v - share * burnt)
            self._touched = readout.time
        while self._parts and abs(self._parts[0][1].delta_v) <= self._parts[0][1].tolerance:
            self._parts.popleft()
        if self._parts and readout.time > max(self._parts[0][0], self._touched) + self._grace:
            self._parts.clear()
        if not self._parts:
            return None
        start, need = self._parts[0]
        middle = start + abs(need.delta_v) / self._acceleration / 2
        return Advice(CountedAim(need, spent), middle, need)
