"""A flight in the making: the real game, flown by the autopilot on a bottomless tank."""

import copy
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from game.level import Burn
from game.orbit.vectors import norm
from game.pilot.plan import Autopilot
from game.planning.descent.surface import Steering
from game.sim import Body, Kepler, World
from game.sim.command import Command
from game.sim.components import Fuel, Look
from game.sim.physics.trajectory import Budget, Trajectory
from game.sim.readout import Readout, read
from game.sim.stepping import mission_of, step

_FORK_WORK = 1500  # what a copy costs, in the units of a Budget
_READOUT_WORK = 600


class Firing(NamedTuple):
    """A command that was held from one base tick to another, and any law that asked for it."""

    command: Command
    tick: int
    end: int
    delta_v: float
    steering: Steering | None = None


class _WatchedBudget(Budget):
    """Calls `watcher` whenever it is spent from: to show progress, or to pause the search."""

    watcher: Callable[[], None] | None = None

    def spend(self, work: int) -> None:
        Budget.spend(self, work)
        if self.watcher:
            self.watcher()


class TrialFlight:
    """`need` is the tank that it has needed: the delta-v spent, less what pickups gave in time.

    `tank` is the real one, and `costs` holds the delta-v spent by each objective met.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.mission = mission_of(world)
        self.tank = self.path.capacity - self._found()
        self.path.capacity = math.inf
        self.burns: list[Burn] = []
        self.firings: list[Firing] = []
        self.need = max(self.spent - self._found(), 0.0)
        self.costs: list[float] = []

    @classmethod
    def copy_of(cls, world: World) -> "TrialFlight":
        """From where a world's flight stands, with a budget of its own."""
        memo = _constants(world) | {id(world.budget): _WatchedBudget(), id(world.derived): {}}
        return cls(copy.deepcopy(world, memo))

    def watch(self, watcher: Callable[[], None]) -> None:
        """Have a copy, and its forks, call `watcher` often while they work."""
        if isinstance(self.world.budget, _WatchedBudget):
            self.world.budget.watcher = watcher

    @property
    def path(self) -> Trajectory:
        return self.world.path(self.mission.ship)

    @property
    def now(self) -> float:
        return self.world.time

    @property
    def tick(self) -> float:
        return self.world.time_of(1)

    @property
    def spent(self) -> float:
        return self.path.spent(self.now)

    @property
    def flying(self) -> bool:
        return self.mission.outcome == "flying"

    def fork(self) -> "TrialFlight":
        """An independent copy, which shares the budget and all that never changes."""
        world = self.world
        world.budget.spend(_FORK_WORK + len(world.rails.centres) * 10)
        shared = (world.budget, *self.burns, *self.firings)
        return copy.deepcopy(self, _constants(world) | {id(thing): thing for thing in shared})

    def readout(self) -> Readout:
        """The instruments, with the real tank on the fuel gauge."""
        self.world.budget.spend(_READOUT_WORK)
        return replace(read(self.world), delta_v_left=self.tank + self._found() - self.spent)

    def coast_to(self, time: float) -> None:
        self._pilot().coast_to(time)
        self._account()

    def burn(self, burn: Burn, steering: Steering | None = None) -> None:
        """Fly a burn at its time, or now if that has passed."""
        self.coast_to(burn.at)
        if self.flying:
            self.burns.append(replace(burn, at=self.now, give=None))
            found, pilot, tick = self._found(), self._pilot(), self.world.base_ticks
            pilot.follow(burn)
            for command, ticks in pilot.commands:
                self._log(command, tick, tick := tick + ticks * command.warp, steering)
            self._account(found)

    def fire(self, firing: Firing) -> None:
        """Fly it again, at its own tick."""
        self.coast_to(self.world.time_of(firing.tick))
        self.hold(firing.command, firing.end - firing.tick, firing.steering)

    def hold(self, command: Command, ticks: int, steering: Steering | None = None) -> None:
        """Hold a throttle at 1x. This adds to `firings`, but not to `burns`."""
        if self.flying:
            found, tick = self._found(), self.world.base_ticks
            step(self.world, command, ticks)
            self._log(command, tick, tick + ticks, steering)
            self._account(found)

    def cut_engine(self) -> None:
        """Coast for one tick, in which an orbit is judged."""
        self.coast_to(self.world.time_of(self.world.base_ticks + 1))

    def coasted_to_goal(self, until: float) -> "TrialFlight | None":
        """The flight at its next objective, if coasting meets that by `until`."""
        probe = self.fork()
        probe.coast_to(until)
        if probe.mission.progress == self.mission.progress:
            return None
        if probe.mission.outcome == "won":
            return probe
        met = [event.time for event in probe.mission.events if event.type == "objective"]
        flight = self.fork()
        flight.cut_engine()
        flight.coast_to(met[self.mission.progress])
        return flight

    def _pilot(self) -> Autopilot:
        return Autopilot(self.world, self.mission.max_warp)

    def _found(self) -> float:
        found = 0.0
        for pickup in self.mission.collected:
            found += self.world.get(pickup, Fuel).delta_v
        return found

    def _log(self, command: Command, tick: int, end: int, steering: Steering | None) -> None:
        delta_v = norm(command.thrust(self.mission.acceleration)) * (end - tick) * self.tick
        self.firings.append(Firing(command._replace(warp=1), tick, end, delta_v, steering))

    def _account(self, found: float = math.inf) -> None:
        """`found` is the fuel that had been picked up before the last burn."""
        self.need = max(self.need, self.spent - found)
        while len(self.costs) < self.mission.progress:
            self.costs.append(self.spent)


def _constants(world: World) -> dict[int, Any]:
    """A memo for `deepcopy`, of what no flight changes."""
    shared: list[object] = [world.rails, mission_of(world).objectives]
    for kind in (Body, Kepler, Look):
        shared += [component for _, component in world.each(kind)]
    return {id(thing): thing for thing in shared}
