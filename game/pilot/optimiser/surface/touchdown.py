"""A landing in two parts: aim to hit the body, then brake at the last moment.

From far away, a touchdown is too fine a mark for the gradients. A periapsis is not.
"""

import math
from itertools import dropwhile, groupby

from game.orbit.vectors import State, dot, norm, unit
from game.pilot.optimiser.arcs import MOST_ROWS
from game.pilot.optimiser.keys import (
    COAST,
    LIFTS,
    SHORTEST,
    base_ticks_of,
    coasts_near,
    holding,
    pressed,
)
from game.pilot.optimiser.legs import Milestone
from game.pilot.optimiser.stages import FlightStage
from game.pilot.optimiser.surface.air import corridor
from game.planning.conic import Conic
from game.planning.descent.entry import dive, sinking_time
from game.planning.descent.surface import Surface
from game.planning.numerics import bisect
from game.sim import Thrust, World
from game.sim.command import Held
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Band, OrbitTarget
from game.sim.physics import segments
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of, step
from game.sim.systems import steer

_RETROGRADE = pressed(-1, 0, 0)
_DEEPEST = 0.9  # of the radius: the least periapsis, since a steep fall costs more to stop
_AFAR = 5  # times the top of the air
_STOPPED = 0.3  # of the landing speed
_MOST_BURNS = 6  # Each stops the ship nearer to the ground than the last.
_MOST_PUSHES = 200  # in one of them
_SLIGHT = 0.3  # of the ship's speed: while the ground moves slower, retrograde is good enough


def aimed_at(stage: FlightStage, seed: list[Held], body: Centre) -> tuple[float, list[Milestone]]:
    """Stand-ins for the landing that ends a seed, and a time before it at which to meet them.

    There are none in air that it does not enter from outside.
    """
    end = stage.world(seed)
    surface, thrust = Surface.of(_path(end), body), mission_of(end).acceleration
    if surface.air:
        since, entry = stage.world().time, None
        for event in mission_of(end).events:  # The first dive into it, since the ship came near.
            if event.type in ("enter", "leave"):
                entry = None
            elif event.type == "air_in" and event.time > since and entry is None:
                entry = event.time
        if entry is None:
            return 0.0, []
        state = _state_at(stage, seed, entry)
        if (band := corridor(end, state, body, entry)) is None:
            return 0.0, []
        # A ship that comes from afar is judged well before the air, where its orbit is steady.
        afar = Conic(surface.mu, entry, state).apoapsis > _AFAR * surface.top
        time, braking = entry - afar * 2 * surface.top / norm(state.velocity), 0.0
    else:
        burn = surface.orbital_speed / thrust  # about the time that braking takes
        band = Band(_DEEPEST * surface.radius, surface.radius)
        time, braking = end.time - 4 * burn, surface.gravity * burn / 2
    time = max(time, stage.world().time)
    near = Approach(body, 1.05 * norm(_state_at(stage, seed, time).position))
    return time, [Milestone(OrbitTarget(body, band)), Milestone(near, braking=braking)]


def _state_at(stage: FlightStage, held: list[Held], time: float) -> State:
    world = stage.world()
    for command, ticks in held:
        if world.time_of(world.base_ticks + command.warp * ticks) > time:
            step(world, command._replace(warp=1), world.tick_at(time) - world.base_ticks - 1)
            break
        step(world, command, ticks)
    path = _path(world)
    path.reach(time)
    return path.state(time)[1]


def with_last_moment_braking(stage: FlightStage, held: list[Held], body: Centre) -> list[Held]:
    """With the coast that ends these commands carried on to a landing, if braking can make one."""
    held = list(dropwhile(lambda one: not one[0].throttled, reversed(held)))[::-1]
    world = stage.world(held)
    mission = mission_of(world)
    for _ in range(_MOST_BURNS):
        down = mission.outcome != "flying" or _path(world).landed
        if down or (ignition := _last_moment(world, body)) is None:
            break
        for command, length in ((COAST, ignition), *(_braking(world, body, ignition) or ())):
            top = mission.burn_warp if command.throttled else mission.max_warp
            previous = held[-1][0].warp if held else stage.previous_warp
            for one in holding(command, _at_most(length, top, previous)):
                held.append(one)
                step(world, *one)
    return held


def _at_most(length: int, top: int, previous: int | None) -> list[Held]:
    """By the warp keys, which cannot always give the very tick."""
    asked = length
    while True:
        way = coasts_near(asked, top, previous)[-1]
        if (over := base_ticks_of(way) - length) <= 0 or asked <= SHORTEST:
            return way
        asked -= max(over, length - asked)


def _last_moment(world: World, body: Centre) -> int | None:
    """The base ticks until the last ignition that spares the ship. None if it needs none."""
    path, now = _path(world).fork(world.time), world.time
    surface, index = Surface.of(path, body), world.rails.index(body)
    while not len(near := path.ahead[path.ahead[:, segments.PRIMARY] == index]):
        if path.known_until == math.inf or len(path.ahead) > MOST_ROWS:
            return None
        path.grow(math.inf, 64)
    soon = max(float(near[0, segments.START]), now)
    lowest = Conic(surface.mu, soon, path.state(soon)[1]).time_at(0.0, soon)
    fate, end, state = dive(surface, path, soon, lowest, to_ground=True)
    soft = norm(surface.over_ground(state)) <= (surface.hull.landing_speed or 0.0)
    if fate != "down" or soft or sinking_time(surface, state) < math.inf:
        return None
    speed = norm(state.velocity) + math.sqrt(2 * surface.gravity * surface.radius)
    late = (end - now) / world.time_of(1)
    early = max(late - 4 * speed / mission_of(world).acceleration / world.time_of(1), SHORTEST)

    def spares(wait: float) -> bool:
        return _braking(world, body, int(wait), path) is not None

    return int(bisect(spares, early, late, math.frexp(late - early)[1] + 1))


def _braking(
    world: World, body: Centre, wait: int, coast: Trajectory | None = None
) -> list[Held] | None:
    """Keys and their base ticks, from after a wait until the ship is still. None if it crashes."""
    thrust, tick = mission_of(world).acceleration, world.time_of(1)
    time = world.time_of(world.base_ticks + wait)
    path = (coast or _path(world).fork(world.time)).fork(time)
    path.capacity = math.inf  # Fuel may be picked up on the way.
    surface, pushes = Surface.of(path, body), list[Held]()
    slow = max(_STOPPED * (path.hull.landing_speed or 0.0), 2 * thrust * tick)
    ground_speed = abs(surface.spin) * surface.radius
    turning = ground_speed > 1.5 * slow  # If not, to stop in space is to stop over the ground.
    while not path.wrecked and len(pushes) < _MOST_PUSHES:
        state = path.state(time)[1]
        velocity = surface.over_ground(state)
        speed = norm(velocity if turning else state.velocity)
        # A new press lasts some ticks, and cannot stop the ship any more finely than that.
        coarse = bool(pushes) and pushes[-1][0].surface and speed < SHORTEST * thrust * tick
        if path.landed or speed < slow or coarse:
            runs = groupby(pushes, key=lambda push: push[0])
            return [(keys, sum(ticks for _, ticks in run)) for keys, run in runs]
        keys = _RETROGRADE
        if turning and ground_speed > _SLIGHT * speed:
            keys = min(LIFTS, key=lambda keys: dot(unit(keys.thrust(1.0)), velocity))
        fresh = not pushes or pushes[-1][0] != keys
        pushes.append(
            (keys, max(int((speed - slow) / thrust / tick / 3), SHORTEST if fresh else 1))
        )
        steer(path, time, Thrust(keys.thrust(thrust), keys.frame))
        path.fly_to(time := time + pushes[-1][1] * tick)
    return None


def _path(world: World) -> Trajectory:
    return world.path(mission_of(world).ship)
