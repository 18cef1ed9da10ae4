"""The cheapest sideways burn that takes a Courier ship clear of the debris on its path."""

from typing import NamedTuple

from game.orbit import State
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import add, scaled
from game.pilot.guide.cue import direction_of
from game.sim import World
from game.sim.courier.debris import first_strike
from game.sim.courier.state import Courier
from game.sim.physics.trajectory import Trajectory

_SIZES = (40.0, 80.0, 160.0, 320.0, 640.0)  # m/s


class Dodge(NamedTuple):
    action: str
    delta_v: float


def harmful_strike(world: World, courier: Courier, path: Trajectory, until: float) -> float | None:
    """The time of a path's first strike, unless there is none by `until` or it is ploughed."""
    strike = first_strike(world, courier, path, until)
    return strike[0] if strike and not courier.ploughs(courier.debris[strike[1]]) else None


def cheapest_dodge(world: World, courier: Courier, path: Trajectory, until: float) -> Dodge | None:
    """Of a few instant burns made now, the least that meets no debris before `until`."""
    position, velocity = path.state(world.time)[1]
    for size in _SIZES:
        for action in ("radial_out", "radial_in"):
            push = scaled(from_orbit_frame(direction_of(action), position, velocity), size)
            trial = path.restarted(world.time, State(position, add(velocity, push)))
            if harmful_strike(world, courier, trial, until) is None:
                return Dodge(action, size)
    return None
