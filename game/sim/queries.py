"""Questions about a ship: what it is orbiting, and where it will go."""

import math
from dataclasses import dataclass

import numpy as np

from game.orbit import Elements, State, arguments, elements_of
from game.orbit.vectors import ZERO, Array, add, sub
from game.sim.components import Centre, Entity, Ship, Thrust
from game.sim.physics import segments
from game.sim.physics.trajectory import Trajectory
from game.sim.systems import is_held, steer
from game.sim.world import World

KEPT_ROWS = 20_000  # of a prediction, for the ship to fly along; the rest is computed twice


@dataclass(frozen=True, slots=True)
class Around:
    """An entity's primary, with its state and elements relative to it.

    `primary` and `elements` are None for a fixed body, and for a ship in empty space.
    """

    primary: Centre | None
    mu: float
    state: State
    elements: Elements | None
    delta_v: float = 0.0  # a ship's fuel
    wrecked: bool = False
    landed: bool = False


def around(world: World, entity: Entity) -> Around:
    """A ship's primary is the innermost body whose sphere holds it; a body's is its parent."""
    rails, time = world.rails, world.time
    if world.find(entity, Ship) is None:
        parent, orbit = rails.parent(entity), rails.orbit(entity)
        state = rails.state(entity, time, parent)
        mu = orbit[1] if orbit else 0.0
        return Around(parent, mu, state, elements_of(state, mu) if orbit else None)
    path = world.path(entity)
    primary, state = path.state(time)
    mu = rails.mu(primary)
    elements = elements_of(state, mu) if mu and state.position != ZERO else None
    return Around(primary, mu, state, elements, path.fuel(time), path.wrecked, path.landed)


def state_of(world: World, entity: Centre, relative_to: Centre | None = None) -> State:
    """A body's or a ship's present state: in the system's frame, or relative to another's."""

    def anchored(thing: Centre | None) -> tuple[Centre | None, State]:
        if isinstance(thing, Entity) and world.find(thing, Ship) is not None:
            return world.path(thing).state(world.time)
        return thing, State(ZERO, ZERO)

    (body, own), (origin, other) = anchored(entity), anchored(relative_to)
    between = world.rails.state(body, world.time, origin)
    return State(*(add(sub(own[part], other[part]), between[part]) for part in (0, 1)))


def predict(
    world: World,
    entity: Entity,
    horizon: float,
    samples: int,
    *,
    thrust: bool = False,
    out: Array | None = None,
) -> Array:
    """Positions in the system's frame at even times from now to `horizon` ahead, both included.

    A ship coasts, or with `thrust` holds its Thrust while the fuel lasts. It then flies exactly
    this path, and a wreck stays on what it hit. `out` is a (samples, 3) array to fill and return.
    """
    return predict_relative(world, entity, None, horizon, samples, thrust=thrust, out=out)


def predict_relative(
    world: World,
    entity: Entity,
    centre: Centre | None,
    horizon: float,
    samples: int,
    *,
    thrust: bool = False,
    out: Array | None = None,
) -> Array:
    """`predict`, with each position relative to where a body or pair will be at that time."""
    arguments.positive(horizon=horizon, samples=samples)
    if out is None:
        out = np.empty((samples, 3))
    elif out.shape != (samples, 3):
        raise ValueError(f"out must have the shape {(samples, 3)}, not {out.shape}")
    rails, now = world.rails, world.time
    times = now + np.linspace(horizon, 0, samples)[::-1]
    if world.find(entity, Ship) is None:
        out[:] = rails.track(entity, times, centre)[:, :3]
        return out
    path = future(world, entity, world.find(entity, Thrust) if thrust else None)
    path.reach(times[-1], KEPT_ROWS)
    if path.known_until <= times[-1]:
        path = path.fork(now, path.thrust, path.frame)
    origin, done = rails.index(centre), 0
    while True:
        known = int(np.searchsorted(times, path.known_until))
        out[done:known] = segments.sample(rails.table, path.ahead, origin, times[done:known])[:, :3]
        if known == samples:
            return out
        done = known
        path.pass_to(math.nextafter(path.known_until, -math.inf))
        path.grow(times[-1])


def future(world: World, ship: Entity, thrust: Thrust | None, draft: bool = False) -> Trajectory:
    """The ship's path if it held that thrust from now: its own, where that is no change.

    Any other is computed in longer steps if a `draft` will do.
    """
    path, now = world.path(ship), world.time
    push = tuple(thrust.acceleration) if thrust else ZERO
    if push == ZERO and not path.burning(now):
        return path
    if thrust and is_held(path, thrust):
        return path
    key = (path.version, now, push, thrust and thrust.frame, draft)
    slot = (future, ship, thrust is None)
    if slot not in world.derived or world.derived[slot][0] != key:
        other = path.fork(now, path.thrust, path.frame)
        steer(other, now, thrust)
        other.draft = draft
        world.derived[slot] = (key, other)
    fork: Trajectory = world.derived[slot][1]
    return fork
