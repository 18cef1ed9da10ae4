"""Surfaces as a trial flight meets them: it may pass under one, and is told by how much."""

import copy
import math

from game.orbit import exact
from game.orbit.vectors import State, Vector, cross, dot, norm, scaled, sub, unit
from game.pilot.proximity.zones import LEAVING, SLOW, ceiling_of
from game.sim import World
from game.sim.components import Centre
from game.sim.mission.state import Mission
from game.sim.mission.targets import Touchdown
from game.sim.physics.ephemeris import AIR_DENSITY, RADIUS
from game.sim.physics.ground import over_ground, site

_CORE = 0.05  # of a body's radius: all that a trial can hit
CLEARANCE = 0.05  # of a radius or a limit: the unit in which it is kept clear of
CLEAR = -1e3  # a depth that is nowhere near


class Ground:
    """Its `rails` are the world's, with each body's surface lowered and its air left in place."""

    def __init__(self, world: World, mission: Mission) -> None:
        self.rails = rails = copy.copy(world.rails)
        rails.table = rails.table.copy()
        path = world.path(mission.ship)
        self._landing_speed = path.hull.landing_speed or 0.0
        self._time_scale = world.settings.time_scale
        targets = [single.target for goal in mission.objectives for single in goal.singles()]
        self._sites: set[Centre | None] = {path.state(world.time)[0]} if path.landed else set()
        self._sites |= {target.centre for target in targets if isinstance(target, Touchdown)}
        for centre, rail in zip(rails.centres, rails.table, strict=True):
            if air := rails.air(centre):
                lower = min(air.scale_height, (1 - _CORE) * rails.radius(centre))
                rail[RADIUS] -= lower
                rail[AIR_DENSITY] *= exact.exp(lower / air.scale_height)
            elif rails.mu(centre):
                rail[RADIUS] *= _CORE

    def depth(self, centre: Centre | None, distance: float) -> float:
        """How far under a body's surface a distance from its centre is, in a constraint's units."""
        radius = self.rails.radius(centre)
        if not radius:
            return CLEAR
        return (radius - distance) / (
            self._drop(centre)
            if centre in self._sites and self._landing_speed
            else CLEARANCE * radius
        )

    def beyond_zone(self, centre: Centre | None, state: State) -> float:
        """Below zero while a climbing ship's keys still push along the ground's axes."""
        r, mu, radius = norm(state.position), self.rails.mu(centre), self.rails.radius(centre)
        if not (mu and radius):
            return 1.0
        level = norm(cross(state.position, over_ground(self.rails.rail(centre), *state))) / r
        high = (r - radius) / ceiling_of(mu, radius, self._landing_speed, self._time_scale)
        return max(high, level / (SLOW * math.sqrt(mu / r))) / LEAVING - 1

    def hardness(self, centre: Centre, state: State) -> float:
        """The energy with which a fall from here would land, over the most that the ship bears."""
        velocity = over_ground(self.rails.table[self.rails.index(centre)], *state)
        height = abs(norm(state.position) - self.rails.radius(centre))
        bearable = self._landing_speed * self._landing_speed or 1e-300
        return dot(velocity, velocity) / bearable + height / self._drop(centre)

    def impact_speed(self, centre: Centre, state: State) -> float:
        """Of a fall from here."""
        drop = 1 / self.rails.radius(centre) - 1 / norm(state.position)
        return math.sqrt(
            abs(dot(state.velocity, state.velocity) + 2 * self.rails.mu(centre) * drop)
        )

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
