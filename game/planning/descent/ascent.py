"""From the ground to a circular orbit, or on a hop to another site."""

import math
from dataclasses import dataclass

from game.orbit import exact
from game.orbit.vectors import ZERO, State, Vector, blend, cross, dot, norm, scaled, sub, unit
from game.planning.conic import Conic, rotated, turn_to_tilt
from game.planning.descent.surface import Engine, Push, Surface, level, local, within_thrust
from game.planning.numerics import clamp
from game.sim.physics.ground import from_surface_frame

_STEP = 0.025  # of the orbital speed: the most delta-v in one push
_MOST_DRAG = 1.5  # times the weight. Near the terminal speed, a climb loses least.
_ROUND = 2e-4  # of the orbital speed: an insertion is done when this little is left


def launch_pole(position: Vector, inclination: float) -> Vector:
    """Of the orbit over a site that is nearest to an inclination."""
    up = unit(position)
    eastward = unit(cross(up, cross((0.0, 0.0, 1.0), up)))
    return rotated(eastward, up, turn_to_tilt(eastward, up, inclination))


def _to_circular(surface: Surface, state: State, pole: Vector) -> Vector:
    """The local velocity still to be gained for a circle here."""
    speed = math.sqrt(surface.mu / norm(state.position))
    wanted = scaled(unit(cross(pole, state.position)), speed)
    return local(sub(wanted, state.velocity), state.position)


def _fall(surface: Surface, state: State) -> Vector:
    height, turning = surface.height(state.position), surface.turning(state.position)
    return surface.free_fall(height, surface.over_ground(state), turning)


@dataclass(frozen=True, slots=True)
class Ascent:
    """A Steering that climbs out of the air, with its apoapsis at `radius`.

    The pitch falls from upright to level by `turn_height`: cos(pitch) = sqrt(h / turn_height).
    """

    surface: Surface
    engine: Engine
    pole: Vector
    radius: float
    turn_height: float

    def __call__(self, time: float, state: State) -> Push | None:
        surface, engine = self.surface, self.engine
        height, most = max(surface.height(state.position), 0.0), _STEP * surface.orbital_speed
        velocity, factor = surface.over_ground(state), surface.drag_factor(height)
        drag = factor * dot(velocity, velocity)
        steady = drag > 0.8 * _MOST_DRAG * surface.gravity  # The engine is throttled back.
        ticks = engine.ticks(most / (drag if steady else engine.acceleration))
        if height < self.turn_height:
            rise = math.sqrt((height + 0.1 * self.turn_height) / engine.acceleration)
            ticks = min(ticks, engine.ticks(rise / 2))
        step, short = ticks * engine.tick, self._shortfall(state)
        if short < 0.01 * (self.radius - surface.top):
            return Push(ZERO, 4 * ticks) if surface.radius + height < surface.top else None
        weight = -_fall(surface, state)[1]
        thrust = min(engine.acceleration, most / step + max(weight, 0.0))
        if factor:
            limit = min(_MOST_DRAG * surface.gravity, 0.6 * surface.hull.max_drag)
            spare = (math.sqrt(limit / factor) - norm(velocity)) / step
            thrust = clamp(weight + spare / 2, 0.01 * thrust, thrust)
        # Whatever the pitch should be by now, it never sinks, and it climbs out of thick air.
        climb = norm(velocity) * min(0.3 * drag / surface.gravity, 0.5)
        holding = (weight + (climb - velocity[1]) / (8 * step)) / thrust
        up = clamp(max(math.sqrt(max(1 - height / self.turn_height, 0.0)), holding), 0.0, 1.0)
        heading = self._heading(state)
        push = blend((0.0, up, 0.0), thrust, heading, thrust * math.sqrt(1 - up * up))
        after = blend(state.velocity, 1.0, from_surface_frame(push, state.position), step)
        gain = short - self._shortfall(State(state.position, after))
        if gain > short:  # The last push is a part of one.
            return _shortened(push, step * short / gain, engine)
        return Push(push, ticks)

    def _shortfall(self, state: State) -> float:
        """Of the apoapsis, as a length that stays smooth as the orbit opens."""
        inverse_apoapsis = Conic(self.surface.mu, 0.0, state).inverse_apoapsis
        return (inverse_apoapsis - 1 / self.radius) * self.radius * self.radius

    def _heading(self, state: State) -> Vector:
        """Toward a level speed a little over that of the transfer to `radius`."""
        speed = 1.1 * math.sqrt(self.surface.mu / norm(state.position))
        wanted = scaled(unit(cross(self.pole, state.position)), speed)
        return unit(level(local(sub(wanted, state.velocity), state.position)))


def _shortened(push: Vector, duration: float, engine: Engine) -> Push:
    ticks = max(math.ceil(duration / engine.tick), 1)
    return Push(scaled(push, duration / (ticks * engine.tick)), ticks)


@dataclass(frozen=True, slots=True)
class Insertion:
    """A Steering that rounds off an orbit, by the velocity to be gained."""

    surface: Surface
    engine: Engine
    pole: Vector

    def ignition(self, time: float, state: State) -> float:
        """Half the burn before the apoapsis."""
        conic = Conic(self.surface.mu, time, state)
        if dot(*state) <= 0 or conic.period == math.inf:
            return time
        top = conic.time_at(math.pi, time)
        size = norm(_to_circular(self.surface, conic.at(top), self.pole))
        return max(top - size / self.engine.acceleration / 2, time)

    def __call__(self, time: float, state: State) -> Push | None:
        surface, engine = self.surface, self.engine
        gain = _to_circular(surface, state, self.pole)
        if norm(gain) < _ROUND * surface.orbital_speed:
            return None
        to_go = max(norm(gain) / engine.acceleration, engine.tick)
        ticks = engine.ticks(min(to_go, 3 * _STEP * surface.orbital_speed / engine.acceleration))
        weight = -_fall(surface, state)[1] * (1 - 0.5 * ticks * engine.tick / to_go)
        wanted = blend(gain, 1 / to_go, (0.0, weight, 0.0), 1.0)
        return Push(within_thrust(wanted, engine.acceleration), ticks)


def hop_speed(mu: float, radius: float, arc: float) -> float:
    """The least speed that throws a ship over an arc: v² = 2 (mu / R) s / (1 + s).

    s is the sine of half the arc. The throw is at (π − arc) / 4 above the horizon.
    """
    sine = exact.sin(arc / 2)
    return math.sqrt(2 * mu / radius * sine / (1 + sine))


@dataclass(frozen=True, slots=True)
class Hop:
    """A Steering that throws a ship toward a site, for a powered descent to finish."""

    surface: Surface
    engine: Engine
    longitude: float

    def __call__(self, time: float, state: State) -> Push | None:
        surface, engine = self.surface, self.engine
        way = surface.toward(self.longitude, time, state.position)
        far, height = norm(way), max(surface.height(state.position), 0.0)
        arc = far / surface.radius
        speed = hop_speed(surface.mu, surface.radius, arc) * math.sqrt(far / (far + height or 1.0))
        sine, cosine = exact.sincos((math.pi - arc) / 4)
        wanted = blend(unit(way), speed * cosine, (0.0, speed, 0.0), sine)
        gain = sub(wanted, surface.over_ground(state))
        if dot(gain, way) <= 0.03 * speed * far:
            return None
        to_go = max(norm(gain) / engine.acceleration, engine.tick)
        push = blend(gain, 1 / to_go, _fall(surface, state), -1.0)
        # Shared out, so that it goes forward as it climbs; but it must climb.
        push = scaled(push, min(engine.acceleration / norm(push), 1.0))
        up = max(push[1], min(1.1 * surface.gravity, (surface.gravity + engine.acceleration) / 2))
        ticks = engine.ticks(min(to_go, 0.1 * speed / engine.acceleration))
        return Push(within_thrust((push[0], up, push[2]), engine.acceleration), ticks)
