"""The last moment to brake: a gravity turn at full thrust that stops just at the ground."""

import math
from typing import NamedTuple

from game.orbit import exact
from game.orbit.vectors import State, Vector, blend, dot, norm, scaled, unit
from game.planning.descent.surface import Surface, level, local
from game.planning.numerics import bisect
from game.sim.physics.ground import from_surface_frame, ground_velocity
from game.sim.physics.trajectory import Trajectory

_STEPS = 8  # of equal loss of speed
_MOST_STEPS = 30
_HALVINGS = 3


class Stop(NamedTuple):
    """Where a burn ends the motion over the ground.

    `height` is negative if the ground comes first, and −inf if the engine never stops the ship.
    `position` is from the body's centre, with the ground held as it stands when the burn begins.
    """

    height: float
    position: Vector
    delta_v: float


def braking_stop(surface: Surface, state: State, acceleration: float) -> Stop:
    """For full thrust against the motion over the ground, from a state.

    A straight drop stops at h − v² / 2(a − g).
    """
    position, velocity = state.position, surface.over_ground(state)
    if acceleration <= surface.gravity - surface.spin * surface.spin * surface.radius:
        return Stop(-math.inf, position, math.inf)
    heading, mu, radius = unit(level(velocity)), surface.mu, surface.radius
    carried = dot(heading, local(ground_velocity(surface.spin, position), position))

    def rates(height: float, along: float, up: float) -> tuple[float, float]:
        """Of the level and the upward speed over the ground."""
        r, speed = radius + max(height, 0.0), math.sqrt(along * along + up * up) or 1.0
        slowing = acceleration / speed + surface.drag_factor(height) * speed
        lift = ((along + carried) * (along + carried) - mu / r) / r
        return -slowing * along - up * (along + 2 * carried) / r, lift - slowing * up

    height, along, up = surface.height(position), norm(level(velocity)), velocity[1]
    loss, arc, time = norm(velocity) / _STEPS, 0.0, 0.0
    for _ in range(_MOST_STEPS):
        speed, (slowing, rising) = math.sqrt(along * along + up * up), rates(height, along, up)
        rate = math.sqrt(slowing * slowing + rising * rising)
        if speed <= 1.1 * loss and slowing * along + rising * up <= 0:
            step = speed * speed / (-slowing * along - rising * up or 1.0)
            height, time = height + up * step / 2, time + step
            arc += along * step / 2 / radius
            break
        step = loss / max(rate, 0.2 * acceleration)
        mean_along, mean_up = along + slowing * step / 2, up + rising * step / 2
        slowing, rising = rates(height + up * step / 2, mean_along, mean_up)
        arc += mean_along * step / (radius + max(height, 0.0))
        height, time = height + mean_up * step, time + step
        along, up = along + slowing * step, up + rising * step
    else:
        return Stop(-math.inf, position, math.inf)
    sine, cosine = exact.sincos(arc)
    place = blend(unit(position), cosine, from_surface_frame(heading, position), sine)
    return Stop(height, scaled(place, radius + max(height, 0.0)), acceleration * time)


def last_moment_to_brake(path: Trajectory, now: float, impact: float, acceleration: float) -> float:
    """When to begin that burn, on a coast that meets the ground at `impact`.

    It is −inf if that is too late already, or the engine is too weak.
    """
    late = math.nextafter(impact, -math.inf)
    body, touch = path.state(late)
    if body is None or acceleration <= 0:
        return -math.inf
    surface = Surface.of(path, body)
    heights: dict[float, float] = {}

    def in_time(time: float) -> bool:
        primary, state = path.state(time)
        stop = braking_stop(surface, state, acceleration).height if primary == body else math.inf
        heights[time] = stop
        return stop >= 0

    # Back from the impact, since a burn that starts far too early may fail too.
    lead = norm(surface.over_ground(touch)) / acceleration / 2
    while not in_time(early := max(impact - lead, now)):
        if early == now or lead == 0:
            return -math.inf
        late, lead = early, 2 * lead
    early = bisect(in_time, early, late, _HALVINGS)
    late = min((time for time in heights if time > early), default=early)
    drop = heights[early] - heights[late]
    return early + (late - early) * heights[early] / drop if 0 < drop < math.inf else early
