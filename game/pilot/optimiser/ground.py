"""Surfaces as a trial flight meets them: it may pass under one, and is told by how much."""

import math

from game.orbit.vectors import State, Vector, dot, norm, scaled, sub, unit
from game.sim import Ship, World
from game.sim.components import Centre
from game.sim.mission.state import Mission
from game.sim.mission.targets import Touchdown
from game.sim.physics.ephemeris import RADIUS, SCALE_HEIGHT
from game.sim.physics.ground import over_ground, site

_CORE = 0.05  # of a body's radius: all that a trial can hit
CLEARANCE = 0.05  # of a radius or a limit: the unit in which it is kept clear of
CLEAR = -1e3  # a depth that is nowhere near


class Ground:
    """Shrinks a world's bodies, but for those whose surface the flight needs on its way.

    Those are the ones with air, and the ones that the ship takes off from.
    """

    def __init__(self, world: World, mission: Mission) -> None:
        self.rails = rails = world.rails
        ship = world.get(mission.ship, Ship)
        self._landing_speed = world.path(mission.ship).hull.landing_speed or 0.0
        targets = [single.target for goal in mission.objectives for single in goal.singles()]
        self._sites = {target.centre for target in targets if isinstance(target, Touchdown)}
        self._stood_on: set[Centre | None] = {ship.primary} if ship.landed else set()
        self._stood_on |= {one.centre for one in targets[:-1] if isinstance(one, Touchdown)}
        for centre, rail in zip(rails.centres, rails.table, strict=True):
            if rails.mu(centre) and centre not in self._stood_on and not rail[SCALE_HEIGHT]:
                rail[RADIUS] *= _CORE

    def depth(self, centre: Centre | None, distance: float) -> float:
        """How far under a body's surface a distance from its centre is, in a constraint's units."""
        radius = self.rails.radius(centre)
        if not radius or centre in self._stood_on:
            return CLEAR
        return (radius - distance) / (
            self._drop(centre) if centre in self._sites else CLEARANCE * radius
        )

    def hardness(self, centre: Centre, state: State) -> float:
        """The energy with which a fall from here would land, over the most that the ship bears."""
        velocity = over_ground(self.rails.table[self.rails.index(centre)], *state)
        height = abs(norm(state.position) - self.rails.radius(centre))
        bearable = self._landing_speed * self._landing_speed or 1e-300
        return dot(velocity, velocity) / bearable + height / self._drop(centre)

    def off_site(self, centre: Centre, longitude: float, position: Vector, time: float) -> Vector:
        """From a landing site to the ground under the ship."""
        there = site(self.rails.table[self.rails.index(centre)], longitude, time)
        return scaled(sub(unit(position), unit(there)), self.rails.radius(centre))

    def grazing(self, centre: Centre) -> float:
        """The angular momentum of a round orbit at a body's surface."""
        return math.sqrt(self.rails.mu(centre) * self.rails.radius(centre)) or 1e-300

    def _drop(self, centre: Centre | None) -> float:
        """The greatest height from which the ship could fall and land whole."""
        radius, speed = self.rails.radius(centre), self._landing_speed
        return speed * speed * radius * radius / (2 * self.rails.mu(centre)) or 1e-300
