"""A type of objective that no planner has heard of is planned by its target alone."""

import math
from dataclasses import dataclass, replace

import pytest

from game.level import level_from_document
from game.level.ideal import ideal_delta_v
from game.pilot.obedient import obey_cues
from game.pilot.solver import solve
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Departure
from game.sim.physics import conditions
from tests.pilot.test_solver import speed, toy


@dataclass(frozen=True, slots=True)
class Retreat(Objective):
    body: int
    beyond: float

    @property
    def target(self):
        return Departure(self.body, self.beyond)

    def first_met(self, path, rows, since):
        far = conditions.outside(path.rails.index(self.body), -math.inf, self.beyond)
        return path.first(far, rows, since)


@pytest.mark.parametrize("beyond", [1.17, 7.5])
def test_a_retreat_is_costed_cued_and_solved_as_one_burn_that_lifts_the_apoapsis(beyond):
    level = level_from_document(toy({"type": "escape", "from": "Rock"}))
    mission, textbook = level.blueprint.mission, speed(1, beyond) - 1
    level.blueprint.assign(
        replace(mission, objectives=(Retreat(body=mission.centres[0], beyond=beyond),))
    )
    obey_cues(world := level.world())
    assert ideal_delta_v(level) == pytest.approx(textbook)
    assert solve(level).delta_v == pytest.approx(textbook, rel=0.003)
    assert world.mission.outcome == "won"
    assert world.path(mission.ship).spent(world.time) == pytest.approx(textbook, rel=0.015)
