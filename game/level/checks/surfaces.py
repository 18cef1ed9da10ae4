"""Mistakes about air, ground and solid bodies."""

import math
from collections.abc import Sequence

from game import units
from game.files.jsonc import quoted
from game.level.goals import Goal
from game.level.ship import Start
from game.level.system import Placed, System
from game.orbit.vectors import norm, sub
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Touchdown
from game.sim.physics.rails import Rails

_FASTEST_SPIN = 10  # times that of an orbit at the surface
_THINNEST_AIR = 1e-7  # a scale height, in radii
_REACTION = 0.2  # real seconds
_MOST_STOPPING = 1e6  # density × drag × scale height: past it, a fall takes too many steps


def check_surfaces(system: System, start: Start | None, goals: Sequence[Goal]) -> None:
    for body in system.bodies.values():
        _about_rotation(system, body)
        _about_air(system, body, start)
        if body.spec.solid and body.mu:
            body.node["solid"].warn("A body with mass is solid already. Remove this key.")
        elif body.spec.solid and start and _starts_inside(system, start, body):
            body.node["solid"].warn("The ship starts inside this body, and is wrecked at once.")
    if start is None:
        return
    if start.spec.landed:
        _about_engine(system, start, start.centre, "lift off from")
    if start.spec.max_drag and not start.spec.drag:
        start.node["max_drag"].warn('With no "drag" the air never brakes the ship. Give it one.')
    rails = system.blueprint.draft.rails
    for goal in goals:
        target = goal.objective.target
        if isinstance(target, Touchdown):
            if start.spec.landing_speed is None:
                goal.node.warn('Any touch wrecks this ship. Give the ship a "landing_speed".')
            elif not _air_lands(system, start, target.centre):
                _about_engine(system, start, target.centre, "land on")
                _about_pace(system, start, goal)
            elif _has_sequel(goal, goals):
                _about_engine(system, start, target.centre, "lift off from")
        elif isinstance(target, Approach) and _is_walled_in(rails, target):
            goal.node["within"].warn(
                f"The ship hits {quoted(rails.name(target.centre))} before it comes this near. "
                "Make this more than its radius."
            )


def _has_sequel(goal: Goal, goals: Sequence[Goal]) -> bool:
    """Whether another objective must be met after it. A route starts with a list and a number."""
    own = goal.node.route[:2]
    return any(
        other.node.route[0] == own[0] == "objectives" and other.node.route[:2] > own
        for other in goals
    )


def _is_walled_in(rails: Rails, target: Approach) -> bool:
    return rails.is_solid(target.centre) and target.within <= rails.radius(target.centre)


def _about_rotation(system: System, body: Placed) -> None:
    if body.spec.rotation is None or not body.mu:
        return
    radius, turn = body.spec.radius, abs(body.spec.rotation)
    lap = math.tau * radius * math.sqrt(radius / body.mu)
    if turn < lap:
        tell = (
            body.node["rotation"].error
            if turn * _FASTEST_SPIN < lap
            else body.node["rotation"].warn
        )
        tell(
            "The equator moves faster than an orbit there, so nothing could stand on it. A turn "
            f"must take more than {units.describe(lap, 'time', system.si)}. Check its unit."
        )


def _about_air(system: System, body: Placed, start: Start | None) -> None:
    if (air := body.spec.air) is None:
        return
    node, radius = body.node["air"], body.spec.radius
    sphere = system.blueprint.draft.rails.soi(body.entity)
    if not body.mu:
        node.error('A massless body holds no air. Give it a "mass", or remove this key.')
    elif radius + air.height > sphere:
        room = units.describe(max(sphere - radius, 0), "length", system.si)
        node["height"].error(
            f"The air reaches above the sphere of influence, which ends {room} above the surface. "
            "Lower it, or make the body heavier."
        )
    elif min(air.scale_height, air.height) < _THINNEST_AIR * radius:
        node["height" if air.height < air.scale_height else "scale_height"].error(
            f"This is less than {_THINNEST_AIR:g} of the body's radius. Check its unit."
        )
    elif start and air.density * start.spec.drag * air.scale_height > _MOST_STOPPING:
        node["density"].error(
            'With the ship\'s "drag", this air is as good as solid. Check the units of both.'
        )
    elif air.height < air.scale_height:
        node["height"].warn('The air ends below its "scale_height". Swap them, or raise this.')
    elif system.si and air.scale_height < 100 < radius / 1000:
        node["scale_height"].warn(f'This is in metres. Did you mean "{air.scale_height:g} km"?')


def _starts_inside(system: System, start: Start, body: Placed) -> bool:
    there = system.blueprint.draft.rails.state(body.entity, 0.0, start.centre).position
    return norm(sub(there, start.state.position)) <= body.spec.radius


def _weight(system: System, body: Centre) -> float:
    """At the equator, less what the turning takes off."""
    rails = system.blueprint.draft.rails
    radius, spin = rails.radius(body), rails.spin(body)
    return rails.mu(body) / (radius * radius) - spin * spin * radius


def _air_lands(system: System, start: Start, body: Centre) -> bool:
    """Whether the air, with the engine's help, slows a fall to the ship's landing speed."""
    air, speed = system.blueprint.draft.rails.air(body), start.spec.landing_speed or 0.0
    drag = 0.5 * air.density * start.spec.drag * speed * speed if air else 0.0
    return drag > 0 and drag + start.spec.acceleration >= _weight(system, body)


def _about_pace(system: System, start: Start, goal: Goal) -> None:
    weight, scale = _weight(system, goal.centre), system.blueprint.settings.time_scale
    speed = start.spec.landing_speed or 0.0
    if 0 < speed < weight * _REACTION * scale:
        goal.node.warn(
            "No hands could fly this: a fall passes the landing speed in "
            f'{speed / weight / scale:.2g} real seconds. Lower "time_scale" to {speed / weight:.2g}'
            ' or less, and raise "warp" and "burn_warp" to keep the rest quick.'
        )


def _about_engine(system: System, start: Start, body: Centre, deed: str) -> None:
    rails, weight, node = (
        system.blueprint.draft.rails,
        _weight(system, body),
        start.node["acceleration"],
    )
    escape = math.sqrt(2 * rails.mu(body) / rails.radius(body))
    drops = deed == "land on" and escape <= (start.spec.landing_speed or 0.0)
    if start.spec.acceleration <= weight and not drops:
        node.warn(
            f"The engine is too weak to {deed} {quoted(rails.name(body))}, whose gravity is "
            f"{units.describe(weight, 'acceleration', system.si)}. Give it about twice that."
        )
