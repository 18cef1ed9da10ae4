"""Which of the open objectives of a group to head for first."""

import math
from dataclasses import replace
from typing import NamedTuple

from game.orbit.vectors import norm
from game.pilot.solver.situation import Situation
from game.planning.bodies import hosts
from game.planning.conic import angle_between
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import OrbitTarget

_CHOICES = 3  # that are looked into
_PHASING = 0.02  # of the orbital speed: about what it costs to catch up by a radian


class Order(NamedTuple):
    """`surplus` is roughly what the later objectives cost, beyond those of the best order."""

    objectives: tuple[Objective, ...]
    surplus: float


def orders(situation: Situation) -> list[Order]:
    """The likeliest ways to go on, each of which begins with another objective."""
    mission = situation.flight.mission
    if len(mission.open) < 2:
        return [Order(mission.remaining, 0.0)]
    speeds = {id(one): _circular_speed(situation, one) for one in mission.open}
    own = math.sqrt(situation.conic.mu * max(situation.conic.inverse_axis, 0.0))
    members = list(mission.parts.open(mission.objectives[mission.met], (mission.met,)))
    if situation.lasts < math.inf:  # What can be done in this sphere comes before coasting out.
        rails, primary = situation.rails, situation.primary
        members = [one for one in members if primary in hosts(rails, one[1].centre)] or members
    found = []
    for place, first in members:
        parts = mission.parts.copy()
        parts.met.append(place)
        rest, speed = replace(mission, parts=parts).remaining, speeds[id(first)]
        # The rest is a sweep out and back, in which a change of orbit costs its change of speed.
        others = [speed, *(speeds[id(one)] for one in rest if id(one) in speeds)]
        tour = max(others) - min(others) + min(max(others) - speed, speed - min(others))
        there = abs(speed - own) + _PHASING * speed * _angle_to(situation, first)
        nearest = sorted(rest, key=lambda one: abs(speeds.get(id(one), math.inf) - speed))
        found.append((there + tour, Order((first, *nearest), tour)))
    chosen = [order for _, order in sorted(found, key=lambda pair: pair[0])[:_CHOICES]]
    least = min(order.surplus for order in chosen)
    return [order._replace(surplus=order.surplus - least) for order in chosen]


def _circular_speed(situation: Situation, objective: Objective) -> float:
    """Around the ship's primary, as far out as an objective lies. Beyond its sphere, zero."""
    goal, primary, rails = objective.target, situation.primary, situation.rails
    line, radius = hosts(rails, goal.centre), situation.floor(primary)
    if primary not in line:
        return 0.0
    if goal.centre != primary:
        radius = norm(rails.state(line[line.index(primary) - 1], situation.now, primary).position)
    elif isinstance(goal, OrbitTarget):
        band = goal.semi_major_axis or goal.apoapsis or goal.periapsis
        radius = band.middle if band else radius
    return math.sqrt(situation.conic.mu / max(radius, situation.floor(primary)))


def _angle_to(situation: Situation, objective: Objective) -> float:
    there = situation.rails.state(objective.centre, situation.now, situation.primary).position
    return angle_between(situation.conic.state.position, there)
