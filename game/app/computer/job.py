"""Runs a search a little in each frame, so that the window never waits for it."""

import time

from game.pilot.computer.aiming import Search
from game.pilot.computer.nodes import ManoeuvreNode

_SLICE = 0.012  # s


class Job:
    def __init__(self, search: Search) -> None:
        self._search = search
        self.progress = 0.0
        self.found: ManoeuvreNode | None = None

    def run(self) -> bool:
        """Work for one frame's share, and say whether it has ended."""
        until = time.perf_counter() + _SLICE
        try:
            while time.perf_counter() < until:
                self.progress = max(self.progress, next(self._search))
        except StopIteration as end:
            self.found = end.value
            return True
        return False
