"""Advice on meeting a body that circles the same primary as the ship."""

import math
from dataclasses import dataclass

import numpy as np

from game.orbit import State, exact, lambert, propagate
from game.orbit.frames import orbit_normal
from game.orbit.transfers import half_period
from game.orbit.vectors import Vector, cross, dot, norm, scaled, sub, vector
from game.pilot.guide.aims import (
    Advice,
    Aim,
    ApsisAim,
    CountedAim,
    EnergyAim,
    Need,
    Situation,
    largest_axis,
    on_orbit_axes,
)
from game.pilot.guide.orbits import situation
from game.sim.components import Centre
from game.sim.mission.targets import Band
from game.sim.physics.rails import Rails
from game.sim.readout import Readout

MOST_PHASING_LAPS = 3
_PARKED = 0.1  # Up to this eccentricity, a ship is taken to be waiting and not on its way.


@dataclass(frozen=True)
class Target:
    """A body to come within `miss` of, seen from the ship's primary."""

    rails: Rails
    body: Centre
    primary: Centre | None
    miss: float

    def state(self, time: float) -> State:
        found = self.rails.track(self.body, np.array([time]), self.primary)[0].tolist()
        return State(vector(found[:3]), vector(found[3:]))


@dataclass(frozen=True)
class MatchAim(Aim):
    """One axis of the velocity relative to a target."""

    target: Target
    speed: float
    axis: int

    def change(self, now: Situation) -> Vector:
        wanted = self.target.state(now.time).velocity
        return on_orbit_axes(sub(wanted, now.state.velocity), now.state)

    def need(self, now: Situation) -> Need | None:
        return Need(self.axis, self.change(now)[self.axis], 0.7 * self.speed)


def match(target: Target, speed: float, then: Situation) -> Advice | None:
    """Cancel the largest part of the relative velocity."""
    aim = MatchAim(target, speed, largest_axis(MatchAim(target, speed, 0).change(then)))
    need = aim.need(then)
    return Advice(aim, then.time, need) if need else None


def meet(readout: Readout, target: Target) -> Advice | None:
    """A small correction if one will do; else the next transfer window, or a phasing orbit."""
    correction = _correction(readout, target)
    if readout.orbit.period == math.inf or (correction and readout.orbit.eccentricity > _PARKED):
        return correction
    r, there = norm(readout.state.position), norm(target.state(readout.time).position)
    lap = target.rails.period(target.body)
    if abs(there - r) < 0.02 * r + target.miss and lap < math.inf:
        return correction or _phasing(readout, target, lap)
    # A target that merely passes in the next lane is no near miss.
    transfer = window(readout.time, readout.state, readout.mu, readout.orbit.period, target)
    return min(filter(None, (correction, transfer)), key=_cost, default=None)


def angle_ahead(state: State, position: Vector) -> float:
    """How far a point leads the ship around its orbit, in (-pi, pi]."""
    pole = orbit_normal(*state)
    return exact.atan2(dot(cross(state.position, position), pole), dot(state.position, position))


def window(now: float, state: State, mu: float, period: float, target: Target) -> Advice | None:
    """The next time at which half an ellipse from the ship's orbit ends on the target."""

    def attempt(wait: float) -> tuple[float, State, float]:
        """By what angle the target leads the end of the transfer; its start; its far radius."""
        start = propagate(state, mu, wait)
        there = target.state(now + wait).position
        for _ in range(3):
            coast = half_period(mu, norm(start.position), norm(there))
            there = target.state(now + wait + coast).position
        return angle_ahead(start, scaled(there, -1.0)), start, norm(there)

    lap = target.rails.period(target.body)
    drift = abs(1 / period - 1 / lap)  # laps gained in unit time
    if drift * period < 1e-3:
        return None
    stride = 1 / drift / 12
    # A window that opened a moment ago still serves.
    early = -0.1 * target.miss / norm(target.state(now).position) / (math.tau * drift)
    lead = attempt(early)[0]
    for _ in range(26):
        late, next_lead = early + stride, attempt(early + stride)[0]
        if lead * next_lead <= 0 and abs(lead - next_lead) < math.pi:
            break
        early, lead = late, next_lead
    else:
        return None
    for _ in range(5):
        wait = early + (late - early) * lead / (lead - next_lead)
        middle, start, far = attempt(wait)
        if middle * lead > 0:
            early, lead = wait, middle
        else:
            late, next_lead = wait, middle
    band = Band(far - 0.2 * target.miss, far + 0.2 * target.miss)
    aim = ApsisAim(None, band) if far > norm(start.position) else ApsisAim(band, None)
    need = aim.need(Situation(now + wait, start, mu))
    if need is None:
        return None
    grace = 0.7 * target.miss / far / (math.tau * drift)
    phase = angle_ahead(start, target.state(now + wait).position)
    expires = now + wait + max(grace, 0.01 / drift)
    return Advice(aim, now + wait, need, expires, target.body, phase)


def _phasing(readout: Readout, target: Target, lap: float) -> Advice | None:
    """Change the period, so that after whole laps the ship is back here with the target."""
    now = situation(readout)
    lead = angle_ahead(readout.state, target.state(readout.time).position) / math.tau
    r = norm(readout.state.position)
    found = []
    for laps in range(1, MOST_PHASING_LAPS + 1):
        give = 0.4 * target.miss / norm(readout.state.velocity)
        for gained in (lead, lead - math.copysign(1, lead)):
            periods = ((lap * (laps - gained) + side * give) / laps for side in (1, -1))
            band = Band(*(_inverse_axis(period, readout.mu) for period in periods))
            need = EnergyAim(band).need(now)
            if need and 2 / band.middle - r > 1.02 * readout.radius:
                found.append(Advice(EnergyAim(band), now.time, need, now.time + lap / 200))
    # It takes the same again to stop there.
    affordable = [one for one in found if 2.4 * abs(one.need.delta_v) < readout.delta_v_left]
    return affordable[0] if affordable else min(found, key=_cost, default=None)


def _cost(advice: Advice) -> float:
    return abs(advice.need.delta_v)


def _inverse_axis(period: float, mu: float) -> float:
    return exact.cbrt(math.tau * math.tau / (mu * period * period)) if period > 0 else math.inf


def _correction(readout: Readout, target: Target) -> Advice | None:
    """Steer a near miss onto the target, one axis at a time."""
    if not readout.forecast.legs:
        return None
    leg, now = readout.forecast.legs[0], situation(readout)
    times = np.linspace(leg.start, leg.end, 97)
    apart = np.sqrt(np.square(leg.states(times, target.body)[:, :3]).sum(axis=1))
    nearest = int(apart.argmin())
    there = norm(target.state(float(times[nearest])).position)
    if apart[nearest] > min(6 * target.miss + 0.02 * there, 0.5 * there):
        return None
    # Close by and drifting, a short hop will do; on a transfer, arrive about when it would.
    coast = max(float(times[nearest]) - now.time, (leg.end - leg.start) / 8)
    stretches = (0.8, 0.88, 0.94, 0.98, 1.0, 1.02, 1.06, 1.12, 1.25)
    changes = [found for part in stretches if (found := _intercept(now, target, coast * part))]
    change = min(changes, key=norm, default=None)
    if change is None or norm(change) > min(0.5 * readout.delta_v_left, 0.25 * readout.speed):
        return None
    axis = largest_axis(change)
    # An error in speed grows along the track up to three times as fast as it would in a line.
    need = Need(axis, change[axis], min(target.miss / (3 * coast), 0.5 * abs(change[axis])))
    return Advice(CountedAim(need, now.spent), now.time, need, now.time + coast / 20)


def _intercept(now: Situation, target: Target, coast: float) -> Vector | None:
    """The burn, on the orbit's axes, that reaches the target after `coast`."""
    position, velocity = now.state
    there = target.state(now.time + coast).position
    try:
        wanted, _ = lambert(now.mu, position, there, coast, cross(position, velocity)[2] >= 0)
    except (ValueError, ArithmeticError):
        return None
    return on_orbit_axes(sub(wanted, velocity), now.state)
