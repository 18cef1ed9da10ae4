"""Warnings of a mission that cannot be won, or cannot be lost."""

import math
from collections.abc import Sequence

from game import units
from game.level.goals import Goal
from game.level.ideal import ideal_of
from game.level.level import Burn, Medals
from game.level.problems import Node
from game.level.ship import Start
from game.level.system import System
from game.orbit import elements_of
from game.orbit.vectors import add, norm
from game.sim.components import Centre, Fuel, Hazard
from game.sim.mission.objectives import Objective, OrbitGoal, Reach, Rendezvous


class Feasibility:
    """Looks over a mission whose ship and objectives are all sound."""

    def __init__(self, system: System, start: Start, goals: Sequence[Goal]) -> None:
        self.system, self.start, self.goals = system, start, goals
        world = system.blueprint.draft
        self.rails, self.ideal = world.rails, ideal_of(world)
        self.fuel = start.spec.delta_v
        for _, pickup in world.each(Fuel):
            self.fuel += pickup.delta_v
        self._debris: dict[Centre, list[Hazard]] = {}
        for _, hazard in system.hazards:
            if hazard.kind == "debris":
                self._debris.setdefault(hazard.around, []).append(hazard)

    def about_objectives(self) -> None:
        if self.ideal is not None and self.fuel < self.ideal:
            self.start.node["delta_v"].warn(
                f"There is {self._speed(self.fuel)} of fuel, less than the "
                f"{self._speed(self.ideal)} of delta-v that the ideal transfer takes. Give the "
                "ship about a fifth more than that."
            )
        if self.goals and all(self._met_at_once(goal.objective) for goal in self.goals):
            self.goals[0].node.warn("The ship starts on this orbit, and wins with no input.")
        for goal in self.goals:
            if self._walled_off(goal.objective):
                goal.node.warn(
                    "The ship would have to enter debris to meet this, and debris is a whole "
                    'shell. Move one of them, or make the hazard "radiation" with a "dose".'
                )

    def about_medals(self, node: Node, medals: Medals) -> None:
        for medal, limit in medals.delta_v.items():
            if self.ideal is not None and limit < self.ideal / 100:
                node["delta_v"][medal].warn(
                    f"No flight can earn this: it is {self._speed(limit)}, and the ideal transfer "
                    f"takes {self._speed(self.ideal)}. Check its unit."
                )

    def about_route(self, node: Node, route: Sequence[Burn]) -> None:
        spent = math.fsum(norm((burn.prograde, burn.radial, burn.normal)) for burn in route)
        if spent > self.fuel:
            node.warn(
                f"These burns take {self._speed(spent)}, and there is {self._speed(self.fuel)} of "
                "fuel. Check their units."
            )

    def _speed(self, speed: float) -> str:
        return units.describe(speed, "speed", self.system.si)

    def _met_at_once(self, goal: Objective) -> bool:
        if not isinstance(goal, OrbitGoal) or goal.around != self.start.centre:
            return False
        orbit = elements_of(self.start.state, self.rails.mu(goal.around))
        apsides = (goal.periapsis, orbit.periapsis), (goal.apoapsis, orbit.apoapsis)
        return goal.inclination is None and all(not band or band.holds(r) for band, r in apsides)

    def _walled_off(self, goal: Objective) -> bool:
        for centre in (goal.centre, self.rails.parent(goal.centre)):
            if centre is not None and centre in self._debris:
                home = self.rails.state(self.start.centre, 0.0, centre).position
                here = norm(add(home, self.start.state.position))
                low, high = self._distances(goal, centre)
                walls = self._debris[centre]
                if any(here < wall.inner < low or high < wall.outer < here for wall in walls):
                    return True
        return False

    def _distances(self, goal: Objective, centre: Centre) -> tuple[float, float]:
        """Between which distances from `centre` the ship is when it meets an objective."""
        if isinstance(goal, OrbitGoal) and goal.around == centre:
            low, high = goal.periapsis, goal.apoapsis
            return low.low if low else 0.0, high.high if high else math.inf
        orbit = self.rails.orbit(goal.centre)
        if orbit is None or self.rails.parent(goal.centre) != centre:
            return 0.0, math.inf
        near = goal.within if isinstance(goal, Reach | Rendezvous) else self.rails.soi(goal.centre)
        return orbit[0].periapsis - near, orbit[0].apoapsis + near
