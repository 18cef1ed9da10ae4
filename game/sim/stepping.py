"""The one step through which the player, plans, the solver, ghosts and `verify` all fly."""

import math

from game.orbit.vectors import Array
from game.sim.command import Command
from game.sim.components import Fuel, Thrust
from game.sim.mission import Mission
from game.sim.referee import coast_is_of_use, judge
from game.sim.shift import Shift
from game.sim.systems import advance
from game.sim.trajectory import Trajectory
from game.sim.world import World

# Raised whenever a change would give any flight other bits.
PHYSICS_VERSION = 1


def mission_of(world: World) -> Mission:
    if world.mission is None:
        raise ValueError("this world has no mission")
    return world.mission


def step(world: World, command: Command, ticks: int = 1) -> None:
    """Hold a command for some ticks, or until the mission ends. Many at once give the same bits.

    A mission can end at the very start of a tick, as when the engine stops inside the band. That
    tick's command is used, but the timer does not count it.
    """
    mission = mission_of(world)
    last = world.ticks + ticks
    while world.ticks < last and mission.outcome == "flying":
        _fly(world, mission, command, last - world.ticks)


def _fly(world: World, mission: Mission, command: Command, ticks: int) -> None:
    """As many of the ticks as pass with the same engine and warp."""
    path, now, first = world.path(mission.ship), world.time, world.base_ticks
    _check_fuel(world, mission, path)
    if mission.outcome != "flying":
        return
    thrust = command.thrust(mission.acceleration)
    path.steer(now, thrust, command.heading is None)
    if engine := world.find(mission.ship, Thrust):
        engine.acceleration, engine.frame = thrust, "orbit" if path.in_orbit_frame else "world"

    warp = min(max(command.warp, 1), mission.max_warp)
    if path.burning(now):
        warp = 1
        if path.cutoff <= world.time_of(first + ticks):
            ticks = max(world.tick_at(path.cutoff) - first, 1)
    if (command.throttled or mission.gliding) and any(world.each(Fuel)):
        ticks = 1  # Fuel picked up on the way changes what the next tick does.
    if mission.shift:
        ticks = min(ticks, mission.shift.deadline - world.ticks)
    world.settings.warp = warp

    heard = len(mission.events)
    target = _follow(world, mission, path, first + ticks * warp)
    news = mission.events[heard:]
    for event in news:
        if event.type == "objective":
            mission.splits.append(world.ticks + _ticks(world.tick_at(event.time) - first, warp))
    advance(world, target, _ticks(target - first, warp), flown=mission.ship)
    for event in news:
        if event.type == "fuel":
            path.refuel(world.time, world.get(event.source, Fuel).delta_v)
            mission.gliding = False
    if mission.shift:
        _settle(world, mission, mission.shift, path)
    _check_fuel(world, mission, path)


def _follow(world: World, mission: Mission, path: Trajectory, target: int) -> int:
    """Fly the ship to a base tick, or to the one that ends the mission, and return which."""
    until, covered = world.time_of(target), -math.inf
    while covered < until:
        rows, covered = path.window(until)
        if mission.shift:
            target = int(min(target, _delivery_tick(world, mission, path, rows)))
            until = world.time_of(target)
            covered = min(covered, until)
        decided = judge(world, mission, path, rows, covered)
        if decided < math.inf:
            target = world.tick_at(decided)
            path.fly_to(world.time_of(target))
            break
        path.pass_to(covered)
    return target


def _delivery_tick(world: World, mission: Mission, path: Trajectory, rows: Array) -> float:
    """The base tick that ends the tick in which `rows` make a delivery: it is paid there."""
    goal = mission.objective
    time = goal.first_met(path, rows, mission.met_at) if goal else math.inf
    if time == math.inf:
        return time
    first, warp = world.base_ticks, world.settings.warp
    return first + warp * max(_ticks(world.tick_at(time) - first, warp), 1)


def _settle(world: World, mission: Mission, shift: Shift, path: Trajectory) -> None:
    now = world.time
    while len(shift.deliveries) < mission.met:
        path.refuel(now, shift.pay(world.ticks, path.spent(now), path.fuel(now)).fuel)
        mission.gliding = False
    if mission.outcome != "flying":
        return
    if len(mission.objectives) - mission.met < len(shift.fares):
        mission.objectives += mission.objectives[: len(shift.fares)]
    if world.ticks >= shift.deadline:
        mission.outcome, mission.reason = "out_of_time", "The clock ran out."


def _ticks(base_ticks: int, warp: int) -> int:
    return -(-base_ticks // warp)


def _check_fuel(world: World, mission: Mission, path: Trajectory) -> None:
    if mission.outcome != "flying" or mission.gliding or not mission.objectives:
        return
    if path.fuel(world.time) == 0:
        mission.gliding = coast_is_of_use(world, mission)
        if not mission.gliding:
            mission.outcome = "out_of_fuel"
            mission.reason = "The tank is empty, and this coast does not reach the goal."
