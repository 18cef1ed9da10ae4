"""The bodies that a player can fling in, sized to suit whatever scenario is running."""

import itertools
from typing import NamedTuple

import numpy as np

from game.orbit import circular_velocity, exact
from game.orbit.vectors import Array, vector
from game.sandbox.live import Live
from game.sandbox.scenario import Particle
from game.sim.components import Kind, Look


class Size(NamedTuple):
    """`share` is its mass over that of the heaviest body that the scenario began with."""

    name: str
    share: float
    kind: Kind


SIZES = (
    Size("Probe", 0.0, "icy"),
    Size("Planet", 0.001, "earthlike"),
    Size("Giant", 0.05, "gas"),
    Size("Star", 1.0, "star"),
)
_COLOURS = ((104, 232, 168), (190, 150, 255), (255, 150, 110), (120, 170, 255), (240, 226, 130))


class Sling:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._heaviest = max(live.bodies, key=lambda body: body.mass)
        # Where nothing has mass, a star is one that would bend the paths in the picture.
        span, pace = live.scenario.span() / 4, live.time_scale
        self._mass = self._heaviest.mass or span * span * span / (live.scenario.G * pace * pace)

    def mass(self, size: Size) -> float:
        return size.share * self._mass

    def orbital_speed(self, position: Array) -> float:
        """Roughly that of a circular orbit there, around whatever pulls hardest."""
        simulation = self._live.simulation
        distances = np.linalg.norm(simulation.positions - position, axis=1)
        distances = np.maximum(distances, max(simulation.softening, 1e-60))
        pulls = simulation.masses / distances / distances
        strongest = int(pulls.argmax())
        if not pulls[strongest]:
            return self._live.scenario.span() / 8 / self._live.time_scale
        mu = simulation.G * float(simulation.masses[strongest])
        return circular_velocity(mu, float(distances[strongest]))

    def body(self, size: Size, position: Array, velocity: Array) -> Particle:
        """A new body with a name that is free, as dense as the heaviest."""
        taken = {body.name for body in self._live.bodies}
        number = next(n for n in itertools.count(1) if f"{size.name} {n}" not in taken)
        colour = _COLOURS[len(taken) % len(_COLOURS)]
        return Particle(
            f"{size.name} {number}",
            self.mass(size),
            self._heaviest.radius * exact.cbrt(size.share),
            vector(position),
            vector(velocity),
            Look(size.kind, colour, seed=len(taken)),
        )
