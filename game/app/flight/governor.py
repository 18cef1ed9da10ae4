"""In free flight, and only there, warp gives way to a machine that cannot keep up."""

from time import perf_counter

from game.app.flight.add_on import AddOn
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND

_SLOW_TICKS_ALLOWED = 12


class Governor(AddOn):
    def start(self) -> None:
        self._slow_ticks = 0
        self._began = 0.0

    def steer(self, command: Command) -> Command:
        self._began = perf_counter()
        return command

    def ticked(self, command: Command) -> None:
        overrun = (perf_counter() - self._began) * TICKS_PER_SECOND
        readout = self.flight.cockpit.readout
        if (
            readout.objectives
            or readout.warp == 1
            or self.flight.cockpit.warp.skipping
            or overrun < 1
        ):
            self._slow_ticks = 0
            return
        # One long tick may be a hiccup, so each counts for no more than half of the allowance.
        self._slow_ticks += min(int(overrun), _SLOW_TICKS_ALLOWED // 2)
        if self._slow_ticks > _SLOW_TICKS_ALLOWED:
            self._slow_ticks = 0
            self.flight.cockpit.warp_down()
            self.app.notify("Warp lowered, to keep the game smooth on this machine")
