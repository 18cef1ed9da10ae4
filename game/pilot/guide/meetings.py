"""Advice on meeting a body that circles the same primary as the ship."""

import math
from dataclasses import dataclass

import numpy as np

from game.orbit import State
from game.orbit.frames import orbit_normal
from game.orbit.vectors import Vector, norm, sub, vector
from game.pilot.guide.aims import Advice, ApsisAim, BurnAim, CountedAim, EnergyAim, Need, ShipState
from game.pilot.guide.orbits import ship_state
from game.planning.approach import closest_on_leg, relative_state
from game.planning.axes import largest_axis, on_orbit_axes
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.phasing import axis_for_period, phasing_period
from game.planning.transfers.windows import hohmann_window, phase_angle, synodic_period
from game.sim.components import Centre
from game.sim.mission.targets import Band
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

MOST_PHASING_LAPS = 3
_PARKED = 0.1  # Up to this eccentricity, a ship is taken to be waiting and not on its way.


@dataclass(frozen=True)
class TargetBody:
    """A body to come within `miss` of, seen from the ship's primary."""

    rails: Rails
    body: Centre
    primary: Centre | None
    miss: float

    def state(self, time: float) -> State:
        found = self.rails.track(self.body, np.array([time]), self.primary)[0].tolist()
        return State(vector(found[:3]), vector(found[3:]))


@dataclass(frozen=True)
class MatchAim(BurnAim):
    """One axis of the velocity relative to a target."""

    target: TargetBody
    speed: float
    axis: int

    def change(self, now: ShipState) -> Vector:
        wanted = self.target.state(now.time).velocity
        return on_orbit_axes(sub(wanted, now.state.velocity), now.state)

    def need(self, now: ShipState) -> Need | None:
        return Need(self.axis, self.change(now)[self.axis], 0.7 * self.speed)


def match(target: TargetBody, speed: float, then: ShipState) -> Advice | None:
    """Cancel the largest part of the relative velocity."""
    aim = MatchAim(target, speed, largest_axis(MatchAim(target, speed, 0).change(then)))
    need = aim.need(then)
    return Advice(aim, then.time, need) if need else None


def meet(readout: Readout, target: TargetBody) -> Advice | None:
    """A small correction if one will do; else the next transfer window, or a phasing orbit."""
    correction = _correction(readout, target)
    if readout.orbit.period == math.inf or (correction and readout.orbit.eccentricity > _PARKED):
        return correction
    r, there = norm(readout.state.position), norm(target.state(readout.time).position)
    lap = target.rails.period(target.body)
    if abs(there - r) < 0.02 * r + target.miss and lap < math.inf:
        return correction or _phasing(readout, target, lap)
    # A target on a nearby orbit may seem a near miss, though a transfer is cheaper.
    transfer = window(readout.time, readout.state, readout.mu, readout.orbit.period, target)
    return min(filter(None, (correction, transfer)), key=_cost, default=None)


def window(now: float, state: State, mu: float, period: float, target: TargetBody) -> Advice | None:
    """The next time at which half an ellipse from the ship's orbit ends on the target."""
    synodic = synodic_period(period, target.rails.period(target.body))
    if synodic > 1e3 * period:
        return None
    drift = 1 / synodic  # laps gained in unit time
    # A window that opened a moment ago still serves.
    early = -0.1 * target.miss / norm(target.state(now).position) / (math.tau * drift)
    found = hohmann_window(
        mu, state, lambda wait: target.state(now + wait).position, synodic, early
    )
    if found is None:
        return None
    wait, start, far = found
    band = Band(far - 0.2 * target.miss, far + 0.2 * target.miss)
    aim = ApsisAim(None, band) if far > norm(start.position) else ApsisAim(band, None)
    need = aim.need(ShipState(now + wait, start, mu))
    if need is None:
        return None
    grace = 0.7 * target.miss / far / (math.tau * drift)
    phase = phase_angle(start, target.state(now + wait).position)
    expires = now + wait + max(grace, 0.01 / drift)
    return Advice(aim, now + wait, need, expires, target.body, phase)


def _phasing(readout: Readout, target: TargetBody, lap: float) -> Advice | None:
    """Change the period, so that after whole laps the ship is back here with the target."""
    now = ship_state(readout)
    lead = phase_angle(readout.state, target.state(readout.time).position)
    r = norm(readout.state.position)
    found = []
    for laps in range(1, MOST_PHASING_LAPS + 1):
        tolerance = 0.4 * target.miss / norm(readout.state.velocity)
        for gained in (lead, lead - math.copysign(math.tau, lead)):
            period, spread = phasing_period(lap, gained, laps), tolerance / laps
            if period <= spread:
                continue
            band = Band(*(1 / axis_for_period(now.mu, period + x) for x in (spread, -spread)))
            need = EnergyAim(band).need(now)
            if need and 2 / band.middle - r > 1.02 * readout.radius:
                found.append(Advice(EnergyAim(band), now.time, need, now.time + lap / 200))
    # It takes the same again to stop there.
    affordable = [one for one in found if 2.4 * abs(one.need.delta_v) < readout.delta_v_left]
    return affordable[0] if affordable else min(found, key=_cost, default=None)


def _cost(advice: Advice) -> float:
    return abs(advice.need.delta_v)


def _correction(readout: Readout, target: TargetBody) -> Advice | None:
    """Steer a near miss onto the target, one axis at a time."""
    if not readout.forecast.legs:
        return None
    leg, now = readout.forecast.legs[0], ship_state(readout)
    time = closest_on_leg(leg, target.body)
    apart = norm(relative_state(leg.path, target.body, time).position)
    there = norm(target.state(time).position)
    if apart > min(6 * target.miss + 0.02 * there, 0.5 * there):
        return None
    # Close by and drifting, a short hop will do; on a transfer, arrive about when it would.
    coast = max(time - now.time, (leg.end - leg.start) / 8)
    stretches = (0.8, 0.88, 0.94, 0.98, 1.0, 1.02, 1.06, 1.12, 1.25)
    changes = [found for part in stretches if (found := _intercept(now, target, coast * part))]
    change = min(changes, key=norm, default=None)
    if change is None or norm(change) > min(0.5 * readout.delta_v_left, 0.25 * readout.speed):
        return None
    axis = largest_axis(change)
    # An error in speed grows along the track up to three times as fast as it would in a line.
    need = Need(axis, change[axis], min(target.miss / (3 * coast), 0.5 * abs(change[axis])))
    return Advice(CountedAim(need, now.spent), now.time, need, now.time + coast / 20)


def _intercept(now: ShipState, target: TargetBody, coast: float) -> Vector | None:
    """The burn, on the orbit's axes, that reaches the target after `coast`."""
    state, there = now.state, target.state(now.time + coast).position
    arc = lambert_arc(now.mu, orbit_normal(*state), state.position, there, coast)
    return arc and on_orbit_axes(sub(arc[0], state.velocity), state)
