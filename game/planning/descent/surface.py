"""A body as a ship near its ground meets it. Local vectors are (east, up, north)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.orbit import exact
from game.orbit.vectors import Array, State, Vector, add, blend, cross, dot, norm, scaled, unit
from game.planning.conic import angle_between, rejection
from game.sim.components import Air, Centre, Hull
from game.sim.physics import ground
from game.sim.physics.trajectory import Trajectory

_PARKING_HEIGHT = 0.03  # of the radius
_ABOVE_AIR = 1.3  # times the height of the air


class Push(NamedTuple):
    """A mean acceleration by the engine, on the local axes, and the ticks to hold it for."""

    acceleration: Vector
    ticks: int


# A feedback law: the push for a time and a state, or None once it has done its work.
Steering = Callable[[float, State], Push | None]


class Engine(NamedTuple):
    """`tick` is the least time for which a throttle is held."""

    acceleration: float
    tick: float

    def ticks(self, duration: float) -> int:
        return max(int(duration / self.tick), 1)


def local(vector: Vector, position: Vector) -> Vector:
    east, up, north = ground.surface_axes(position)
    return dot(vector, east), dot(vector, up), dot(vector, north)


def level(vector: Vector) -> Vector:
    """The horizontal part of a local vector."""
    return vector[0], 0.0, vector[2]


def within_thrust(wanted: Vector, acceleration: float) -> Vector:
    """As much of a local acceleration as the engine gives. Its vertical part comes first."""
    up = min(max(wanted[1], -acceleration), acceleration)
    room, sideways = math.sqrt(acceleration * acceleration - up * up), norm(level(wanted))
    share = room / sideways if sideways > room else 1.0
    return wanted[0] * share, up, wanted[2] * share


@dataclass(frozen=True, slots=True)
class Surface:
    """`air` is None where there is none, or the hull does not feel it."""

    rail: Array
    mu: float
    radius: float
    spin: float
    air: Air | None
    hull: Hull

    @classmethod
    def of(cls, path: Trajectory, body: Centre) -> "Surface":
        rails, hull = path.rails, path.hull
        air = rails.air(body) if hull.drag else None
        return cls(
            rails.rail(body), rails.mu(body), rails.radius(body), rails.spin(body), air, hull
        )

    @property
    def gravity(self) -> float:
        return self.mu / (self.radius * self.radius)

    @property
    def orbital_speed(self) -> float:
        """Of a circle that skims the ground."""
        return math.sqrt(self.mu / self.radius)

    @property
    def top(self) -> float:
        """Of the air, from the centre."""
        return self.radius + (self.air.height if self.air else 0.0)

    @property
    def parking_radius(self) -> float:
        """Of a low orbit that lasts."""
        clear = _ABOVE_AIR * (self.top - self.radius)
        return self.radius + max(_PARKING_HEIGHT * self.radius, clear)

    def drag_factor(self, height: float) -> float:
        """½ ρ Cd A / m: the deceleration by air, over the square of the speed."""
        if self.air is None or height > self.air.height:
            return 0.0
        thinning = exact.exp(-max(height, 0.0) / self.air.scale_height)
        return 0.5 * self.air.density * thinning * self.hull.drag

    def height(self, position: Vector) -> float:
        return norm(position) - self.radius

    def over_ground(self, state: State) -> Vector:
        """The local velocity relative to the ground."""
        carried = ground.ground_velocity(self.spin, state.position)
        return local(blend(state.velocity, 1.0, carried, -1.0), state.position)

    def turning(self, position: Vector) -> Vector:
        """The local angular velocity of the ground."""
        return local((0.0, 0.0, self.spin), position)

    def free_fall(self, height: float, velocity: Vector, turning: Vector) -> Vector:
        """How the local velocity over the ground changes with the engine off.

        Gravity, drag, the ground's curve and its Coriolis and centrifugal terms.
        """
        r, (east, up, north) = self.radius + height, velocity
        curve = -east * up / r, (east * east + north * north - self.mu / r) / r, -north * up / r
        total = blend(curve, 1.0, velocity, -self.drag_factor(height) * norm(velocity))
        if not self.spin:
            return total
        # East, up and north are left-handed, so each cross product has its factors swapped.
        carried = blend(velocity, 2.0, cross((0.0, r, 0.0), turning), 1.0)
        return add(total, cross(turning, carried))

    def site(self, longitude: float, time: float) -> Vector:
        x, y, z = ground.site(self.rail, longitude, time)
        return float(x), float(y), float(z)

    def toward(self, longitude: float, time: float, position: Vector) -> Vector:
        """The local way to a site: along the great circle, and as long as it."""
        site = self.site(longitude, time)
        heading = unit(rejection(site, unit(position)))
        return level(local(scaled(heading, self.radius * angle_between(position, site)), position))
