"""The systems that move ships. A system is a function of the world."""

from collections.abc import Callable

from game.orbit.vectors import ZERO, vector
from game.sim.components import Entity, Ship, Thrust
from game.sim.physics.segments import ORBIT_FRAME, SURFACE_FRAME, WORLD_FRAME
from game.sim.physics.trajectory import Trajectory
from game.sim.transforms import write_transforms
from game.sim.world import World

SystemFunction = Callable[[World], None]

_FRAMES = {"orbit": ORBIT_FRAME, "world": WORLD_FRAME, "surface": SURFACE_FRAME}


def engine_system(world: World) -> None:
    """Make each ship's path follow its Thrust."""
    now = world.time
    for _, path, thrust in _fleet(world):
        steer(path, now, thrust)


def motion_system(world: World) -> None:
    """Move the clock and every ship to the end of the tick, and write the Transforms."""
    end = world.batch.end if world.batch else world.base_ticks + int(world.settings.warp)
    then = world.time_of(end)
    for _, path, _ in _fleet(world):
        if path.row_end <= then:
            path.fly_to(then)
    world.ticks += world.ticks_until(end)
    world.base_ticks = end
    write_transforms(world)


def orbit_system(world: World) -> None:
    """Advance by `settings.warp` base ticks under each ship's Thrust, and write the Transforms."""
    warp = world.settings.warp
    if warp < 1 or warp != int(warp):
        raise ValueError(f"warp must be a whole number from 1, not {warp}")
    engine_system(world)
    motion_system(world)


def steer(path: Trajectory, time: float, thrust: Thrust | None) -> None:
    """Make a path follow a Thrust component."""
    if thrust is None:
        path.steer(time, ZERO)
    elif not is_held(path, thrust):
        path.steer(time, vector(thrust.acceleration, "thrust"), _FRAMES[thrust.frame])


def is_held(path: Trajectory, thrust: Thrust) -> bool:
    """Whether a path already follows a Thrust component."""
    if thrust.frame not in _FRAMES:
        frames = '"orbit", "world" or "surface"'
        raise ValueError(f"the frame of a thrust is {frames}, not {thrust.frame!r}")
    return tuple(thrust.acceleration) == path.thrust and path.frame == _FRAMES[thrust.frame]


def _fleet(world: World) -> list[tuple[Entity, Trajectory, Thrust | None]]:
    world.rails  # noqa: B018 - stale rails clear what was derived from them
    if _fleet not in world.derived:
        world.derived[_fleet] = [
            (ship, world.path(ship), world.find(ship, Thrust)) for ship, _ in world.each(Ship)
        ]
    fleet: list[tuple[Entity, Trajectory, Thrust | None]] = world.derived[_fleet]
    return fleet
