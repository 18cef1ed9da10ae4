"""Advice on leaving a planet, or a moon, for another body that circles the same parent."""

import math

from game.orbit import exact
from game.orbit.kepler import period_of
from game.orbit.vectors import norm, scaled
from game.pilot.guide.aims import Advice, EnergyAim
from game.pilot.guide.meetings import Target, angle_ahead, window
from game.pilot.guide.orbits import situation
from game.sim.objectives import Band
from game.sim.readout import Readout


def depart(readout: Readout, target: Target) -> Advice | None:
    """Leave in the primary's own transfer window, along its path or against it."""
    rails, lap = target.rails, readout.orbit.period
    mu = rails.mu(target.primary)
    if lap == math.inf or mu == 0:
        return None
    since = readout.time - lap  # The ship passes the right place only once a lap.
    home = rails.state(readout.primary, since, target.primary)
    year = period_of(*home, mu)
    transfer = window(since, home, mu, year, target) if year < math.inf else None
    if transfer is None:
        return None
    excess, r = transfer.need.delta_v, norm(readout.state.position)
    give = max(transfer.need.give, 0.002 * abs(excess))
    # The speed wanted is that at the edge of the sphere, where some climb is still left.
    edge = 2 / rails.soi(readout.primary)
    fast, slow = abs(excess) + give, abs(excess) - give
    aim = EnergyAim(Band(edge - fast * fast / readout.mu, edge - slow * slow / readout.mu))
    swept = exact.acos(-1 / (1 + r * excess * excess / readout.mu))  # periapsis to asymptote

    wait = max(transfer.time - readout.time - lap / 2, -lap / 200)
    for attempt in range(3):
        heading = rails.state(readout.primary, readout.time + wait, target.primary).velocity
        ahead = angle_ahead(situation(readout, wait).state, scaled(heading, excess)) - swept
        ahead = ahead % math.tau if attempt == 0 else math.remainder(ahead, math.tau)
        wait += ahead / math.tau * lap
    need = aim.need(situation(readout, wait))
    time = readout.time + wait
    return Advice(aim, time, need, time + lap / 30) if need else None
