"""From a level's clock and fares to the rules of a score attack."""

import math

from game.level.goals import Goal
from game.level.problems import Node
from game.sim.components import TICKS_PER_SECOND
from game.sim.mission.score_attack import Fare, ScoreAttack

_LONGEST = 3600


def read_score_attack(
    level: Node, clock: float | None, goals: list[Goal], tank: float
) -> ScoreAttack | None:
    """None for an ordinary mission."""
    if not level.given("clock"):
        if priced := next((goal for goal in goals if goal.spec.fare), None):
            priced.node["fare"].error(
                'Fares are paid only against a clock. Add "clock" at the top.'
            )
        return None
    if len(level["objectives"].items()) < 2:
        level["clock"].error("A score attack needs two objectives or more, to go round.")
    fares = []
    for goal in goals:
        if fare := goal.spec.fare:
            fares.append(
                Fare(fare.ideal, fare.points, _ticks(goal.node["fare"]["seconds"], fare.seconds))
            )
        else:
            goal.node["fare"].error('With a "clock", every objective needs a "fare".')
    return (
        ScoreAttack(tuple(fares), tank, _ticks(level["clock"], clock)) if clock and fares else None
    )


def _ticks(node: Node, seconds: float) -> int:
    if seconds > _LONGEST:
        node.error(f"These are real seconds, and at most {_LONGEST:,}. Give fewer.")
    return math.ceil(seconds * TICKS_PER_SECOND)
