"""What the camera should show: the ship with its target, or whatever the player has chosen."""

import math

from game.orbit.vectors import ZERO, add, norm, scaled, sub
from game.render.camera import Aim, Focus
from game.render.flight.frame import Pose
from game.sim.components import Centre
from game.sim.mission.objectives import Objective, OrbitGoal, Reach, Rendezvous
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

_SPAN_PER_RADIUS = 2 / 0.77  # what is framed clears the panels above and below it
_SMALL_ORBIT = 1 / 30  # of the span: any smaller gets a close-up
_NEAR_TARGET = 1 / 16


def goal_of(readout: Readout) -> Objective | None:
    """The objective to show: the next, or the last once all are met."""
    return readout.objective or (readout.objectives[-1] if readout.objectives else None)


def aim_for(focus: Focus | None, rails: Rails, readout: Readout, pose: Pose) -> Aim:
    if focus is None:
        return _mission(rails, readout, pose)
    if focus == "ship":
        span = _SPAN_PER_RADIUS * (_own_radius(rails, readout, 0) + norm(pose.state.position))
        return Aim(pose.primary, span, pose.state.position)
    if focus == pose.primary:
        return Aim(focus, _SPAN_PER_RADIUS * _own_radius(rails, readout, 0))
    return Aim(focus, _SPAN_PER_RADIUS * _neighbourhood(rails, focus, pose.time))


def close_up(rails: Rails, readout: Readout, pose: Pose, span: float) -> Aim | None:
    """A second view of what is too small to fly by in a picture `span` across, if anything is."""
    goal, ship = goal_of(readout), pose.state.position
    if isinstance(goal, Reach | Rendezvous) and rails.mu(goal.body) == 0:
        gap = norm(sub(ship, rails.state(goal.body, pose.time, pose.primary).position))
        if gap < _NEAR_TARGET * span and goal.within < _SMALL_ORBIT * span / 2:
            return Aim(goal.body, 2.7 * max(gap, 1.5 * goal.within))
    if 0 < norm(ship) < _SMALL_ORBIT * span and readout.orbit.apoapsis < 2 * _SMALL_ORBIT * span:
        return Aim(pose.primary, 2.7 * _own_radius(rails, readout, 0))
    return None


def _mission(rails: Rails, readout: Readout, pose: Pose) -> Aim:
    """Centred on the innermost body that holds both the ship and the target."""
    goal, time = goal_of(readout), pose.time
    ours = [*rails.lineage(pose.primary), None]
    theirs = [*rails.lineage(goal.centre), None] if goal else ours
    anchor = next(centre for centre in ours if centre in theirs)
    radius = _goal_radius(goal)
    if anchor is None and goal is not None and pose.primary is not None:
        # Nothing circles anything here, so look between the two.
        apart = rails.state(goal.centre, time, pose.primary).position
        if rails.mu(goal.centre) == 0 and len(ours) == len(theirs) == 2:  # It hangs by the primary.
            radius += norm(apart)
            radius = max(radius, _own_radius(rails, readout, radius))
            return Aim(pose.primary, _SPAN_PER_RADIUS * radius, ZERO, pose.state.position)
        radius = norm(apart) / 2 + max(radius, _own_radius(rails, readout, 0))
        return Aim(pose.primary, _SPAN_PER_RADIUS * radius, scaled(apart, 0.5), pose.state.position)
    if theirs[0] != anchor:
        radius += _lap_radius(rails, theirs[theirs.index(anchor) - 1], time)
    if pose.primary == anchor:
        radius, ship = max(radius, _own_radius(rails, readout, radius)), pose.state.position
    else:
        ship = add(rails.state(pose.primary, time, anchor).position, pose.state.position)
        radius = max(radius, norm(ship), _lap_radius(rails, ours[ours.index(anchor) - 1], time))
    return Aim(anchor, _SPAN_PER_RADIUS * radius, ZERO, ship)


def _goal_radius(goal: Objective | None) -> float:
    if isinstance(goal, OrbitGoal):
        edges = [edge for band in (goal.periapsis, goal.apoapsis) if band for edge in band]
        return max(filter(math.isfinite, edges), default=0.0)
    return goal.within if isinstance(goal, Reach | Rendezvous) and goal.within < math.inf else 0.0


def _own_radius(rails: Rails, readout: Readout, goal_radius: float) -> float:
    """Enough for the ship's orbit, unless that would lose the ship and its goal in the distance."""
    orbit, distance = readout.orbit, norm(readout.state.position)
    low = max(orbit.periapsis, readout.radius)
    patience = 60 if not readout.objectives and orbit.apoapsis < math.inf else 8
    most = max(patience * low, 1.3 * distance, 1.6 * goal_radius)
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
