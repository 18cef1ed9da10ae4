"""The warp that the player chose, and the warp that is flown on the way to it."""

import math

LADDER = tuple(step * 10**power for power in range(12) for step in (1, 2, 5))
GROWTH = 1.25  # The most by which warp can rise from one tick to the next.
# Nearing an event, a tick covers one part in so many of the way that is left.
BRAKING_TICKS = 14
SKIP_BRAKING_TICKS = 3


def highest_next(previous: int | None, top: int, burning: bool, burn_warp: int = 1) -> int:
    """The rule that all controls keep: a tick's warp is any whole number from 1 up to this.

    `previous` is the warp that the last tick's Command asked for. It is None at a run's first
    tick, as the warp can be chosen before the timer starts. `burning` is throttle with fuel left.
    """
    ramp = top if previous is None else math.ceil(previous * GROWTH)
    return min(top, ramp, burn_warp if burning else top)


class WarpControl:
    """Times are mission times, and `base_tick` is the length of a tick at 1x."""

    def __init__(
        self, chosen: int, highest: int, started: bool = False, burn_warp: int = 1
    ) -> None:
        """`started` is for a flight that is taken up part of the way through, at `chosen`."""
        self.steps = (*(step for step in LADDER if step < highest), highest)
        self.top = highest
        self.chosen = min(chosen, highest)
        self._skip_until: float | None = None
        self._flown = self.chosen if started else None
        self._burn_warp = burn_warp

    @property
    def skipping(self) -> bool:
        return self._skip_until is not None

    def choose(self, warp: int) -> None:
        self.chosen, self._skip_until = min(max(warp, 1), self.top), None

    def up(self) -> None:
        self.choose(next((step for step in self.steps if step > self.chosen), self.chosen))

    def down(self) -> None:
        self.choose(max((step for step in self.steps if step < self.chosen), default=1))

    def skip(self, until: float) -> None:
        """Top warp up to a mission time, and 1x from there. A burn ends it."""
        if until < math.inf:
            self.chosen, self._skip_until = 1, until

    def next_tick(
        self, burning: bool, now: float, event: float, base_tick: float, hurried: float = 1
    ) -> int:
        """The warp for one tick, given the time of the next thing worth slowing for.

        `hurried` stands in for the chosen warp where it is higher.
        """
        if self._skip_until is not None and (burning or now >= self._skip_until):
            self._skip_until = None
        if self._skip_until is None:
            wanted = min(max(self.chosen, hurried), (event - now) / base_tick / BRAKING_TICKS)
        else:
            wanted = (self._skip_until - now) / base_tick / SKIP_BRAKING_TICKS
        allowed = highest_next(self._flown, self.top, burning, self._burn_warp)
        self._flown = int(min(max(wanted, 1), allowed))
        return self._flown

    def steady_ticks(self, now: float, base_tick: float) -> int:
        """For how many ticks from `now` the warp just given will hold. Only a skip can tell."""
        if self._skip_until is None or self._flown != self.top:
            return 1
        return max(int((self._skip_until - now) / base_tick / self.top) - SKIP_BRAKING_TICKS, 1)

    def ticks_to_skip(self, now: float, base_tick: float) -> float:
        """Roughly how many ticks the skip has still to run: its ramp, its coast and its braking."""
        if self._skip_until is None:
            return 0.0
        left = max((self._skip_until - now) / base_tick, 1.0)
        peak = min(self.top, left)
        ramp = math.log(max(peak / (self._flown or peak), 1)) / math.log(GROWTH)
        return ramp + left / self.top + SKIP_BRAKING_TICKS * math.log(peak)
