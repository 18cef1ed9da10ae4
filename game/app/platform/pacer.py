"""Turns real time into whole ticks, so that the frame rate never reaches the simulation."""

from game.sim.components import TICKS_PER_SECOND

# After a longer stall the game carries on from where it was; catching up would fly blind.
_LONGEST_CATCH_UP = 0.1  # s


class Pacer:
    def __init__(self) -> None:
        # How far real time is into the next tick, from 0 to 1.
        self.fraction = 0.0

    def ticks_due(self, dt: float) -> int:
        due, self.fraction = divmod(
            self.fraction + min(dt, _LONGEST_CATCH_UP) * TICKS_PER_SECOND, 1.0
        )
        return int(due)
