"""Launch windows: the synodic period, the phase angle, and when a Hohmann transfer leaves."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.orbit import exact, propagate
from game.orbit.frames import orbit_normal
from game.orbit.transfers import half_period
from game.orbit.vectors import State, Vector, cross, dot, norm, scaled
from game.planning.conic import Conic


def synodic_period(one: float, other: float, same_way: bool = True) -> float:
    """1 / |1/T1 - 1/T2|: the time after which two orbits stand at the same angle again."""
    rate = abs(1 / one - 1 / other) if same_way else 1 / one + 1 / other
    return 1 / rate if rate else math.inf


def phase_angle(state: State, position: Vector) -> float:
    """How far a point leads the ship around its orbit, in (-pi, pi]."""
    pole = orbit_normal(*state)
    return exact.atan2(dot(cross(state.position, position), pole), dot(state.position, position))


class HohmannWindow(NamedTuple):
    """After `wait` the ship is in the state `start`, and the target will be met at `radius`."""

    wait: float
    start: State
    radius: float


def hohmann_window(
    mu: float, state: State, target_after: Callable[[float], Vector], synodic: float, since: float
) -> HohmannWindow | None:
    """The first wait from `since` after which half an ellipse ends on the target."""

    def attempt(wait: float) -> tuple[float, HohmannWindow]:
        """With the angle by which the target leads the end of that transfer."""
        start, there = propagate(state, mu, wait), target_after(wait)
        for _ in range(3):
            there = target_after(wait + half_period(mu, norm(start.position), norm(there)))
        return phase_angle(start, scaled(there, -1.0)), HohmannWindow(wait, start, norm(there))

    early, lead = since, attempt(since)[0]
    for _ in range(26):
        late = early + synodic / 12
        next_lead = attempt(late)[0]
        if lead * next_lead <= 0 and abs(lead - next_lead) < math.pi:
            break
        early, lead = late, next_lead
    else:
        return None
    for _ in range(5):  # Regula falsi.
        middle, window = attempt(early + (late - early) * lead / (lead - next_lead))
        if middle * lead > 0:
            early, lead = window.wait, middle
        else:
            late, next_lead = window.wait, middle
    return window


class TimeScales:
    """How long transfers between two orbits take, and how long until every kind has come round.

    `shortest` and `longest` are the Hohmann times between their periapses and their apoapses.
    `lap` and `target_lap` are their periods, or stand in for those of open orbits.
    """

    def __init__(self, origin: Conic, target: Conic) -> None:
        self.origin, self.target = origin, target
        mu, here, there = origin.mu, norm(origin.state.position), norm(target.state.position)
        self.shortest = half_period(mu, min(here, origin.periapsis), target.periapsis)
        farthest = [min(conic.apoapsis, 3 * max(here, there)) for conic in (origin, target)]
        self.longest = half_period(mu, *farthest)
        self.typical = half_period(mu, here, there)
        self.lap = min(origin.period, 2 * self.longest)
        self.target_lap = min(target.period, 4 * self.longest)
        self.skew = norm(cross(origin.pole, target.pole)) > 1e-3
        # With planes this far apart, it may pay to go round the other way.
        self.opposed = dot(origin.pole, target.pole) < 0.3
        self.synodic = synodic_period(self.lap, self.target_lap, dot(origin.pole, target.pole) > 0)
        # Unless both are circles in one plane, it also matters where the target is on its orbit.
        self.lopsided = self.skew or max(origin.eccentricity, target.eccentricity) > 0.02

    @property
    def cycle(self) -> float:
        """The span of departures that holds every kind of window."""
        synodic = self.synodic if self.synodic < math.inf else 0.0
        return max(synodic, self.target_lap * self.lopsided, self.lap)
