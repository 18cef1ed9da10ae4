"""A flight is searched in stages, each of which ends at a landing or at the win.

A ship at rest on the ground has forgotten how it came there, so little is lost by the cut.
"""

import math
from dataclasses import dataclass, replace

from game.level import Level
from game.pilot.optimiser.keys import COAST, SHORTEST
from game.sim import World
from game.sim.command import Held
from game.sim.mission.objectives import Objective
from game.sim.mission.progress import Progress
from game.sim.mission.state import Mission
from game.sim.mission.targets import Touchdown
from game.sim.stepping import mission_of, step

Itinerary = tuple[Objective, ...]  # single objectives, in the order in which they are met

_MOST_SETTLING = 150  # ticks, for a ship that its engine has lifted again as it landed


@dataclass(frozen=True, slots=True)
class FlightStage:
    """The flight after the commands `before`.

    An `itinerary` stands in for the objectives that are left. `reserve` is fuel that is kept back.
    """

    level: Level
    before: tuple[Held, ...] = ()
    itinerary: Itinerary | None = None
    reserve: float = 0.0

    @property
    def previous_warp(self) -> int | None:
        return self.before[-1][0].warp if self.before else None

    def world(self, held: list[Held] | None = None) -> World:
        """At the stage's start, or after some commands from there."""
        world = self.level.world()
        mission = mission_of(world)
        for command, ticks in self.before:
            step(world, command, ticks)
        if self.itinerary is not None:
            mission.objectives, mission.bonus = self.itinerary, ()
            mission.met, mission.parts = 0, Progress()
        if self.reserve:
            world.path(mission.ship).capacity -= self.reserve
        for command, ticks in held or ():
            step(world, command, ticks)
        return world

    def part_of(self, held: list[Held]) -> list[Held]:
        """The commands that are given before it ends."""
        world = self.world()
        for count, (command, ticks) in enumerate(held, 1):
            step(world, command, ticks)
            if mission_of(world).outcome != "flying":
                return held[:count]
        return held

    def met_by(self, held: list[Held]) -> Itinerary:
        """The single objectives that these commands meet."""
        already = len(_met(mission_of(self.world())))
        return _met(mission_of(self.world(held)))[already:]

    def until_landing(self, seeds: list[list[Held]]) -> "FlightStage":
        """Cut short at the first landing that these wins, which all make the same, go on from.

        It may spend its own share of the fuel that they leave unused.
        """
        if not (first := first_landing(self.met_by(seeds[0]))):
            return self
        cut = replace(self, itinerary=first)
        reserves = []
        for seed in seeds:
            (fuel, start), (_, landed), (spare, won) = map(
                _gauges, (self.world(), cut.world(seed), self.world(seed))
            )
            reserves.append(fuel - (landed - start) * (1 + spare / (won - start or 1.0)))
        return replace(cut, reserve=max(min(reserves), 0.0) if fuel < math.inf else 0.0)

    def after_landing(self, held: list[Held]) -> "FlightStage | None":
        """The rest of the level, from where these commands have set the ship down."""
        for ticks in range(SHORTEST, _MOST_SETTLING, SHORTEST):
            rest = FlightStage(self.level, (*self.before, *held, (COAST, ticks)))
            world = rest.world()
            if world.path(mission_of(world).ship).landed:
                return rest
        return None


def first_landing(itinerary: Itinerary) -> Itinerary:
    """Its objectives up to the first landing that is not its end. Empty if there is none."""
    for count, objective in enumerate(itinerary[:-1], 1):
        if isinstance(objective.target, Touchdown):
            return itinerary[:count]
    return ()


def _met(mission: Mission) -> Itinerary:
    return tuple(mission.at(place) for place in mission.parts.met if place[0] >= 0)


def _gauges(world: World) -> tuple[float, float]:
    """The delta-v that is left, and that is spent."""
    path = world.path(mission_of(world).ship)
    return path.fuel(world.time), path.spent(world.time)
