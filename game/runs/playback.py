"""Flies a replay's commands again, to any tick."""

import bisect
import itertools
import time
from typing import Any

from game.level import Level
from game.runs.recorder import checkpoint_of
from game.runs.replay import Checkpoint, Replay
from game.sim import Ship, World, load_world, save_world
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.physics.trajectory import Budget, OverBudget
from game.sim.readout import Readout, read
from game.sim.stepping import mission_of, step

# The work allowed to one replay, in a Budget's units, and in seconds of the processor's time.
WORK_LIMIT = 30_000_000
SECONDS_LIMIT = 60.0

_BATCH = 3600  # ticks
_UNFLYABLE = (OverBudget, ValueError, ArithmeticError)  # A checkpoint may put the ship anywhere.


class Allowance(Budget):
    """A budget that also watches the clock, for levels whose cost is not in the integrator."""

    def __init__(self, work: float, seconds: float) -> None:
        super().__init__(limit=work)
        self._seconds = seconds
        self._last = self._busy = self._next_look = 0.0

    def spend(self, work: int) -> None:
        if time.perf_counter() >= self._next_look:  # The thread's own clock is slow to read.
            now, self._next_look = time.thread_time(), time.perf_counter() + 0.01
            # A longer gap is a kernel being compiled, or the caller's own work.
            self._busy += min(now - self._last, 0.05)
            self._last = now
            if self._busy > self._seconds:
                self.limit = -1
        super().spend(work)

    def renew(self) -> None:
        self.used, self._busy = 0, 0.0


class Tape:
    """A replay's commands, found by the tick."""

    def __init__(self, replay: Replay) -> None:
        self._held = replay.held
        self._ends = list(itertools.accumulate(ticks for _, ticks in self._held))
        self.length = self._ends[-1] if self._ends else 0

    def command_at(self, tick: int) -> Command:
        """The one that takes the timer from `tick` to the next."""
        at = bisect.bisect_right(self._ends, tick)
        return self._held[at][0] if at < len(self._held) else Command()

    def play(self, world: World, until: int) -> None:
        """Step to a tick on the timer, or to the end of the mission or of the commands."""
        mission, until = mission_of(world), min(until, self.length)
        while world.ticks < until and mission.outcome == "flying":
            at = bisect.bisect_right(self._ends, world.ticks)
            step(world, self._held[at][0], min(min(self._ends[at], until) - world.ticks, _BATCH))
            world.budget.spend(0)


class Playback:
    """A replay to watch. Where the flight departs from a checkpoint, the ship is put back on it.

    So a replay of other physics follows its old course. `departed` tells that this has happened,
    and `stalled` that the flight cannot be followed further.
    """

    def __init__(self, replay: Replay, level: Level | None = None) -> None:
        self.replay = replay
        self.level = level or replay.load_level()
        self.tape = Tape(replay)
        self.length = replay.result.ticks
        self.departed = False
        # By the checkpoints passed. They are kept only once it has been asked to go back.
        self._snapshots: dict[int, dict[str, Any]] | None = None
        self._rewind()

    def _rewind(self, before: int = 0) -> None:
        """To the start, or to the latest snapshot before a tick."""
        points, kept = self.replay.checkpoints, self._snapshots or {}
        self._passed = max((n for n in kept if points[n - 1].tick < before), default=0)
        self.world = load_world(kept[self._passed]) if self._passed else self.level.world()
        self.world.budget = self._allowance = Allowance(WORK_LIMIT / 10, SECONDS_LIMIT / 10)
        self.tick = self.world.ticks
        self.stalled = False
        self._placed_at = self.world.time  # Before this mission time, the path is unknown.
        self._readout: Readout | None = None

    @property
    def over(self) -> bool:
        return self.tick >= self.length

    @property
    def command(self) -> Command:
        """The one that led to this tick."""
        return Command() if self.over or not self.tick else self.tape.command_at(self.tick - 1)

    @property
    def readout(self) -> Readout:
        if self._readout is None:
            self._allowance.renew()
            try:
                self._readout = read(self.world)
            except _UNFLYABLE:
                self._stall()
                self._readout = read(self.world)
        return self._readout

    def time_at(self, behind: float) -> float:
        """The mission time a share of a tick ago, for drawing between ticks."""
        settings = self.world.settings
        tick = 0.0 if self.over else settings.warp * settings.time_scale / TICKS_PER_SECOND
        return max(self.world.time - behind * tick, self._placed_at)

    def seek(self, tick: int) -> None:
        """Go to a tick on the timer. Going back gives a new `world`."""
        tick = min(max(tick, 0), self.length)
        if tick < self.tick:
            self._snapshots = self._snapshots or {}
            self._rewind(before=tick)
        moved, self.tick = tick != self.tick, tick
        if self.stalled or not moved:
            return
        self._readout = None
        self._allowance.renew()
        try:
            self._fly_to(tick)
        except _UNFLYABLE:
            self._stall()

    def _stall(self) -> None:
        tick = self.tick
        self._rewind()
        self.tick, self.stalled = tick, True

    def _fly_to(self, tick: int) -> None:
        points = self.replay.checkpoints
        while self._passed < len(points) and points[self._passed].tick <= tick:
            point = points[self._passed]
            self._passed += 1
            last = self._passed == len(points)
            self.tape.play(self.world, point.tick + last)
            if checkpoint_of(self.world) != point:
                self._put_on(point, last)
            if not (self._snapshots is None or self.departed or self._passed in self._snapshots):
                self._snapshots[self._passed] = save_world(self.world)
        self.tape.play(self.world, tick)

    def _put_on(self, point: Checkpoint, last: bool) -> None:
        world, mission = self.world, mission_of(self.world)
        self.departed = True
        primaries = {world.rails.name(centre): centre for centre in world.rails.centres}
        if point.primary not in primaries:
            raise ValueError(f"the level has no {point.primary}")
        world.ticks, world.base_ticks = point.tick, point.base_tick
        self._placed_at = world.time
        ship = Ship(point.position, point.velocity, primaries[point.primary], point.fuel)
        world.set(mission.ship, ship)
        path = world.path(mission.ship)
        path.spent_before, path.capacity = point.spent, point.spent + point.fuel
        mission.met, mission.met_at = min(point.met, len(mission.objectives)), world.time
        mission.splits[:] = self.replay.result.splits[: mission.met]
        mission.outcome = self.replay.result.outcome if last else "flying"
        mission.reason, mission.gliding = "", False
