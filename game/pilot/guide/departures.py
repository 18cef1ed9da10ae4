"""Advice on leaving a planet, or a moon, for its parent or another body that circles it."""

import math

from game.orbit.kepler import period_of
from game.orbit.vectors import norm, scaled
from game.pilot.guide.aims import Advice, ApsisAim, EnergyAim, Need, ShipState
from game.pilot.guide.meetings import TargetBody, window
from game.pilot.guide.orbits import ship_state
from game.planning.transfers.ejection import ejection_angle
from game.planning.transfers.windows import phase_angle
from game.sim.mission.targets import Band, OrbitTarget
from game.sim.readout import Readout


def depart(readout: Readout, target: TargetBody) -> Advice | None:
    """Leave in the primary's own transfer window, along its path or against it."""
    rails, lap = target.rails, readout.orbit.period
    mu = rails.mu(target.primary)
    if lap == math.inf or mu == 0:
        return None
    since = readout.time - lap  # The ship passes the right place only once a lap.
    home = rails.state(readout.primary, since, target.primary)
    year = period_of(*home, mu)
    transfer = window(since, home, mu, year, target) if year < math.inf else None
    return transfer and _eject(readout, transfer.time, transfer.need)


def descend(readout: Readout, goal: OrbitTarget) -> Advice | None:
    """Leave against the primary's path, to fall to a lower orbit around its parent."""
    rails, lap = readout.path.rails, readout.orbit.period
    if lap == math.inf or goal.periapsis is None:
        return None
    home = rails.state(readout.primary, readout.time, goal.centre)
    need = ApsisAim(goal.periapsis, None).need(ShipState(readout.time, home, rails.mu(goal.centre)))
    return _eject(readout, readout.time, need) if need and need.delta_v < 0 else None


def _eject(readout: Readout, about: float, need: Need) -> Advice | None:
    """The burn near a time that changes the speed around the primary's parent by `need`."""
    rails, lap = readout.path.rails, readout.orbit.period
    parent = rails.parent(readout.primary)
    excess, r = need.delta_v, norm(readout.state.position)
    tolerance = max(need.tolerance, 0.002 * abs(excess))
    # The speed wanted is that at the edge of the sphere, where some climb is still left.
    edge = 2 / rails.soi(readout.primary)
    fast, slow = abs(excess) + tolerance, abs(excess) - tolerance
    aim = EnergyAim(Band(edge - fast * fast / readout.mu, edge - slow * slow / readout.mu))
    swept = ejection_angle(readout.mu, r, excess)

    wait = max(about - readout.time - lap / 2, -lap / 200)
    for attempt in range(3):
        heading = rails.state(readout.primary, readout.time + wait, parent).velocity
        ahead = phase_angle(ship_state(readout, wait).state, scaled(heading, excess)) - swept
        ahead = ahead % math.tau if attempt == 0 else math.remainder(ahead, math.tau)
        wait += ahead / math.tau * lap
    burn = aim.need(ship_state(readout, wait))
    time = readout.time + wait
    return Advice(aim, time, burn, time + lap / 30) if burn else None
