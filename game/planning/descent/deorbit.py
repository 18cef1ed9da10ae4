"""When to leave an orbit so as to come down at a site."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.orbit import exact
from game.orbit.transfers import apsis_speed, half_period
from game.orbit.vectors import Vector, cross, dot, norm, scaled, unit
from game.planning.conic import Conic
from game.planning.descent.entry import dive
from game.planning.descent.surface import Surface
from game.planning.impulse import Impulse
from game.planning.targeting.constraints import Reading
from game.sim.physics.trajectory import Trajectory

_SCAN = 12  # looks in each lap of the ship, or turn of the ground
_REFINEMENTS = 4


class Fall(NamedTuple):
    """From a de-orbit burn to the ground: the angle about the orbit's pole, and the time."""

    arc: float
    duration: float


class Overflight(NamedTuple):
    """A burn at `time` comes down abreast of `site`, which is `cross_range` radians off."""

    time: float
    site: Vector
    cross_range: float


def deorbit_burn(conic: Conic, time: float, periapsis: float) -> Impulse:
    """Onto half an ellipse, down to a periapsis on the far side."""
    state = conic.at(time)
    speed = apsis_speed(conic.mu, norm(state.position), periapsis)
    return Impulse(time, state, scaled(unit(cross(conic.pole, state.position)), speed), conic.mu)


def half_ellipse(conic: Conic, periapsis: float) -> Fall:
    return Fall(math.pi, half_period(conic.mu, 1 / conic.inverse_axis, periapsis))


def overflights(
    surface: Surface, conic: Conic, longitude: float, fall: Fall, since: float, until: float
) -> Iterator[Overflight]:
    """Each time between two at which a fall would end nearest to a site."""

    def ahead(time: float) -> float:
        """The angle by which the site lies beyond the end of the fall."""
        site = surface.site(longitude, time + fall.duration)
        angle = conic.anomaly_of(site) - conic.anomaly_of(conic.at(time).position)
        return math.remainder(angle - fall.arc, math.tau)

    step = math.tau / max(math.tau / conic.period, abs(surface.spin)) / _SCAN
    early, before = since, ahead(since)
    while early < until:
        late, after = early + step, ahead(early + step)
        if before * after <= 0 and abs(before - after) < math.pi and before != after:
            time, slope = early, (after - before) / step
            for _ in range(_REFINEMENTS):
                time = min(max(time - ahead(time) / slope, early), late)
            site = surface.site(longitude, time + fall.duration)
            yield Overflight(time, site, abs(math.pi / 2 - exact.acos(dot(unit(site), conic.pole))))
        early, before = late, after


@dataclass(frozen=True, slots=True)
class SiteConstraint:
    """Come down through the air to within `tolerance` of a site, at about the time `due`."""

    surface: Surface
    longitude: float
    tolerance: float
    due: float
    room: tuple[int, float] = (0, 0.0)

    def read(self, path: Trajectory, since: float) -> Reading | None:
        fate, time, state = dive(self.surface, path, since, self.due, to_ground=True)
        if fate != "down":
            return None
        east, _, north = self.surface.toward(self.longitude, time, state.position)
        return Reading([east / self.tolerance, north / self.tolerance], time)
