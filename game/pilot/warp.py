"""The warp that the player chose, and the warp that is flown on the way to it."""

import math

LADDER = tuple(step * 10**power for power in range(12) for step in (1, 2, 5))
GROWTH = 1.25  # a tick, when it eases back after a burn
BRAKING_TICKS = 14  # Nearing an event, a tick covers this fraction of the way that is left.


class WarpControl:
    def __init__(self, chosen: int, highest: int) -> None:
        self.steps = (*(step for step in LADDER if step < highest), highest)
        self.chosen = min(chosen, highest)
        self._rush_until: float | None = None
        self._flown = self.chosen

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
        eased = math.ceil(self._flown * GROWTH)
        braked = max((event - now) / base_tick / BRAKING_TICKS, 1)
        self._flown = 1 if burning else int(min(wanted, eased, braked))
        return self._flown
