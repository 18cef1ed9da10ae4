"""The director: what the camera shows, unless the player has chosen for themselves."""

import math
from typing import NamedTuple, assert_never

from game.orbit.vectors import ZERO, add, norm, scaled, sub, vector
from game.render.bodies.system_map import SystemMap
from game.render.camera import Aim, Focus
from game.render.flight.frame import Pose
from game.sim.components import Centre
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Target, Touchdown
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

FILL = 0.77  # The share of the picture's shorter side that an Aim's subject takes.
_SPAN_PER_RADIUS = 2 / FILL
_SMALL_ORBIT = 1 / 30  # of the span: any smaller gets an inset
_NEAR_TARGET = 1 / 16
_FLYBY_FROM = 10  # periapsis distances
_MOST_FRAMED = 12  # of the objectives that are open at once
_FEWEST_GATES = 3
_LEAST_ASPECT = 1.25  # A picture is at least this much wider than it is high, short of its panels.
_WIDE_PASS = 4  # radii
_AT_PERIAPSIS = 1.3  # periapsis distances
_MEETING_FROM = 4  # times the distance that the objective allows
_BRIEFEST_PASS = 2.5  # ticks; closing in on anything quicker would only be a jolt


class Shot(NamedTuple):
    """A close view of a passing body or, with `meeting`, of a craft that the ship draws up to."""

    aim: Aim
    meeting: bool = False
    matching: bool = False  # The ship must match the craft's speed.
    inset: Aim | None = None  # in place of the overview


def target_of(readout: Readout) -> Target | None:
    """The next objective's, or the last one's once all are met."""
    met = (
        task.objective
        for task in reversed(readout.tasks)
        if task.status == "met" and not task.bonus
    )
    goal = readout.objective or next((goal for goal in met if not goal.parts), None)
    return goal.target if goal else None


def aim_for(focus: Focus | None, rails: Rails, readout: Readout, pose: Pose, visitor: bool) -> Aim:
    """`visitor` is whether the ship came to its primary from outside."""
    if focus is None:
        if course := _course(rails, readout, pose):
            return course
        targets = [target_of(readout), *(goal.target for goal in readout.open[1:_MOST_FRAMED])]
        aims = (_mission(rails, readout, target, pose, visitor) for target in targets)
        return max(aims, key=lambda aim: aim.span)
    if focus == "ship":
        span = _SPAN_PER_RADIUS * (_own_radius(rails, readout, 0) + norm(pose.state.position))
        return Aim(pose.primary, span, pose.state.position)
    if focus == pose.primary:
        return Aim(focus, _SPAN_PER_RADIUS * _own_radius(rails, readout, 0))
    return Aim(focus, _SPAN_PER_RADIUS * _neighbourhood(rails, focus, pose.time))


def _course(rails: Rails, readout: Readout, pose: Pose) -> Aim | None:
    """Gates that stand still are flown under power, so the orbit says little of where to look."""
    gates = [
        target
        for task in readout.tasks
        if isinstance(target := task.objective.target, Approach)
        and rails.parent(target.centre) is None
        and not rails.mu(target.centre)
    ]
    if len(gates) < _FEWEST_GATES or target_of(readout) not in gates:
        return None
    places = [rails.state(gate.centre, pose.time).position for gate in gates[:_MOST_FRAMED]]
    middle = vector([(min(part) + max(part)) / 2 for part in zip(*places, strict=True)])
    ship = add(rails.state(pose.primary, pose.time).position, pose.state.position)
    offsets = (sub(place, middle) for place in (*places, ship))
    radius = max(math.hypot(x / _LEAST_ASPECT, y, z) for x, y, z in offsets)
    radius += max(gate.within for gate in gates)
    return Aim(None, _SPAN_PER_RADIUS * radius, middle, ship)


def close_shot(
    system: SystemMap, readout: Readout, pose: Pose, tick: float, visitor: bool
) -> Shot | None:
    """For a flyby, a capture or a meeting that the mission is about. `tick` is a tick's length."""
    meeting = _meeting(system, readout, pose, tick)
    return meeting or (_flyby(system.rails, readout, pose, tick) if visitor else None)


def _meeting(system: SystemMap, readout: Readout, pose: Pose, tick: float) -> Shot | None:
    target, rails = target_of(readout), system.rails
    if not isinstance(target, Approach) or rails.mu(target.centre):
        return None
    body = target.centre
    asked = [target, *(goal.target for goal in readout.remaining)]
    stays = any(isinstance(t, Approach) and t.centre == body and t.is_rendezvous for t in asked)
    if not stays and not (isinstance(body, int) and system.looks[body].kind == "comet"):
        return None
    other = rails.state(body, pose.time, pose.primary)
    apart, speed = (
        sub(pose.state.position, other.position),
        sub(pose.state.velocity, other.velocity),
    )
    gap = max(norm(apart), target.within)
    # Where the objective is as wide as the orbit, there is nothing to close in on.
    furthest = min(_MEETING_FROM * target.within, norm(pose.state.position) / 3)
    if gap > furthest or gap < _BRIEFEST_PASS * tick * norm(speed):
        return None
    matching = stays and gap < 1.1 * target.within  # Stopping any further off is of no use.
    # A rendezvous leaves room beyond the ship, for the arrow that says which way to push.
    radius = (1.8 if stays else 1.3) * max(norm(apart), target.within / 4)
    return Shot(Aim(body, _SPAN_PER_RADIUS * radius, ZERO, apart), meeting=True, matching=matching)


def _flyby(rails: Rails, readout: Readout, pose: Pose, tick: float) -> Shot | None:
    """Centred between the ship and the body's far side, so that the body is at its largest."""
    body, ship, radius = pose.primary, pose.state.position, readout.radius
    targets = [task.objective.target for task in readout.tasks]
    matters = any(t.centre == body and not isinstance(t, Departure) for t in targets)
    unbound = readout.orbit.apoapsis >= rails.soi(body)
    target, distance = target_of(readout), norm(ship)
    bound_elsewhere = target is not None and (
        target.centre != body or isinstance(target, Departure)
    )
    if not (matters and unbound and radius) or (bound_elsewhere and readout.thrust != ZERO):
        return None
    furthest = _FLYBY_FROM * max(readout.orbit.periapsis, radius)
    if not _BRIEFEST_PASS * tick * readout.speed < distance < furthest:
        return None
    middle = scaled(ship, (distance - radius) / 2 / distance)
    both = Aim(body, _SPAN_PER_RADIUS * (0.55 * distance + 0.65 * radius), middle, ship)
    wide = readout.orbit.periapsis > _WIDE_PASS * radius
    if wide and bound_elsewhere and distance < _AT_PERIAPSIS * readout.orbit.periapsis:
        # With the ship in the picture the body would stay small, so the ship goes to the inset.
        return Shot(Aim(body, _SPAN_PER_RADIUS * 1.2 * radius), inset=both)
    return Shot(both)


def inset(rails: Rails, readout: Readout, pose: Pose, span: float) -> Aim | None:
    """A second view of what is too small to fly by in a picture `span` across, if anything is."""
    target, ship = target_of(readout), pose.state.position
    if isinstance(target, Approach) and rails.mu(target.centre) == 0:
        gap = norm(sub(ship, rails.state(target.centre, pose.time, pose.primary).position))
        if gap < _NEAR_TARGET * span and target.within < _SMALL_ORBIT * span / 2:
            return Aim(target.centre, 2.7 * max(gap, 1.5 * target.within))
    if 0 < norm(ship) < _SMALL_ORBIT * span and readout.orbit.apoapsis < 2 * _SMALL_ORBIT * span:
        return Aim(pose.primary, 2.7 * _own_radius(rails, readout, 0))
    return None


def _mission(
    rails: Rails, readout: Readout, target: Target | None, pose: Pose, visitor: bool
) -> Aim:
    """Centred on the innermost body that holds both the ship and the target."""
    time = pose.time
    ours = [*rails.lineage(pose.primary), None]
    theirs = [*rails.lineage(target.centre), None] if target else ours
    anchor = next(centre for centre in ours if centre in theirs)
    radius = _target_radius(target) if target else 0.0
    if anchor is None and target is not None and pose.primary is not None:
        # Nothing circles anything here, so look between the two.
        apart = rails.state(target.centre, time, pose.primary).position
        if (
            rails.mu(target.centre) == 0 and len(ours) == len(theirs) == 2
        ):  # It hangs by the primary.
            radius += norm(apart)
            radius = max(radius, _own_radius(rails, readout, radius))
            return Aim(pose.primary, _SPAN_PER_RADIUS * radius, ZERO, pose.state.position)
        radius = norm(apart) / 2 + max(radius, _own_radius(rails, readout, 0))
        return Aim(pose.primary, _SPAN_PER_RADIUS * radius, scaled(apart, 0.5), pose.state.position)
    if theirs[0] != anchor:
        radius += _lap_radius(rails, theirs[theirs.index(anchor) - 1], time)
    if pose.primary == anchor:
        own = _own_radius(rails, readout, radius, arriving=visitor and target is not None)
        radius, ship = max(radius, own), pose.state.position
    else:
        ship = add(rails.state(pose.primary, time, anchor).position, pose.state.position)
        radius = max(radius, norm(ship), _lap_radius(rails, ours[ours.index(anchor) - 1], time))
    return Aim(anchor, _SPAN_PER_RADIUS * radius, ZERO, ship)


def _target_radius(target: Target) -> float:
    """How far from its centre the drawing of a target reaches."""
    match target:
        case OrbitTarget():
            bands = (target.periapsis, target.apoapsis, target.semi_major_axis)
            sizes = [edge for band in bands if band for edge in band]
        case Approach():
            sizes = [target.within]
        case Departure():
            sizes = [target.beyond]
        case Touchdown():
            sizes = []
        case _:
            assert_never(target)
    return max(filter(math.isfinite, sizes), default=0.0)


def _own_radius(
    rails: Rails, readout: Readout, goal_radius: float, arriving: bool = False
) -> float:
    """Enough for the ship's orbit, unless that would lose the ship and its goal in the distance."""
    orbit, distance = readout.orbit, norm(readout.state.position)
    low = max(orbit.periapsis, readout.radius)
    patience = 60 if not readout.objectives and orbit.apoapsis < math.inf else 8
    most = max(patience * low, 1.3 * distance, 1.6 * goal_radius)
    if arriving:  # The far side of a capture orbit matters less than the body.
        most = max(1.1 * distance, 1.15 * goal_radius)
    sphere = rails.soi(readout.primary) or math.inf
    return max(min(orbit.apoapsis, most, sphere), distance, 1.25 * readout.radius)


def _lap_radius(rails: Rails, centre: Centre | None, time: float) -> float:
    """Enough for a body's orbit, or for where it is now if it goes much further."""
    distance = norm(rails.state(centre, time, rails.parent(centre)).position)
    orbit = rails.orbit(centre)
    return min(orbit[0].apoapsis, 1.5 * distance) if orbit else distance


def _neighbourhood(rails: Rails, centre: Centre, time: float) -> float:
    """Enough for a body's satellites, or to see the body itself if it has none."""
    satellites = [other for other in rails.centres if rails.parent(other) == centre]
    laps = [_lap_radius(rails, satellite, time) for satellite in satellites[:50]]
    own = 4 * rails.radius(centre) if rails.mu(centre) else _lap_radius(rails, centre, time) / 20
    return max([own, *laps])
