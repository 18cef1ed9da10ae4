"""Scatters a disc of dust on circular orbits."""

import math
import random
from collections.abc import Iterator

from game.orbit import exact
from game.orbit.vectors import add
from game.sandbox.scenario import Particle
from game.sandbox.schema import DiscSpec
from game.sim.components import Look


def scatter(
    disc: DiscSpec, centre: Particle, G: float, softening: float, first_number: int
) -> Iterator[Particle]:
    """Equal masses, evenly spread in radius, each held by the centre and the dust inside it."""
    chance = random.Random(disc.seed)  # Python promises that `random()` never changes.
    look = Look(color=disc.color)
    for index in range(disc.count):
        share = (index + chance.random()) / disc.count
        radius = disc.inner + share * (disc.outer - disc.inner)
        sine, cosine = exact.sincos(math.tau * chance.random())
        soft = radius * radius + softening * softening
        speed = radius * math.sqrt(G * (centre.mass + share * disc.mass) / (soft * math.sqrt(soft)))
        yield Particle(
            f"Dust {first_number + index}",
            disc.mass / disc.count,
            0.0,
            add(centre.position, (radius * cosine, radius * sine, 0.0)),
            add(centre.velocity, (-speed * sine, speed * cosine, 0.0)),
            look,
            dust=True,
        )
