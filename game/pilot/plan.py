"""Flies a list of burns through the same commands as a player's."""

import math
from collections.abc import Iterable

from game.level import Burn
from game.orbit.vectors import norm, scaled
from game.sim import World
from game.sim.command import FULL, Command, Held
from game.sim.stepping import mission_of, step


class Autopilot:
    """Flies a world, and keeps the commands that it gave. It never passes `until`."""

    def __init__(self, world: World, warp: int = 1, until: float = math.inf) -> None:
        self.world = world
        self.mission = mission_of(world)
        self.warp = min(warp, self.mission.max_warp)
        self.commands: list[Held] = []
        self._last_tick = world.tick_at(until) if until < math.inf else math.inf

    def coast_to(self, time: float) -> None:
        """To the first base tick at or after `time`; the last tick is shortened to land on it."""
        left = int(min(self.world.tick_at(time), self._last_tick)) - self.world.base_ticks
        self._hold_for(Command(), left, self.warp)

    def follow(self, burn: Burn) -> None:
        """Make a burn of a plan now."""
        self.burn(burn.prograde, burn.radial, burn.normal)
        self.burn(burn.east, burn.up, burn.north, surface=True)

    def burn(
        self, prograde: float, radial: float = 0.0, normal: float = 0.0, surface: bool = False
    ) -> None:
        """At full thrust, with the last base tick throttled to spend just this delta-v.

        With `surface`, the parts are east, up and north.
        """
        delta_v = norm((prograde, radial, normal))
        per_tick = self.mission.acceleration * self.world.time_of(1)
        if delta_v == 0 or per_tick == 0:
            return
        direction = scaled((prograde, radial, normal), 1 / delta_v)
        fuel = self.world.path(self.mission.ship).fuel(self.world.time)
        # Rounding up means that a plan for all the fuel leaves none.
        throttle = math.ceil(min(delta_v, fuel + 2 * per_tick) / per_tick * FULL - 1e-3)
        whole, rest = divmod(throttle, FULL)
        for level, ticks in ((FULL, whole), (rest, 1 if rest else 0)):
            x, y, z = (int(math.copysign(math.ceil(abs(part) * level), part)) for part in direction)
            ticks = int(min(ticks, self._last_tick - self.world.base_ticks))
            warp = min(self.warp, self.mission.burn_warp)
            self._hold_for(Command(x, y, z, surface=surface), ticks, warp)

    def _hold_for(self, command: Command, base_ticks: int, warp: int) -> None:
        whole, rest = divmod(base_ticks, warp)
        self._hold(command._replace(warp=warp), whole)
        self._hold(command._replace(warp=rest), 1 if rest else 0)

    def _hold(self, command: Command, ticks: int) -> None:
        if ticks <= 0 or self.mission.outcome != "flying":
            return
        before = self.world.ticks
        step(self.world, command, ticks)
        # One more than the timer counted, for a mission that ends as a tick begins.
        self.commands.append((command, min(ticks, self.world.ticks - before + 1)))


def fly_plan(
    world: World, burns: Iterable[Burn], until: float | None = None, warp: int = 1
) -> list[Held]:
    """Fly until the mission ends or `until`: by default, one base tick after the last burn."""
    pilot = Autopilot(world, warp, math.inf if until is None else until)
    for burn in sorted(burns, key=lambda burn: burn.at):
        pilot.coast_to(burn.at)
        pilot.follow(burn)
    pilot.coast_to(world.time_of(world.base_ticks + 1) if until is None else until)
    return pilot.commands
