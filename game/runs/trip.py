"""A replay's route, and where its time and fuel went."""

import bisect
import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.level import Level
from game.orbit.vectors import Array, Vector, norm
from game.runs.replay import Replay
from game.sim import World
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND, Centre
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of, step

_TURN = 0.08  # radians round the primary, from one point of a route to the next
_MOST_POINTS = 3000
_BURN_GAP = TICKS_PER_SECOND // 2  # Presses that are closer than this are one burn.


class Waypoint(NamedTuple):
    """`position` is relative to `primary`. `burnt` counts the ticks under thrust so far."""

    time: float
    primary: Centre | None
    position: Vector
    tick: int
    burnt: int
    spent: float


class FlownBurn(NamedTuple):
    """From one waypoint of a trip to another."""

    first: int
    last: int
    delta_v: float


class Section(NamedTuple):
    """The part of a trip toward one objective, counted from 1, and around one body."""

    objective: int
    around: str


class Cost(NamedTuple):
    """Ticks on the run timer, with the engine on and off, and delta-v."""

    burning: int = 0
    coasting: int = 0
    delta_v: float = 0.0

    @property
    def ticks(self) -> int:
        return self.burning + self.coasting

    def plus(self, other: "Cost", sign: int = 1) -> "Cost":
        return Cost(
            self.burning + sign * other.burning,
            self.coasting + sign * other.coasting,
            self.delta_v + sign * other.delta_v,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Trip:
    """`world` stands at the end of it."""

    world: World
    waypoints: list[Waypoint]
    burns: list[FlownBurn]
    costs: dict[Section, Cost]

    def route(self, centre: Centre | None) -> Array:
        """The position of each waypoint, relative to `centre`."""
        legs = []
        for primary, group in itertools.groupby(self.waypoints, lambda point: point.primary):
            times, places = zip(*((point.time, point.position) for point in group), strict=True)
            legs.append(self.world.rails.track(primary, np.array(times), centre)[:, :3] + places)
        return np.concatenate(legs)


def trip_of(replay: Replay, level: Level) -> Trip:
    """Fly the replay, which must be one that verifies."""
    world = level.world()
    mission = mission_of(world)
    path, shortest = world.path(mission.ship), replay.result.time / _MOST_POINTS
    points = [Waypoint(world.time, *_place(path, world.time), 0, 0, 0.0)]
    for command, ticks in replay.held:
        end = world.ticks + ticks
        while world.ticks < end and mission.outcome == "flying":
            points += _fly_on(world, command, end, points[-1], shortest)
    return Trip(world, points, _burns(points), _costs(world, points))


def gains(trip: Trip, other: Trip) -> dict[Section, Cost]:
    """What `trip` saved on `other` in each section. A loss is negative."""
    signed = [(*item, -1) for item in trip.costs.items()]
    signed += [(*item, 1) for item in other.costs.items()]
    # Where only one of them meets two objectives at once, their splits cannot be compared.
    alike = {s.objective for s in trip.costs} == {s.objective for s in other.costs}
    saved: dict[Section, Cost] = {}
    for section, cost, sign in sorted(signed, key=lambda item: item[0].objective):
        section = section if alike else section._replace(objective=1)
        saved[section] = saved.get(section, Cost()).plus(cost, sign)
    return saved


def _place(path: Trajectory, time: float) -> tuple[Centre | None, Vector]:
    primary, state = path.state(time)
    return primary, state.position


def _stride(path: Trajectory, time: float, shortest: float) -> float:
    """The mission time to the next waypoint."""
    position, velocity = path.state(time)[1]
    speed = norm(velocity)
    return max(_TURN * norm(position) / speed, shortest, math.ulp(time)) if speed else math.inf


def _fly_on(
    world: World, command: Command, end: int, last: Waypoint, shortest: float
) -> list[Waypoint]:
    """Step by about one stride. One tick of a warped coast may hold many waypoints."""
    path = world.path(mission_of(world).ship)
    stride = _stride(path, last.time, shortest)
    tick = max(command.warp, 1) * world.settings.time_scale / TICKS_PER_SECOND
    coast = path.fork(last.time) if stride < tick and not command.throttled else None
    step(world, command, max(int(min(stride / tick, end - world.ticks)), 1))
    between, time = [], last.time + stride
    while coast and time < world.time:
        coast.fly_to(time)
        between.append(Waypoint(time, *_place(coast, time), last.tick, last.burnt, last.spent))
        time += _stride(coast, time, shortest)
    path = world.path(mission_of(world).ship)  # A tour moves its ship to a new one.
    spent = path.spent(world.time)
    burnt = last.burnt + (world.ticks - last.tick) * (spent > last.spent)
    return [*between, Waypoint(world.time, *_place(path, world.time), world.ticks, burnt, spent)]


def _burns(points: list[Waypoint]) -> list[FlownBurn]:
    burns: list[FlownBurn] = []
    for last in range(1, len(points)):
        if points[last].spent > points[first := last - 1].spent:
            if burns and points[first].tick - points[burns[-1].last].tick < _BURN_GAP:
                first = burns.pop().first
            burns.append(FlownBurn(first, last, points[last].spent - points[first].spent))
    return burns


def _costs(world: World, points: list[Waypoint]) -> dict[Section, Cost]:
    """Cut at each split, and wherever the ship passes to another primary."""
    mission = mission_of(world)
    stepped = [points[0], *(b for a, b in itertools.pairwise(points) if b.tick > a.tick)]
    times, ticks, burnt, spent = np.array([(p.time, p.tick, p.burnt, p.spent) for p in stepped]).T
    crossings = [event.time for event in mission.events if event.type in ("enter", "leave")]
    crossed = np.interp(crossings, times, ticks).round().astype(int).tolist()
    costs: dict[Section, Cost] = {}
    for cut in itertools.pairwise(sorted({0, *mission.splits, *crossed, world.ticks})):
        middle = points[bisect.bisect(points, sum(cut) / 2, key=lambda point: point.tick) - 1]
        number = min(bisect.bisect(mission.splits, cut[0]) + 1, max(len(mission.objectives), 1))
        section = Section(number, world.rails.name(middle.primary))
        burning = int(np.ptp(np.interp(cut, ticks, burnt).round()))
        cost = Cost(burning, cut[1] - cut[0] - burning, float(np.ptp(np.interp(cut, ticks, spent))))
        costs[section] = costs.get(section, Cost()).plus(cost)
    return costs
