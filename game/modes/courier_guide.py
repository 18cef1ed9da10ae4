"""What the guide adds in Courier, where there is no time for a search: waypoints and landings."""

import math
from dataclasses import dataclass, replace

from game.orbit.vectors import ZERO, dot, norm
from game.pilot.guide import orbits
from game.pilot.guide.adviser import counsel, first_met
from game.pilot.guide.aims import Advice, ApsisAim, BurnAim, Need, ShipState, SwingAim
from game.planning.axes import PROGRADE
from game.planning.descent.braking import last_moment_to_brake
from game.sim import World
from game.sim.components import Centre
from game.sim.courier.costs import Apsides
from game.sim.courier.destinations import LOWEST, ROUND, waiting_radius
from game.sim.courier.state import Courier, CourierJob
from game.sim.mission.objectives import Objective, OrbitGoal, Reach
from game.sim.mission.targets import Band
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_CORRIDOR = Band(0.45, 0.95)  # of the altitude that a dive must reach
_STEEP = Band(0.55, 0.85)  # the periapsis of a descent, in radii
_GENTLE = 0.7  # of the landing speed: a fall that needs no more braking
_REACTION = 0.65  # real seconds by which braking is cued before its last moment


@dataclass(frozen=True)
class SpeedAim(BurnAim):
    """Brake until the speed is in a band."""

    speed: Band

    def need(self, now: ShipState) -> Need:
        tolerance = (self.speed.high - self.speed.low) / 2
        return Need(PROGRADE, self.speed.middle - norm(now.state.velocity), tolerance)


class CourierAdviser:
    """Advice toward one job, where the guide's own rules have none or a poor one."""

    def __init__(self, world: World, job: CourierJob) -> None:
        self._mission, self._job = mission_of(world), job
        self._planet = world.get(self._mission.ship, Courier).planet.body
        self._reaction = _REACTION * world.settings.time_scale
        self._waypoint: OrbitGoal | None = None
        self._parked = job.kind not in ("station", "moon", "landing")

    def __call__(self, readout: Readout) -> Advice | None:
        job = self._job
        if readout.objective != job.objective or not readout.forecast.legs or readout.landed:
            return None
        if job.kind == "landing" and readout.primary == job.objective.centre:
            return _landing(readout, self._mission.acceleration, self._reaction)
        if job.kind == "dive":
            return _diving(readout, self._planet, job.radius)
        if readout.path.in_air and job.kind != "leave":
            return _climbing_out(readout)
        return None if self._parked else self._parking(readout)

    def _parking(self, readout: Readout) -> Advice | None:
        """The rules find a window only from a circle, so an ellipse is rounded off first."""
        job, orbit, home = self._job, readout.orbit, readout.primary == self._planet
        visited = (leg.primary for leg in readout.forecast.legs)
        self._parked = (
            (home and orbit.apoapsis < ROUND * orbit.periapsis and readout.thrust == ZERO)
            or (not home and job.kind != "station")
            or (home and job.objective.centre in visited)
            or first_met(Reach(job.objective.centre, 0.05 * job.radius), readout.forecast)
            < math.inf
        )
        if self._parked:
            return None
        self._waypoint = self._waypoint or self._circle(readout)
        return _advice_toward(readout, self._waypoint)

    def _circle(self, readout: Readout) -> OrbitGoal:
        orbit, size = readout.orbit, readout.path.rails.radius(self._planet)
        here = Apsides(orbit.periapsis, orbit.apoapsis, float(readout.primary != self._planet))
        radius = waiting_radius(here, self._job.radius, size)
        band = Band(0.95 * radius, 1.05 * radius)
        return OrbitGoal(self._planet, band, band)


def _advice_toward(readout: Readout, goal: Objective) -> Advice | None:
    return counsel(replace(readout, remaining=(goal,), open=(goal,))).advice


def _climbing_out(readout: Readout) -> Advice | None:
    """No orbit holds in the air. Wait to raise the periapsis, unless the apoapsis is sinking."""
    clear = Band(0.95 * LOWEST * readout.radius, 1.1 * LOWEST * readout.radius)
    if readout.orbit.apoapsis < 0.9 * clear.low:
        return orbits.advice_at(readout, ApsisAim(None, clear), 0.0)
    aim = ApsisAim(Band(0.8 * clear.low, clear.high), None)
    return orbits.advice_at(readout, aim, readout.orbit.to_apoapsis)


def _diving(readout: Readout, planet: Centre, depth: float) -> Advice | None:
    """Put the periapsis in the upper part of the air that is deep enough."""
    ground = readout.path.rails.radius(planet)
    corridor = Band(
        ground + _CORRIDOR.low * (depth - ground), ground + _CORRIDOR.high * (depth - ground)
    )
    if readout.primary == planet:
        if corridor.holds(readout.orbit.periapsis) or readout.path.in_air:
            return None
        far = norm(readout.state.position) > 1.15 * depth
        if far and readout.orbit.periapsis < depth and (swing := orbits.swing(readout, corridor)):
            return swing
    return _advice_toward(readout, OrbitGoal(planet, corridor))


def _landing(readout: Readout, acceleration: float, reaction: float) -> Advice | None:
    """In the moon's sphere: put the periapsis underground, and brake late."""
    legs = readout.forecast.legs
    if legs[0].ending in ("impact", "land"):
        return _braking(readout, acceleration, reaction) if legs[0].ending == "impact" else None
    steep = Band(_STEEP.low * readout.radius, _STEEP.high * readout.radius)
    passing = legs[0].ending == "leave" and dot(*readout.state) < 0
    aim = SwingAim(steep) if passing else ApsisAim(steep, None)
    need = aim.need(orbits.ship_state(readout))
    return Advice(aim, readout.time, need) if need else None


def _braking(readout: Readout, acceleration: float, reaction: float) -> Advice | None:
    leg, safe = readout.forecast.legs[0], readout.path.hull.landing_speed or 0.0
    last = last_moment_to_brake(leg.path, readout.time, leg.end, acceleration)
    start, aim = max(last - reaction, readout.time), SpeedAim(Band(0.05 * safe, _GENTLE * safe))
    need = aim.need(ShipState(start, leg.state(start), readout.mu))
    return Advice(aim, start - need.delta_v / acceleration / 2, need) if need.delta_v < 0 else None
