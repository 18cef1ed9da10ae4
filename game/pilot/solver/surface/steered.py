"""Flies a feedback law as the burns of a plan."""

import math

from game.level import Burn
from game.orbit.vectors import norm, scaled
from game.pilot.solver.trial import TrialFlight
from game.planning.descent.surface import Engine, Steering
from game.sim import World
from game.sim.command import FULL, Command
from game.sim.stepping import mission_of

_MOST_PUSHES = 1_500
_PUSH_WORK = 700  # in the units of a Budget


def engine_of(flight: TrialFlight) -> Engine:
    return Engine(flight.mission.acceleration, flight.tick)


def steer(flight: TrialFlight, steering: Steering) -> bool:
    """Until the law is done. False if it never comes to that.

    A plan's burns are at full thrust, so a gentler push is a pulse in the middle of its time.
    """
    world, primary = flight.world, flight.path.state(flight.now)[0]
    for _ in range(_MOST_PUSHES):
        around, state = flight.path.state(flight.now)
        if not flight.flying or around != primary:
            return around == primary and flight.mission.outcome in ("flying", "won")
        if (push := steering(flight.now, state)) is None:
            return True
        world.budget.spend(_PUSH_WORK)
        end = world.base_ticks + push.ticks
        east, up, north = change = scaled(push.acceleration, push.ticks * flight.tick)
        if size := norm(change):
            idle = push.ticks - math.ceil(size / flight.mission.acceleration / flight.tick)
            start = world.time_of(world.base_ticks + max(idle, 0) // 2)
            flight.burn(Burn(start, east=east, up=up, north=north), steering)
        flight.coast_to(world.time_of(end))
    return False


def live_command(world: World, steering: Steering) -> Command | None:
    """The throttle that a law asks for now, with the most base ticks to hold it as its warp."""
    mission = mission_of(world)
    if (push := steering(world.time, world.path(mission.ship).state(world.time)[1])) is None:
        return None
    east, up, north = (round(part * FULL / mission.acceleration) for part in push.acceleration)
    return Command(east, up, north, warp=push.ticks, surface=True)
