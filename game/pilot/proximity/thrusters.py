"""In a close-up the keys push along the screen, only as hard as hands can follow."""

import math

from game.orbit.vectors import ZERO, Vector, add, blend, dot, norm, scaled
from game.pilot.proximity.zones import LocalMotion, Proximity
from game.sim.physics import ground
from game.sim.readout import Readout

# With the eased engine, a held key cancels the speed along it in about so many real seconds.
_RESPONSE = 0.8
_BUILD_UP = 3.0  # and adds to that speed by a factor of e in so many
_LIFT = 2.2  # times the ship's weight, from rest
_SIDEWAYS = 1.0
_BRAKING_RESERVE = 1.4  # times the deceleration that would stop the ship just at the ground
_CROSSING = 30.0  # real seconds in which a second's push would cover the way to a station
_FINE = 0.25
_FULL: Vector = (1.0, 1.0, 1.0)


class Thrusters:
    """`zone` is the one whose meanings the keys have. A held key keeps its own across an edge."""

    def __init__(self, proximity: Proximity, time_scale: float) -> None:
        self._proximity, self._time_scale = proximity, time_scale
        self._held = (0, 0, 0)
        self.zone: LocalMotion | None = None

    @property
    def brakes_only(self) -> bool:
        """Against a clock, the ground comes too fast for the braking key to change its meaning."""
        return self._proximity.mission.score_attack is not None

    def throttle(
        self, readout: Readout, keys: Vector, heading: float | None, fine: bool, eased: bool
    ) -> Vector | None:
        """East, up and north, for keys given as (prograde, radial, normal). None is for orbits."""
        now, (along, across, out) = self._proximity.motion, keys
        held = (_sign(along), _sign(across), _sign(out))
        braking = held == (-1, 0, 0) and heading is None
        if now and now.zone == "ground" and self.brakes_only and braking:
            self.zone = None
        elif held != self._held or not any(held):
            self.zone = now
        elif self.zone:
            self.zone = self._proximity.follow(self.zone, readout)
        self._held = held
        if (motion := self.zone) is None:
            if now and now.zone == "ground" and braking:
                # A braking burn that began in orbit goes on against the motion over the ground.
                push = scaled(now.velocity, along * (_FINE if fine else 1) / (now.speed or 1))
                return _on_surface_axes(push, now, readout)
            return None
        if heading is not None:
            push = self._along_nose(readout, motion, keys, heading, fine, eased)
        else:
            # With nothing to do in depth, those keys are up and down too, as a stick should be.
            ways = (across, _held_to_one(along + out), 0) if motion.planar else (across, along, out)
            push = self._along_screen(readout, motion, ways, fine, eased)
        return _on_surface_axes(scaled(push, 1 / max(norm(push), 1.0)), motion, readout)

    def _along_screen(
        self, readout: Readout, motion: LocalMotion, ways: Vector, fine: bool, eased: bool
    ) -> Vector:
        wanted = self._authority(readout, motion, ways, fine) if eased or fine else _FULL
        x, y, z = (way * most for way, most in zip(ways, wanted, strict=True))
        braking = all(way * speed <= 0 for way, speed in zip(ways, motion.velocity, strict=True))
        if motion.zone == "ground" and fine and ways[1] > 0:
            y = min(y, 1.0)  # The weight comes first, and the other keys share what is left.
            share = min(math.sqrt(1 - y * y) / (math.hypot(x, z) or 1), 1.0)
            return x * share, y, z * share
        # Keys that all oppose the motion keep their proportions, and so push straight against it.
        return (x, y, z) if braking else (_held_to_one(x), _held_to_one(y), _held_to_one(z))

    def _along_nose(
        self,
        readout: Readout,
        motion: LocalMotion,
        keys: Vector,
        heading: float,
        fine: bool,
        eased: bool,
    ) -> Vector:
        x, y = nose_of(motion, heading)
        ways = (x * keys[0], y * keys[0], keys[2])
        across, up, out = self._authority(readout, motion, ways, fine) if eased or fine else _FULL
        most = max(up * abs(y), across * abs(x)) if motion.berth else max(up, across * abs(x))
        if motion.zone == "ground" and fine:
            most = up / max(y, 0.5)
        most = keys[0] * min(most, 1.0)
        return x * most, y * most, keys[2] * min(out, 1.0)

    def _authority(self, readout: Readout, motion: LocalMotion, ways: Vector, fine: bool) -> Vector:
        """The throttle that a key gives along each of the screen's axes. It may be past full."""
        second, full = self._time_scale, self._proximity.acceleration
        x, y, z = (
            abs(speed) / second / (_RESPONSE if way * speed < 0 else _BUILD_UP)
            for way, speed in zip(ways, motion.velocity, strict=True)
        )
        if motion.zone == "station":
            least = max(motion.safe_speed, motion.distance / (_CROSSING * second)) / second
            return scaled((x + least, y + least, z + least), (_FINE if fine else 1.0) / full)
        position, velocity = readout.state
        gravity = readout.mu / dot(position, position)
        side = _SIDEWAYS * gravity
        if fine:
            level_speed_squared = dot(velocity, velocity) - motion.velocity[1] ** 2
            weight = max(gravity - level_speed_squared / norm(position), 0.0)
            return scaled((_FINE * (x + side), weight, _FINE * (z + side)), 1 / full)
        height, sinking = motion.offset[1], max(-motion.velocity[1], 0.0)
        needed = gravity + _BRAKING_RESERVE * sinking**2 / (2 * height) if height else 0.0
        # Sinking at a speed that is safe, a tap must not throw the ship back up.
        y = max(y - motion.safe_speed / (_RESPONSE * second), 0.0) if sinking else y
        return scaled((x + side, max(y + _LIFT * gravity, min(needed, full)), z + side), 1 / full)


def nose_of(motion: LocalMotion, heading: float) -> tuple[float, float]:
    """A heading as a direction on the screen, right and up."""
    up = motion.axes[1]
    lean = heading - math.atan2(up[1], up[0])
    return -math.sin(lean), math.cos(lean)


def _on_surface_axes(push: Vector, motion: LocalMotion, readout: Readout) -> Vector:
    if push == ZERO:
        return ZERO
    right, up, out = motion.axes
    world = add(blend(right, push[0], up, push[1]), scaled(out, push[2]))
    # Rounding must leave a push straight up with no sideways part, and full throttle full.
    x, y, z = (round(dot(world, axis), 9) for axis in ground.surface_axes(readout.state.position))
    return x, y, z


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _held_to_one(value: float) -> float:
    return min(max(value, -1.0), 1.0)
