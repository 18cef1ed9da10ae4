"""The warp that the player chose, and the warp that is flown on the way to it."""

import math

LADDER = tuple(step * 10**power for power in range(12) for step in (1, 2, 5))
GROWTH = 1.25  # The most by which warp can rise from one tick to the next.
BRAKING_TICKS = 14  # Nearing an event, a tick covers this fraction of the way that is left.


def highest_next(previous: int | None, top: int, burning: bool, burn_warp: int = 1) -> int:
    """The rule that all controls keep: a tick's warp is any whole number from 1 up to this.

    `previous` is the warp that the last tick's Command asked for. It is None at a run's first
    tick, as the warp can be chosen before the timer starts. `burning` is throttle with fuel left.
    """
    ramp = top if previous is None else math.ceil(previous * GROWTH)
    return min(top, ramp, burn_warp if burning else top)


class WarpControl:
    def __init__(
        self, chosen: int, highest: int, started: bool = False, burn_warp: int = 1
    ) -> None:
        """`started` is for a flight that is taken up part of the way through, at `chosen`."""
        self.steps = (*(step for step in LADDER if step < highest), highest)
        self.chosen = min(chosen, highest)
        self._rush_until: float | None = None
        self._flown = self.chosen if started else None
        self._burn_warp = burn_warp

    @property
    def flat_out(self) -> bool:
        return self.chosen == self.steps[-1] or self._rush_until is not None

    def choose(self, warp: int) -> None:
        self.chosen, self._rush_until = min(max(warp, 1), self.steps[-1]), None

    def up(self) -> None:
        self.choose(next((step for step in self.steps if step > self.chosen), self.chosen))

    def down(self) -> None:
        self.choose(max((step for step in self.steps if step < self.chosen), default=1))

    def rush(self, until: float) -> None:
        """Full warp up to a mission time, and 1x from there."""
        if until < math.inf:
            self._rush_until = until

    def next_tick(self, burning: bool, now: float, event: float, base_tick: float) -> int:
        """The warp for one tick, given the time of the next thing worth slowing for."""
        wanted = self.chosen
        if self._rush_until is not None:
            event, wanted = min(event, self._rush_until), self.steps[-1]
            if now >= event and not burning:
                self.chosen = 1
            if burning or now >= event:
                self._rush_until = None
        allowed = highest_next(self._flown, self.steps[-1], burning, self._burn_warp)
        braked = max((event - now) / base_tick / BRAKING_TICKS, 1)
        self._flown = int(min(wanted, allowed, braked))
        return self._flown
