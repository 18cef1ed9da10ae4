"""Which body the computer steers by, and how the mission wants it passed."""

import math
from dataclasses import dataclass

from game.orbit.frames import orbit_normal
from game.orbit.vectors import Vector
from game.sim.components import Centre
from game.sim.mission.objectives import OrbitGoal, Reach, Rendezvous
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

_LOW_PASS = 1.5  # radii from the centre, where the mission does not say


@dataclass(frozen=True, slots=True)
class Arrival:
    """Pass `body` at `periapsis`, and there slow to `speed`: infinite for a flyby."""

    body: Centre
    periapsis: float
    speed: float
    clockwise: bool | None = None  # against the body's own way round; None if either will do


def mission_target(readout: Readout) -> Centre | None:
    """The next objective's body; or its planet, while the ship is outside that one's sphere."""
    if readout.objective is None:
        return None
    rails = readout.path.rails
    ours = rails.lineage(readout.primary)
    theirs = rails.lineage(readout.objective.centre)
    apart = [centre for centre in theirs if centre not in ours]
    target = apart[-1] if apart else theirs[0]
    return target if rails.parent(target) is not None else None


def candidates(readout: Readout) -> list[Centre]:
    """What circles the primary, then what circles beside it, each from the inside out."""
    rails, found = readout.path.rails, []
    for parent in rails.lineage(readout.primary):
        around = [
            (orbit[0].periapsis, rails.index(centre), centre)
            for centre in rails.centres
            if centre is not None and centre != readout.primary and rails.parent(centre) == parent
            if (orbit := rails.orbit(centre))
        ]
        found += [centre for *_, centre in sorted(around)]
    return found


def arrival_at(readout: Readout, body: Centre) -> Arrival:
    """By the last of the objectives about that body which come next."""
    rails = readout.path.rails
    mu, radius = rails.mu(body), rails.radius(body)
    low = min(_LOW_PASS * radius or math.inf, rails.soi(body) / 2)
    stays = not readout.objectives
    arrival = Arrival(body, low, (math.sqrt(mu / low) if mu else 0.0) if stays else math.inf)
    for goal in readout.objectives[readout.met :]:
        if rails.index(goal.centre) != rails.index(body):
            break
        if isinstance(goal, OrbitGoal):
            return _in_orbit(goal, mu, low)
        if isinstance(goal, Reach | Rendezvous):
            near = min(low, (radius + goal.within) / 2)
            arrival = Arrival(body, near, 0.0 if isinstance(goal, Rendezvous) else math.inf)
    return arrival


def pole_of(rails: Rails, body: Centre, time: float) -> Vector:
    """The normal of a body's own orbit."""
    return orbit_normal(*rails.state(body, time, rails.parent(body)))


def _in_orbit(goal: OrbitGoal, mu: float, low: float) -> Arrival:
    near, far = (
        band.middle if band and math.isfinite(band.middle) else None
        for band in (goal.periapsis, goal.apoapsis)
    )
    near = near or min(low, far or low)
    far = far or near
    clockwise = None if goal.inclination is None else goal.inclination > math.pi / 2
    return Arrival(goal.around, near, math.sqrt(2 * mu * far / (near * (near + far))), clockwise)
