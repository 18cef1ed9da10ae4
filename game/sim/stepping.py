"""The one step through which the player, plans, the solver, ghosts and `verify` all fly."""

from collections.abc import Mapping

from game.orbit.vectors import ZERO
from game.sim.command import Command
from game.sim.components import Entity, Thrust
from game.sim.courier.systems import courier_system, debris_system
from game.sim.mission.state import Mission
from game.sim.mission.systems import (
    deploy_system,
    pickup_system,
    referee_system,
    score_system,
    tank_system,
    warp_system,
)
from game.sim.systems import SystemFunction, engine_system, motion_system
from game.sim.world import Batch, World

# Raised whenever a change would give any flight other bits. A flight of version 1 differs
# only if it met an orbit objective with its periapsis underground.
PHYSICS_VERSION = 2

SYSTEMS: tuple[SystemFunction, ...] = (
    engine_system,
    warp_system,
    debris_system,
    referee_system,
    motion_system,
    pickup_system,
    deploy_system,
    courier_system,
    score_system,
    tank_system,
)


def add_system(world: World, system: SystemFunction) -> None:
    """Have `step` run a system in every tick of this world, after those that it has already."""
    world.added_systems += (system,)


def mission_of(world: World, ship: Entity | None = None) -> Mission:
    """A ship's mission; by default, the first ship's."""
    mission = world.mission if ship is None else world.find(ship, Mission)
    if mission is None:
        raise ValueError("this world has no mission")
    return mission


def step(world: World, command: Command | Mapping[Entity, Command], ticks: int = 1) -> None:
    """Hold a command for some ticks, or until every mission ends. Many at once give the same bits.

    One Command is for the first ship with a mission. Several ships share the lowest warp that any
    asks for. A mission can end at the very start of a tick, as when the engine stops inside the
    band. That tick's command is used, but the timer does not count it.
    """
    # The game's own systems can tell how many ticks of one ship pass alike. Others see each tick.
    singly = bool(world.added_systems) or len(world.missions) > 1
    last = world.ticks + ticks
    tank_system(world)  # A ship may start with no fuel.
    while world.ticks < last:
        flying = [mission for mission in world.missions if mission.outcome == "flying"]
        if world.missions and not flying:
            return
        _obey(world, command)
        world.batch = Batch(flying, 1 if singly else last - world.ticks)
        try:
            for system in SYSTEMS + world.added_systems:
                system(world)
        finally:
            world.batch = None


def _obey(world: World, commands: Command | Mapping[Entity, Command]) -> None:
    """Set the warp, and the Thrust of each ship with a mission. One with no command coasts."""
    if isinstance(commands, Command):
        warp = commands.warp
        commands = {world.missions[0].ship: commands} if world.missions else {}
    else:
        warp = min((command.warp for command in commands.values()), default=1)
    if warp != int(warp):
        raise ValueError(f"warp must be a whole number, not {warp}")
    if warp != world.settings.warp or warp < 1:
        world.settings.warp = max(warp, 1)
    for mission in world.missions:
        if (engine := world.find(mission.ship, Thrust)) is None:
            world.set(mission.ship, engine := Thrust())
        command = commands.get(mission.ship) if mission.outcome == "flying" else None
        if command is None or not command.throttled:
            engine.acceleration = ZERO
        else:
            engine.acceleration = command.thrust(mission.acceleration)
            engine.frame = command.frame
