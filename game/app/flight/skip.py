"""Plays a skip's ticks faster than real time. The run timer is charged for every one of them."""

import math

SKIP_SECONDS = 1.2  # the real time that the longest skip takes
_EASE_OUT = 2.5  # The ticks left fall as this power of the time left, so that it arrives gently.


class SkipPace:
    def __init__(self) -> None:
        self._seconds_left = SKIP_SECONDS

    def ticks_due(self, dt: float, ticks_left: float) -> int:
        """Call it every frame, with no ticks left when there is no skip."""
        if not ticks_left:
            self._seconds_left = SKIP_SECONDS
            return 0
        before, self._seconds_left = self._seconds_left, max(self._seconds_left - dt, 0.0)
        kept = (self._seconds_left / before) ** _EASE_OUT if before else 0.0
        return math.ceil(ticks_left * (1 - kept))
