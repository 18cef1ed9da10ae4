"""Clouds of debris: deliveries leave their packing in orbit, and the ship may run into it."""

import math

from game.orbit import Elements, exact
from game.sim.components import Body, Entity, Kepler, Solid
from game.sim.courier.destinations import HIGHEST, LOWEST
from game.sim.courier.state import Cloud, Courier
from game.sim.dice import Dice
from game.sim.physics import conditions
from game.sim.physics.hierarchy import build_tree
from game.sim.physics.rails import Rails
from game.sim.physics.search import first_time
from game.sim.physics.segments import END
from game.sim.physics.trajectory import Trajectory
from game.sim.world import World

MOST_CLOUDS = 14
_SIZE = 0.045  # of the radius of its orbit
_CLEAR = 2.0  # radians: how far round from the ship a cloud appears, at least


def new_cloud(courier: Courier, path: Trajectory, now: float, dice: Dice) -> Cloud:
    """On the far side of the planet from the ship."""
    rails, planet = path.rails, courier.planet.body
    radius = rails.radius(planet) * dice.scale(LOWEST, HIGHEST)
    primary, (position, _) = path.state(now)
    x, y, _ = position if primary == planet else rails.state(primary, now, planet).position
    angle = exact.atan2(y, x) + dice.between(_CLEAR, math.tau - _CLEAR)
    retrograde = dice.roll() % 3 == 0
    turned = now * math.sqrt(rails.mu(planet) / radius) / radius
    phase = ((-angle if retrograde else angle) - turned) % math.tau
    return Cloud(radius, phase, retrograde, _SIZE * radius, now)


def cloud_rails(world: World, courier: Courier) -> tuple[Rails, list[Entity]]:
    """The world's rails with a massless body for each cloud, and those bodies.

    They are kept apart from the world, where each new body would restart the integrator.
    Massless bodies come last in a table, so a path's rows mean the same in both.
    """
    kept = world.derived.get(cloud_rails)
    if kept is None or kept[0] is not courier.debris:
        bodies, keplers = dict(world.each(Body)), dict(world.each(Kepler))
        first, settings = world.ledger.next_entity, world.settings
        mu = world.rails.mu(courier.planet.body)
        for entity, cloud in enumerate(courier.debris, first):
            early = settings.epoch * math.sqrt(mu / cloud.radius) / cloud.radius
            tilt, anomaly = math.pi * cloud.retrograde, (cloud.phase - early) % math.tau
            orbit = Elements(cloud.radius, inclination=tilt, true_anomaly=anomaly)
            bodies[entity], keplers[entity] = Body(), Kepler(courier.planet.body, orbit)
        pairs = [centre for centre in world.rails.centres if isinstance(centre, tuple)]
        tree = build_tree(bodies, keplers, pairs, settings.G, {}, {}, dict(world.each(Solid)))
        clouds = list(range(first, first + len(courier.debris)))
        kept = world.derived[cloud_rails] = (courier.debris, Rails(tree, settings.epoch), clouds)
    return kept[1], kept[2]


def first_strike(
    world: World, courier: Courier, path: Trajectory, until: float
) -> tuple[float, int] | None:
    """The time at which a path first enters a cloud, if that is by `until`, and which cloud."""
    if not courier.debris:
        return None
    rails, bodies = cloud_rails(world, courier)
    path.reach(until)
    rows = path.ahead[: 1 + int(path.ahead[:, END].searchsorted(until, "right"))]
    first = (math.inf, 0)
    for number, (cloud, body) in enumerate(zip(courier.debris, bodies, strict=True)):
        inside = conditions.within(rails.index(body), cloud.size)
        time, strides = first_time(rails.table, rows, inside, cloud.since)
        world.budget.spend(strides)
        first = min(first, (time, number))
    return first if first[0] <= until else None
