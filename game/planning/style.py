"""How a search trades delta-v against time and safety."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SearchStyle:
    """How to fly.

    `slack` is the share of each tolerance that is used to save fuel. `patience` stretches the
    waits and detours that are considered. `haste` is the delta-v that a unit of mission time is
    worth. `share` is the part of the time left that any objective but the last may take. A
    `hurried` search is content with its first win. `by` is a deadline of the search's own.
    """

    slack: float = 0.9
    patience: float = 1.0
    haste: float = 0.0
    share: float = 1.0
    hurried: bool = False
    by: float = math.inf

    def price(self, delta_v: float, duration: float, natural: float) -> float:
        """Delta-v, marked up for taking long beside the `natural` time of such a trip."""
        delay = 0.002 * math.sqrt(max(duration, 0.0) / natural) / self.patience
        return delta_v * (1 + delay) + self.haste * duration
