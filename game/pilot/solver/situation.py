"""Where a flight stands, and what the search is willing to pay from there."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from game.orbit.vectors import norm
from game.pilot.solver.conic import Conic
from game.pilot.solver.flight import Flight
from game.sim.components import Centre, Hazard
from game.sim.forecast import forecast_of
from game.sim.mission.referee import with_hazards
from game.sim.physics.ephemeris import HOST
from game.sim.physics.rails import Rails


@dataclass(frozen=True, slots=True)
class Style:
    """How to fly.

    `slack` is the share of each tolerance that is used to save fuel. `patience` stretches the
    waits and detours that are considered. `haste` is the delta-v that a unit of mission time is
    worth. `share` is the part of the time left that any objective but the last may take. A
    `hurried` search is content with its first win. `by` is a deadline of the search's own.
    """

    slack: float = 0.9
    patience: float = 1.0
    haste: float = 0.0
    share: float = 1.0
    hurried: bool = False
    by: float = math.inf

    def price(self, delta_v: float, duration: float, natural: float) -> float:
        """Delta-v, marked up for taking long beside the `natural` time of such a trip."""
        delay = 0.002 * math.sqrt(max(duration, 0.0) / natural) / self.patience
        return delta_v * (1 + delay) + self.haste * duration


@dataclass(frozen=True, slots=True)
class Move:
    """One step to try. `estimate` is its delta-v and that of the steps it needs after it."""

    estimate: float
    fly: Callable[[], Flight | None]


class Situation:
    """`conic` is the orbit now, which lasts until `lasts`: the ship's loss, or a new primary."""

    def __init__(self, flight: Flight, style: Style) -> None:
        self.flight, self.style = flight, style
        self.rails, self.now = flight.world.rails, flight.now
        mission, path = flight.mission, flight.path.fork(flight.now)
        self.acceleration = mission.acceleration
        primary, state = path.state(self.now)
        assert primary is not None  # A level's ship starts around something with mass.
        self.primary: Centre = primary
        self.conic = Conic(self.rails.mu(primary), self.now, state)
        forecast = with_hazards(flight.world, mission, forecast_of(path, self.now, laps=1.5))
        self.legs = forecast.legs
        losses = (marker.time for marker in forecast.markers if marker.kind == "hazard")
        self.lost = min(losses, default=math.inf)  # to a hazard
        self.lasts = min(self.legs[0].end if self.legs[0].ending else math.inf, self.lost)
        last = mission.met == len(mission.objectives) - 1
        limit = min(mission.time_limit, style.by)
        self.deadline = self.now + (limit - self.now) * (1 if last else style.share)

    def floor(self, centre: Centre) -> float:
        """The least distance clear of ground and debris: less, if the ship is that low already."""
        r = norm(self.conic.state.position) if centre == self.primary else math.inf
        floor = min(floor_of(self.rails, centre), (self.rails.radius(centre) + r) / 2)
        for _, hazard in self.flight.world.each(Hazard):
            if hazard.kind == "debris" and hazard.around == centre and hazard.outer < r:
                floor = max(floor, min(1.02 * hazard.outer, (hazard.outer + r) / 2))
        return floor

    def orbit_of(self, body: Centre, around: Centre, time: float) -> Conic:
        """A body's orbit at a time. Its own mass quickens it, so this is not a ship's."""
        orbit = self.rails.orbit(body)
        mu = orbit[1] if orbit and self.rails.parent(body) == around else self.rails.mu(around)
        return Conic(mu, time, self.rails.state(body, time, around))


def floor_of(rails: Rails, centre: Centre) -> float:
    """Just clear of a body's surface, or well clear of both members of a pair."""
    if not isinstance(centre, tuple):
        return max(1.02 * rails.radius(centre), 1e-6 * min(rails.soi(centre), 1.0))
    orbits = (rails.orbit(member) for member in centre)
    return 2.5 * max(orbit[0].apoapsis for orbit in orbits if orbit)


def hosts(rails: Rails, centre: Centre) -> list[Centre]:
    """`centre`, the primary outside its sphere, and so on outward."""
    line = [centre]
    while (row := int(rails.table[rails.index(line[-1]), HOST])) > 0:
        host = rails.centres[row]
        assert host is not None  # Only row 0 is the origin.
        line.append(host)
    return line
