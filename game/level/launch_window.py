"""Turns "the transfer window opens after this long" into a target's phase."""

import dataclasses
import math

from game.level.goals import Goal
from game.level.level import TOO_FAR, Blueprint
from game.level.schema import TargetSpec
from game.level.ship import Start
from game.orbit import Elements, elements_of, exact, propagate
from game.orbit.elements import mean_from_true, plane_axes, true_from_mean
from game.orbit.transfers import half_period
from game.orbit.vectors import Vector, dot, norm
from game.sim.components import Entity, Kepler


def open_windows(blueprint: Blueprint, start: Start, goals: list[Goal]) -> None:
    """Move each target whose objective has a "window_after"."""
    moved: dict[Entity, Kepler] = {}
    for goal in goals:
        after = goal.spec.window_after if isinstance(goal.spec, TargetSpec) else None
        if after is not None and goal.centre in moved:
            goal.node["window_after"].error("An earlier objective sets this window. Remove one.")
        elif after is not None and after > blueprint.horizon:
            goal.node["window_after"].error(TOO_FAR)
        elif after is not None:
            moved |= _rephased(blueprint, start, goal, after)
    for entity, kepler in moved.items():
        blueprint.replace(entity, kepler)


def _rephased(blueprint: Blueprint, start: Start, goal: Goal, after: float) -> dict[Entity, Kepler]:
    """The target's rails, such that a Hohmann transfer to it leaves `after` into the mission.

    What leaves is the ship, or the body that the ship orbits if that is the target's sibling.
    """
    node, rails = goal.node["window_after"], blueprint.draft.rails
    parent, orbit = rails.parent(goal.centre), rails.orbit(goal.centre)
    homes = rails.lineage(start.centre)
    if (
        isinstance(goal.centre, tuple)
        or parent is None
        or orbit is None
        or orbit[0].eccentricity >= 1
        or goal.centre in homes
        or parent not in homes
        or rails.mu(parent) == 0
        or parent != blueprint.draft.get(goal.centre, Kepler).primary
    ):
        node.error(
            "There is no transfer window here. The target must be on a closed orbit around what "
            "the ship, or the ship's planet, orbits, and not one of a pair that something circles. "
            "Remove this key, or name such a target."
        )
        return {}
    if parent == start.centre:
        own = elements_of(start.state, rails.mu(parent))
        if own.eccentricity > 0.99:
            node.error("A transfer window needs the ship on a closed orbit. Remove this key.")
            return {}
        departure = propagate(
            start.state, rails.mu(parent), after % own.period(rails.mu(parent))
        ).position
    else:
        departure = rails.state(homes[homes.index(parent) - 1], after, parent).position
    elements, mu = orbit
    anomaly, coast = _arrival(elements, departure, rails.mu(parent))
    laps = (blueprint.settings.epoch + after + coast) / elements.period(mu)
    mean = mean_from_true(anomaly, elements.eccentricity) - math.tau * (laps % 1)
    kepler = blueprint.draft.get(goal.centre, Kepler)
    moved = dataclasses.replace(
        kepler.elements, true_anomaly=true_from_mean(mean, elements.eccentricity)
    )
    return {goal.centre: dataclasses.replace(kepler, elements=moved)}


def _arrival(target: Elements, departure: Vector, mu: float) -> tuple[float, float]:
    """The target's true anomaly opposite `departure`, and the time of half a lap to get there."""
    toward, ahead = plane_axes(target)
    anomaly = exact.atan2(-dot(departure, ahead), -dot(departure, toward))
    e = target.eccentricity
    arrival = target.periapsis * (1 + e) / (1 + e * exact.cos(anomaly))
    return anomaly, half_period(mu, norm(departure), arrival)
