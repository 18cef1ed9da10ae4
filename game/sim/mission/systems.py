"""The systems that apply each ship's Mission. `game.sim.stepping` runs them in order."""

import math

from game.sim.components import Craft, Fuel, Ship
from game.sim.mission.progress import Change
from game.sim.mission.referee import Happening, coast_is_of_use, happenings, settle
from game.sim.mission.state import Mission
from game.sim.physics.trajectory import Trajectory
from game.sim.world import Batch, World


def warp_system(world: World) -> None:
    """Hold the warp to what the missions allow, and end the batch where anything may change."""
    batch, settings, now, first = _batch(world), world.settings, world.time, world.base_ticks
    warp, ticks = settings.warp, batch.ticks
    for mission in batch.missions:
        if warp > mission.burn_warp and world.path(mission.ship).burning(now):
            warp = mission.burn_warp
        warp = min(warp, mission.max_warp)
    if warp != settings.warp:
        settings.warp = warp
    for mission in batch.missions:
        if mission.score_attack:
            ticks = min(ticks, mission.score_attack.deadline - world.ticks)
        if ticks <= 1:
            continue
        path = world.path(mission.ship)
        if now < path.cutoff <= world.time_of(first + ticks * warp):
            ticks = max(world.ticks_until(world.tick_at(path.cutoff)), 1)
        if ticks > 1 and (any(path.thrust) or mission.gliding) and any(world.each(Fuel)):
            ticks = 1  # Fuel picked up on the way changes what the next tick does.
    batch.end = first + ticks * warp


def referee_system(world: World) -> None:
    """Look along each path for what happens in this batch. It ends with the last mission."""
    batch, ends = _batch(world), []
    for mission in batch.missions:
        heard, met, left = len(mission.events), mission.met, len(mission.deployed)
        ends.append(_judge_ahead(world, mission, batch.end))
        # A part of a bonus is met with no event, and may still leave a craft.
        if len(mission.events) == heard and len(mission.deployed) == left:
            continue
        news = mission.events[heard:]
        batch.events += [(mission, event) for event in news]
        batch.deployed += [(mission, craft) for craft in mission.deployed[left:]]
        for number in range(met, mission.met):  # A group is met with the last of its parts.
            time = max(one.time for one in news if (one.type, one.source) == ("objective", number))
            mission.splits.append(world.ticks + world.ticks_until(world.tick_at(time)))
    if ends:
        batch.end = max(ends)


def pickup_system(world: World) -> None:
    """Refuel from the pickups that were passed."""
    for mission, event in _batch(world).events:
        if event.type == "fuel":
            _refuel(world, mission, world.get(event.source, Fuel).delta_v)


def deploy_system(world: World) -> None:
    """Give each craft that a ship has just left a path of its own."""
    for mission, (name, time, primary, state, landed) in _batch(world).deployed:
        hull = world.path(mission.ship).hull
        craft = world.spawn(Craft(name), hull, Ship(*state, primary, 0.0, landed))
        path = Trajectory.starting(
            world.rails, world.budget, time, primary, state, 0.0, hull, landed
        )
        path.fly_to(world.time)
        world.resume(craft, path)


def score_system(world: World) -> None:
    """In a score attack, pay for deliveries and watch the clock."""
    for mission in _batch(world).missions:
        if (attack := mission.score_attack) is None:
            continue
        path, now = world.path(mission.ship), world.time
        while len(attack.deliveries) < mission.met:
            _refuel(world, mission, attack.pay(world.ticks, path.spent(now), path.fuel(now)).fuel)
        if mission.outcome != "flying":
            continue
        if len(mission.objectives) - mission.met < len(attack.fares):
            mission.objectives += mission.objectives[: len(attack.fares)]
        if world.ticks >= attack.deadline:
            mission.outcome, mission.reason = "out_of_time", "The clock ran out."


def tank_system(world: World) -> None:
    """End a mission whose tank is empty, unless its coast is still of use."""
    for mission in world.missions:
        if mission.outcome != "flying" or mission.gliding or not mission.objectives:
            continue
        if world.path(mission.ship).fuel(world.time) == 0:
            mission.gliding = coast_is_of_use(world, mission)
            if not mission.gliding:
                mission.outcome = "out_of_fuel"
                mission.reason = "The tank is empty, and this coast does not reach the goal."


def _batch(world: World) -> Batch:
    if world.batch is None:
        raise ValueError("a mission's systems run only within `step`")
    return world.batch


def _refuel(world: World, mission: Mission, delta_v: float) -> None:
    world.path(mission.ship).refuel(world.time, delta_v)
    mission.gliding = False


def _judge_ahead(world: World, mission: Mission, end: int) -> int:
    """Judge a path up to a base tick, or to the one that ends its mission, and return which."""
    path, until = world.path(mission.ship), world.time_of(end)
    may_cut = (mission.score_attack or mission.burn_warp > 1) and len(world.missions) == 1
    while True:
        rows, covered = path.window(until)
        found = happenings(world, mission, path, rows, covered)
        if found and may_cut and (paid := _refuelling_tick(world, mission, found)) < end:
            end = int(paid)
            until = world.time_of(end)
            covered = min(covered, until)
        if (decided := settle(mission, found, path, rows, covered)) < math.inf:
            return world.tick_at(decided)
        if covered >= until:
            return end
        path.pass_to(covered)  # At high warp a tick has more rows than are kept at once.


def _refuelling_tick(world: World, mission: Mission, found: list[Happening]) -> float:
    """The base tick at which the first of them would put fuel in the tank, where a batch must end.

    A delivery is paid as its tick ends. A pickup under thrust cuts a warped tick short, so that
    the burn is the same at any warp.
    """
    warp, ticks = world.settings.warp, [math.inf]
    warped_burn = warp > 1 and mission.burn_warp > 1 and any(world.path(mission.ship).thrust)
    for one in found:
        if isinstance(one, Change):
            if one.met and mission.score_attack:
                due = max(world.ticks_until(world.tick_at(one.time)), 1)
                ticks.append(world.base_ticks + warp * due)
        elif one.type == "fuel" and warped_burn:
            ticks.append(max(world.tick_at(one.time), world.base_ticks + 1))
    return min(ticks)
