"""When the ship is close enough to the ground or a station to be flown as it is seen."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.orbit.vectors import ZERO, Vector, cross, dot, norm, scaled, sub
from game.planning.numerics import clamp
from game.sim import World
from game.sim.components import Centre, Look
from game.sim.mission.targets import Approach
from game.sim.physics import ground
from game.sim.readout import Readout
from game.sim.stepping import mission_of

Zone = Literal["ground", "station"]

CEILING, _HIGHEST_CEILING = 0.02, 0.12  # of the radius
_DESCENT = 5.0  # real seconds that the way down from the ceiling should take, at least
SLOW = 0.45  # of circular speed
LEAVING = 1.25  # A zone is left this many times further out, or faster, than it is entered.
# Of the radius of a station's orbit: the widest rendezvous that is a docking, and its close-up.
_WIDEST_DOCKING = 1 / 2000
_DOCKING_RANGE = 1 / 3000
_FREE_BERTH = 1 / 200  # of that range, where no objective says how near to come
_FREE_SPEED = 1 / 15_000  # of orbital speed: 0.5 m/s in low Earth orbit
_FLAT = 0.05  # of a speed or distance that is allowed; less out of the plane is ignored


class Berth(NamedTuple):
    """A station, how near and slow a docking is, and the distance at which its close-up begins."""

    body: Centre
    within: float
    speed: float
    reach: float


@dataclass(frozen=True, slots=True)
class LocalMotion:
    """The ship as seen from the ground beneath it, or from a station.

    `axes` are the screen's right, up and toward the viewer, in world axes. `offset` and `velocity`
    are along them. `planar` is whether nothing needs doing along the third.
    """

    zone: Zone
    body: Centre
    axes: tuple[Vector, Vector, Vector]
    offset: Vector
    velocity: Vector
    safe_speed: float
    planar: bool = True
    berth: Berth | None = None

    @property
    def distance(self) -> float:
        return norm(self.offset)

    @property
    def speed(self) -> float:
        return norm(self.velocity)

    @property
    def closing_speed(self) -> float:
        return -dot(self.offset, self.velocity) / self.distance if self.distance else 0.0


class Proximity:
    """Follows one flight. After `see`, `motion` is None unless the ship is in a zone."""

    def __init__(self, world: World) -> None:
        self._stations = [body for body, look in world.each(Look) if look.kind == "station"]
        self.mission = mission_of(world)
        self._time_scale = world.settings.time_scale
        self.motion: LocalMotion | None = None
        self.berth: Berth | None = None  # the station that is next, near or not
        self._seen: Readout | None = None

    @property
    def acceleration(self) -> float:
        return self.mission.acceleration

    def see(self, readout: Readout) -> LocalMotion | None:
        if readout is self._seen:
            return self.motion
        before, self._seen = self.motion, readout
        if readout.outcome != "flying" and before:
            self.motion = self.follow(before, readout)
        else:
            self.berth = self._next_berth(readout)
            self.motion = self._at_station(readout, before) or self._at_ground(readout, before)
        return self.motion

    def follow(self, before: LocalMotion, readout: Readout) -> LocalMotion:
        """The motion in the same zone as `before`, even if the ship has left it."""
        if before.berth:
            return _from_station(readout, before.berth, before)
        return over_ground(readout, before) if readout.primary == before.body else before

    def _at_ground(self, readout: Readout, before: LocalMotion | None) -> LocalMotion | None:
        if not (readout.mu and readout.radius and (readout.landed or can_land(readout))):
            return None
        if before and before.body != readout.primary:
            before = None
        slack = LEAVING if before else 1.0
        safe = readout.path.hull.landing_speed or 0.0
        ceiling = ceiling_of(readout.mu, readout.radius, safe, self._time_scale)
        low = height_of(readout) <= slack * ceiling
        return over_ground(readout, before) if low and is_slow(readout, slack) else None

    def _at_station(self, readout: Readout, before: LocalMotion | None) -> LocalMotion | None:
        if (berth := self.berth) is None or readout.landed:
            return None
        if before and before.body != berth.body:
            before = None
        motion, reach = _from_station(readout, berth, before), berth.reach
        reach *= LEAVING if before else 1.0
        can_stop = motion.speed**2 < 4 * self.acceleration * reach
        return motion if motion.distance < reach and can_stop else None

    def _next_berth(self, readout: Readout) -> Berth | None:
        """Of a rendezvous that is tight enough or, in free flight, of the nearest station."""
        rails, distance = readout.path.rails, norm(readout.state.position)
        reach = _DOCKING_RANGE * distance
        if not readout.objectives:
            near = [body for body in self._stations if rails.parent(body) == readout.primary]
            body = min(near, key=lambda body: norm(_apart(readout, body)[0]), default=None)
            speed = _FREE_SPEED * readout.orbit.circular_velocity
            return None if body is None else Berth(body, _FREE_BERTH * reach, speed, reach)
        # "Reach the station" often comes first, and the close-up should not wait for it.
        soon = [goal.target for goal in (*readout.open, *readout.remaining[:2])]
        berths = [
            Berth(target.centre, target.within, target.speed, max(reach, 4 * target.within))
            for target in soon
            if isinstance(target, Approach)
            and target.is_rendezvous
            and target.centre in self._stations
            and target.within < _WIDEST_DOCKING * distance
        ]
        return min(berths, key=lambda berth: norm(_apart(readout, berth.body)[0]), default=None)


def ceiling_of(mu: float, radius: float, landing_speed: float, time_scale: float) -> float:
    """The height below which the landing keys apply. It is raised where the way down is short."""
    time = _DESCENT * time_scale
    fall = mu / (radius * radius) * time * time / 2
    return clamp(max(fall, landing_speed * time), CEILING * radius, _HIGHEST_CEILING * radius)


def can_land(readout: Readout) -> bool:
    return readout.path.hull.landing_speed is not None


def is_slow(readout: Readout, slack: float = 1.0) -> bool:
    """Whether it moves across the ground at well under orbital speed."""
    position, spin = readout.state.position, readout.path.rails.spin(readout.primary)
    velocity = sub(readout.state.velocity, ground.ground_velocity(spin, position))
    level = norm(cross(position, velocity)) / (norm(position) or 1.0)
    return level < slack * SLOW * readout.orbit.circular_velocity


def height_of(readout: Readout) -> float:
    return 0.0 if readout.landed else max(norm(readout.state.position) - readout.radius, 0.0)


def over_ground(readout: Readout, before: LocalMotion | None = None) -> LocalMotion:
    """The screen's plane is that of the ship's track over the ground when it was first seen."""
    assert readout.primary is not None
    position, safe = readout.state.position, readout.path.hull.landing_speed or 0.0
    spin = readout.path.rails.spin(readout.primary)
    velocity = sub(readout.state.velocity, ground.ground_velocity(spin, position))
    velocity = ZERO if readout.landed else velocity
    if before and not readout.landed:
        normal = before.axes[2]
    else:
        normal = cross(position, velocity)
        if norm(normal) <= _FLAT * safe * norm(position):
            normal = before.axes[2] if before else ground.surface_axes(position)[2]
    axes = screen_axes(position, normal if before else _northward(normal))
    local = along(axes, velocity)
    planar = abs(local[2]) <= _FLAT * safe and (before is None or before.planar)
    offset = (0.0, height_of(readout), 0.0)
    return LocalMotion("ground", readout.primary, axes, offset, local, safe, planar)


def _from_station(readout: Readout, berth: Berth, before: LocalMotion | None) -> LocalMotion:
    """The screen's plane is that of the station's orbit, with its primary below."""
    station = readout.path.rails.state(berth.body, readout.time, readout.primary)
    axes = screen_axes(station.position, _northward(cross(*station)))
    offset, velocity = (along(axes, part) for part in _apart(readout, berth.body))
    planar = abs(offset[2]) <= _FLAT * berth.within and abs(velocity[2]) <= _FLAT * berth.speed
    planar &= before is None or before.planar
    return LocalMotion("station", berth.body, axes, offset, velocity, berth.speed, planar, berth)


def _apart(readout: Readout, body: Centre) -> tuple[Vector, Vector]:
    other = readout.path.rails.state(body, readout.time, readout.primary)
    return sub(readout.state.position, other.position), sub(readout.state.velocity, other.velocity)


def _northward(normal: Vector) -> Vector:
    """The map is seen from +Z, so a close-up is seen from the same side."""
    return scaled(normal, -1.0) if normal[2] < 0 else normal


def screen_axes(position: Vector, normal: Vector) -> tuple[Vector, Vector, Vector]:
    east, up, _ = ground.surface_axes(position)
    right = cross(up, normal)
    right = scaled(right, 1 / norm(right)) if norm(right) else scaled(east, -1.0)
    return right, up, cross(right, up)


def along(axes: tuple[Vector, Vector, Vector], vector: Vector) -> Vector:
    x, y, z = (float(dot(axis, vector)) for axis in axes)
    return x, y, z
