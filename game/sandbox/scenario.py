"""The start of an N-body run, whatever kind of file it came from."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from game.orbit import Simulation, sol
from game.orbit.vectors import ZERO, Array, Vector, vector
from game.sim.components import Look

Integrator = Literal["adaptive", "leapfrog"]

MOST_TRAILS = 64
_SURVEYED = 200  # The pace of a scenario is judged from this many of its heaviest bodies.


@dataclass(frozen=True, slots=True)
class Particle:
    """A point mass. `radius` is only drawn, and `dust` is drawn as a speck with no trail.

    `around` names the body or pair that it orbits in its star system, if it came from one.
    """

    name: str
    mass: float
    radius: float
    position: Vector
    velocity: Vector
    look: Look
    dust: bool = False
    around: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Scenario:
    """Bodies, their laws, and how to show them. What is None is chosen from the bodies.

    The picture is `width` across. It stays on `centre`, or else moves with the centre of mass.
    Live, `time_scale` passes in a second, in steps of `dt`.
    """

    name: str
    bodies: tuple[Particle, ...]
    G: float = sol.G
    softening: float = 0.0
    integrator: Integrator = "adaptive"
    width: float | None = None
    centre: Vector | None = None
    time_scale: float | None = None
    dt: float | None = None
    description: str = ""
    source: str = ""

    @property
    def si(self) -> bool:
        return is_si(self.G)

    def simulation(self) -> Simulation:
        return Simulation(
            [body.mass for body in self.bodies],
            [body.position for body in self.bodies],
            [body.velocity for body in self.bodies],
            self.G,
            self.softening,
        )

    def at(self, simulation: Simulation) -> "Scenario":
        """The same bodies, where `simulation` has taken them."""
        states = zip(simulation.positions.tolist(), simulation.velocities.tolist(), strict=True)
        bodies = (
            replace(body, position=vector(position), velocity=vector(velocity))
            for body, (position, velocity) in zip(self.bodies, states, strict=True)
        )
        return replace(self, bodies=tuple(bodies))

    def middle(self) -> tuple[Array, Array]:
        """The position and velocity of the middle of the picture."""
        if self.centre is not None:
            return np.array(self.centre), np.array(ZERO)
        return centre_of_mass(self.bodies)

    def span(self) -> float:
        """The width of the picture: as given, or enough for every body with room to swing."""
        if self.width is not None:
            return self.width
        middle = self.middle()[0].tolist()
        furthest = max(math.dist(body.position, middle) + body.radius for body in self.bodies)
        return 2.5 * furthest or 1.0

    def quickest_turn(self, apart: float) -> float:
        """The least time to orbit one radian, among pairs at least `apart`; inf if none pull."""
        bodies = sorted(self.bodies, key=lambda body: (body.dust, -body.mass))[:_SURVEYED]
        positions = np.array([body.position for body in bodies])
        mu = self.G * np.array([body.mass for body in bodies])
        distances = np.linalg.norm(positions[:, None] - positions, axis=2)
        seen = distances >= max(apart, 1e-60)
        rates = np.sqrt((mu[:, None] + mu)[seen] / distances[seen]) / distances[seen]
        fastest = float(rates.max(initial=0.0))
        return 1 / fastest if fastest else math.inf


def is_si(G: float) -> bool:
    """Whether G is some published value in metres, kilograms and seconds."""
    return abs(G / sol.G - 1) < 0.01


def centre_of_mass(bodies: Sequence[Particle]) -> tuple[Array, Array]:
    """Its position and velocity. Bodies that are all massless count alike."""
    masses = [body.mass for body in bodies] if any(body.mass for body in bodies) else None
    position, velocity = np.average([(b.position, b.velocity) for b in bodies], 0, masses)
    return position, velocity


def named_apart(bodies: Iterable[Particle]) -> tuple[Particle, ...]:
    """The bodies, with a number after each name that an earlier one has."""
    named: dict[str, Particle] = {}
    numbers = itertools.count(2)
    for body in bodies:
        name = body.name
        while name in named:
            name = f"{body.name[:100]} ({next(numbers)})"
        named[name] = body if name == body.name else replace(body, name=name)
    return tuple(named.values())


def trailed(bodies: Sequence[Particle]) -> list[int]:
    """The indices of the bodies that are drawn in full, with a trail. The rest are specks."""
    solid = [index for index, body in enumerate(bodies) if not body.dust]
    return sorted(sorted(solid, key=lambda index: -bodies[index].mass)[:MOST_TRAILS])
