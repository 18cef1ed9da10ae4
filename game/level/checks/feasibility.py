"""Warnings of a mission that cannot be won, or cannot be lost."""

import math
from collections.abc import Sequence
from typing import assert_never

from game import units
from game.level.goals import Goal
from game.level.ideal import ideal_of
from game.level.level import Burn, Medals
from game.level.problems import Node
from game.level.ship import Start
from game.level.system import System
from game.orbit import elements_of
from game.orbit.vectors import add, norm
from game.sim.components import TICKS_PER_SECOND, Centre, Fuel, Hazard
from game.sim.mission.objectives import Objective
from game.sim.mission.state import Mission
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Touchdown

_MEDAL_FLOOR = 0.5  # of the ideal: the edge of a band, or an assist, seldom saves more
_MOST_TANKS = 1_000_000
_MOST_TICKS = 1e15  # Past it, a float cannot tell one tick from the next.


class Feasibility:
    """Looks over a mission whose ship and objectives are all sound."""

    def __init__(self, system: System, start: Start, goals: Sequence[Goal]) -> None:
        self.system, self.start, self.goals = system, start, goals
        world = system.blueprint.draft
        self.rails, self.ideal = world.rails, ideal_of(world)
        self._singles = [single for goal in goals for single in goal.singles()]
        self.mission = world.get(start.entity, Mission)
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
        for goal in self._singles:
            if self._walled_off(goal.objective):
                goal.node.warn(
                    "The ship would have to enter debris to meet this, and debris is a whole "
                    'shell. Move one of them, or make the hazard "radiation" with a "dose".'
                )

    def about_medals(self, node: Node, medals: Medals) -> None:
        for medal, limit in medals.delta_v.items():
            if self.ideal is not None and limit < _MEDAL_FLOOR * self.ideal:
                node["delta_v"][medal].warn(
                    f"No flight can earn this: it is {self._speed(limit)}, and the ideal transfer "
                    f"takes {self._speed(self.ideal)}. Check its unit."
                )

    def about_time(self, node: Node) -> None:
        """`node` is the time limit."""
        limit = self.mission.time_limit
        for goal in self._singles:
            if goal.objective.hold > limit:
                goal.node["hold"].warn(
                    f'This hold is longer than the "time_limit" of {self._time(limit)}, so it can '
                    "never be met. Shorten it, or raise the limit."
                )
                return
        held = math.fsum(goal.objective.hold for goal in self.goals)
        allowed = self.start.spec.acceleration * limit
        if held > limit:
            node.warn(f"The holds take {self._time(held)} in all, which is longer. Raise it.")
        elif self.ideal is not None and allowed < self.ideal:
            node.warn(
                f"In this time the engine gives only {self._speed(allowed)} of the "
                f"{self._speed(self.ideal)} that the ideal transfer takes. Raise the time limit, "
                'or the ship\'s "acceleration".'
            )

    def about_route(self, burns: Sequence[Node], route: Sequence[Burn], node: Node) -> None:
        tick = self.system.blueprint.settings.time_scale / TICKS_PER_SECOND
        for place, burn in zip(burns, route, strict=True):
            delta_v = norm((burn.prograde, burn.radial, burn.normal))
            end = burn.at + delta_v / self.start.spec.acceleration
            if end > min(_MOST_TICKS * tick, self.system.blueprint.horizon):
                place.error("This burn ends too far ahead to be timed. Check its units.")
            elif delta_v > _MOST_TANKS * self.fuel > 0:
                place.error(f"This burn takes over {_MOST_TANKS:,} tanks of fuel. Check its units.")
        spent = math.fsum(norm((burn.prograde, burn.radial, burn.normal)) for burn in route)
        if spent > self.fuel:
            node.warn(
                f"These burns take {self._speed(spent)}, and there is {self._speed(self.fuel)} of "
                "fuel. Check their units."
            )

    def _speed(self, speed: float) -> str:
        return units.describe(speed, "speed", self.system.si)

    def _time(self, time: float) -> str:
        return units.describe(time, "time", self.system.si)

    def _met_at_once(self, objective: Objective) -> bool:
        goal = objective.target
        if objective.parts or objective.hold or self.start.spec.landed:
            return False
        if not isinstance(goal, OrbitTarget) or goal.centre != self.start.centre:
            return False
        orbit = elements_of(self.start.state, self.rails.mu(goal.centre))
        apsides = (goal.periapsis, orbit.periapsis), (goal.apoapsis, orbit.apoapsis)
        others = goal.inclination, goal.semi_major_axis, goal.node, goal.argument_of_periapsis
        return set(others) == {None} and all(not band or band.holds(r) for band, r in apsides)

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
        match target := goal.target:
            case OrbitTarget(periapsis=low, apoapsis=high):
                own = low.low if low else 0.0, high.high if high else math.inf
                near = self.rails.soi(goal.centre)
            case Approach(within=near):
                own = 0.0, near
            case Departure(beyond=beyond):
                own, near = (beyond if beyond < math.inf else 0.0, math.inf), math.inf
            case Touchdown():
                near = self.rails.radius(goal.centre)
                own = near, near
            case _:
                assert_never(target)
        orbit = self.rails.orbit(goal.centre)
        if goal.centre == centre or orbit is None:
            return own if goal.centre == centre else (0.0, math.inf)
        return orbit[0].periapsis - near, orbit[0].apoapsis + near
