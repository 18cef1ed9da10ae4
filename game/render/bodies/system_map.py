"""What is drawn of a star system and does not change during a flight."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from game.render.bodies.pictures import pictured
from game.sim import World
from game.sim.components import Belt, Entity, Fuel, Hazard, Look
from game.sim.physics.rails import Rails


@dataclass(frozen=True, slots=True)
class SystemMap:
    """`epoch` is where the rails stand at time 0."""

    rails: Rails
    looks: Mapping[Entity, Look]  # of every body
    pickups: Mapping[Entity, Fuel]
    hazards: Mapping[Entity, Hazard]
    belts: tuple[Belt, ...]
    epoch: float


def map_of(world: World, pictures: Mapping[str, Path] | None = None) -> SystemMap:
    """`pictures` are a level's surfaces, by the names of their bodies."""
    files = pictures or {}
    bodies = [centre for centre in world.rails.centres if isinstance(centre, int)]
    return SystemMap(
        world.rails,
        looks={
            body: pictured(world.find(body, Look) or Look(), files.get(world.rails.name(body)))
            for body in bodies
        },
        pickups=dict(world.each(Fuel)),
        hazards=dict(world.each(Hazard)),
        belts=tuple(belt for _, belt in world.each(Belt)),
        epoch=world.settings.epoch,
    )
