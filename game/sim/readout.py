"""All that the instruments show of a mission, derived from the world after a step."""

import math
from dataclasses import dataclass, replace

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.kepler import period_of, shape, since_periapsis
from game.orbit.vectors import ZERO, State, Vector, norm, scaled
from game.sim.components import Centre, Entity
from game.sim.forecast import CIRCULAR, Forecast, forecast_of
from game.sim.mission.objectives import Objective
from game.sim.mission.referee import with_hazards
from game.sim.mission.state import Outcome, Task
from game.sim.physics.trajectory import Trajectory
from game.sim.queries import future
from game.sim.stepping import mission_of
from game.sim.world import World


@dataclass(frozen=True, slots=True)
class Orbit:
    """The conic through a state. Distances are from the centre; what never comes is infinite."""

    periapsis: float
    apoapsis: float
    eccentricity: float
    inclination: float
    period: float
    circular: bool  # then neither apsis has a countdown
    to_periapsis: float
    to_apoapsis: float
    circular_velocity: float
    escape_velocity: float


def orbit_of(state: State, mu: float) -> Orbit:
    r = norm(state.position)
    tilt = exact.acos(orbit_normal(*state)[2])
    if mu == 0 or r == 0:
        return Orbit(r, math.inf, math.inf, tilt, math.inf, False, math.inf, math.inf, 0.0, 0.0)
    periapsis, apoapsis, eccentricity = shape(*state, mu)
    period = period_of(*state, mu)
    circular = eccentricity < CIRCULAR
    to_periapsis = to_apoapsis = math.inf
    if not circular:
        since = since_periapsis(*state, mu)
        to_periapsis = -since if since < 0 else period - since
        to_apoapsis = period / 2 - since
    return Orbit(
        *(periapsis, apoapsis, eccentricity, tilt, period, circular, to_periapsis, to_apoapsis),
        circular_velocity=math.sqrt(mu / r),
        escape_velocity=math.sqrt(2 * mu / r),
    )


@dataclass(frozen=True, slots=True)
class Readout:
    """The ship now. Vectors are in world axes, relative to the primary."""

    time: float
    ticks: int
    warp: int
    primary: Centre | None
    primary_name: str
    mu: float
    radius: float  # the primary's
    state: State
    orbit: Orbit
    thrust: Vector  # as a fraction of full thrust
    delta_v_left: float
    delta_v_spent: float
    objectives: tuple[Objective, ...]
    met: int
    remaining: tuple[Objective, ...]  # single objectives that would win in this order
    open: tuple[Objective, ...]  # those that would count if they were met now
    tasks: tuple[Task, ...]  # the list of objectives, with their parts and the bonuses
    landed: bool
    outcome: Outcome
    reason: str
    forecast: Forecast  # the coast from now, which is flown if the engine is left off
    path: Trajectory

    @property
    def speed(self) -> float:
        return norm(self.state.velocity)

    @property
    def objective(self) -> Objective | None:
        """The one to meet next."""
        return self.remaining[0] if self.remaining else None

    def toward(self, objective: Objective | None) -> "Readout":
        """For a pilot who has picked one of the open objectives, as if it were the only one."""
        if objective is None or objective not in self.open:
            return self
        tasks = tuple(t for t in self.tasks if t.status == "open" and t.objective == objective)
        return replace(self, remaining=(objective,), open=(objective,), tasks=tasks)

    def ship_at(self, time: float) -> tuple[Centre | None, State]:
        """The primary and the state at a time within the last tick, to draw between ticks."""
        return self.path.state(time)


def read(world: World, ship: Entity | None = None, draft: bool = False) -> Readout:
    """Of a ship with a mission; by default, the first.

    In a burn each tick has a new forecast, which `draft` makes quicker and not exact.
    """
    mission, now = mission_of(world, ship), world.time
    path, rails = world.path(mission.ship), world.rails
    primary, state = path.state(now)
    coast, thrust = future(world, mission.ship, None, draft), ZERO
    if mission.outcome == "flying":
        thrust = scaled(path.push(now), 1 / mission.acceleration)
    return Readout(
        time=now,
        ticks=world.ticks,
        warp=world.settings.warp,
        primary=primary,
        primary_name=rails.name(primary),
        mu=rails.mu(primary),
        radius=rails.radius(primary),
        state=state,
        orbit=orbit_of(state, rails.mu(primary)),
        thrust=thrust,
        delta_v_left=path.fuel(now),
        delta_v_spent=path.spent(now),
        objectives=mission.objectives,
        met=mission.met,
        remaining=mission.remaining,
        open=mission.open,
        tasks=tuple(mission.tasks(now)),
        landed=path.landed,
        outcome=mission.outcome,
        reason=mission.reason,
        forecast=with_hazards(world, mission, forecast_of(coast, now)),
        path=path,
    )
