"""Where a flight stands, and what the search is willing to pay from there."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.orbit.vectors import norm
from game.pilot.solver.trial import TrialFlight
from game.planning.bodies import conic_of, floor_of
from game.planning.conic import Conic
from game.planning.descent.surface import Surface
from game.planning.style import SearchStyle
from game.planning.transfers.ejection import Ejection
from game.sim.components import Centre, Hazard
from game.sim.forecast import forecast_of
from game.sim.mission.referee import with_hazards


@dataclass(frozen=True, slots=True)
class Move:
    """One step to try. `estimate` is its delta-v and that of the steps it needs after it."""

    estimate: float
    fly: Callable[[], TrialFlight | None]

    def dearer(self, delta_v: float) -> "Move":
        return Move(self.estimate + delta_v, self.fly)


class Situation:
    """`conic` is the orbit now, which lasts until `lasts`: the ship's loss, or a new primary."""

    def __init__(self, flight: TrialFlight, style: SearchStyle) -> None:
        self.flight, self.style = flight, style
        self.rails, self.now = flight.world.rails, flight.now
        mission, path = flight.mission, flight.path.fork(flight.now)
        self.acceleration = mission.acceleration
        self.goals = [objective.target for objective in mission.remaining]
        primary, state = path.state(self.now)
        assert primary is not None  # A level's ship starts around something with mass.
        self.primary: Centre = primary
        self.conic = Conic(self.rails.mu(primary), self.now, state)
        forecast = with_hazards(flight.world, mission, forecast_of(path, self.now, laps=1.5))
        self.legs = forecast.legs
        losses = (marker.time for marker in forecast.markers if marker.kind == "hazard")
        self.lost = min(losses, default=math.inf)  # to a hazard
        ends = (leg.end for leg in self.legs[:1] if leg.ending)  # A ship on the ground has no legs.
        self.lasts = min((*ends, self.lost))
        last = len(mission.remaining) == 1
        limit = min(mission.time_limit, style.by)
        self.deadline = self.now + (limit - self.now) * (1 if last else style.share)

    @property
    def surface(self) -> Surface:
        """Of the primary."""
        return Surface.of(self.flight.path, self.primary)

    def floor(self, centre: Centre) -> float:
        """The least distance clear of ground and debris: less, if the ship is that low already."""
        r = norm(self.conic.state.position) if centre == self.primary else math.inf
        floor = min(floor_of(self.rails, centre), (self.rails.radius(centre) + r) / 2)
        for _, hazard in self.flight.world.each(Hazard):
            if hazard.kind == "debris" and hazard.around == centre and hazard.outer < r:
                floor = max(floor, min(1.02 * hazard.outer, (hazard.outer + r) / 2))
        return floor

    def coasted(self, time: float) -> TrialFlight:
        """The flight just after a time, with no burn."""
        flight = self.flight.fork()
        flight.coast_to(time + flight.tick)
        return flight

    def orbit_of(self, body: Centre, around: Centre) -> Conic:
        return conic_of(self.rails, body, around, self.now)

    def ejection(self, bodies: Sequence[Centre]) -> Ejection:
        """Out of the spheres of `bodies`, from the ship's primary outward."""
        orbits = [self.conic, *(self.orbit_of(*pair) for pair in itertools.pairwise(bodies))]
        return Ejection(orbits, [self.floor(body) for body in bodies], self.lasts)
