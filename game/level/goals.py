"""From a level's objectives to those of the simulation."""

import math
from dataclasses import dataclass, replace

from game.files.jsonc import quoted
from game.level import schema
from game.level.checks.links import Names, check_altitude, one_of
from game.level.checks.validation import validated
from game.level.fields import as_word
from game.level.problems import Node
from game.level.system import System
from game.sim.components import Centre
from game.sim.mission.objectives import Objective, OrbitGoal, Reach
from game.sim.mission.targets import Band
from game.sim.physics.rails import Rails

_DEFAULT_TOLERANCE = (0.0, 0.05)


@dataclass(frozen=True, slots=True)
class Goal:
    """An objective with its place in the file and the body or pair that it is about."""

    node: Node
    spec: schema.AnyObjective
    target: Centre
    objective: Objective


def read_goal(node: Node, system: System) -> Goal | None:
    """Check one objective. None if it, or the body that it names, has an error."""
    model = _model(node, system)
    if model is None:
        return None
    spec = validated(model, node, system.si)
    names = _target(model, node, system)
    target = system.centre(names)
    if spec is None or names is None or target is None:
        return None
    objective: Objective | None
    if isinstance(spec, schema.OrbitGoalSpec):
        objective = _orbit_goal(node, spec, target, system.surface(names))
    else:
        objective = spec.objective(target)
    return None if objective is None else Goal(node, spec, target, objective)


def with_default_range(goal: Goal, rails: Rails) -> Goal | None:
    """Give a `reach` without "within" its body's sphere, which is known once all pairs are."""
    if not isinstance(goal.objective, Reach) or goal.objective.within < math.inf:
        return goal
    if (within := rails.soi(goal.target)) < math.inf:
        return replace(goal, objective=replace(goal.objective, within=within))
    goal.node["within"].error(
        f"The sphere of influence of {quoted(rails.name(goal.target))} has no edge. "
        'Add "within": how near to come.'
    )
    return None


def _model(node: Node, system: System) -> type[schema.AnyObjective] | None:
    kind = as_word(node["type"].value)
    if isinstance(kind, str) and kind in schema.OBJECTIVES:
        return schema.OBJECTIVES[kind]
    fix = node.report.suggestion(str(kind or ""), schema.OBJECTIVES)
    if not isinstance(node.value, dict):
        node.error(f'Expected an objective, {{"type": ...}}, not {quoted(node.value)}.')
    elif kind is None:
        node["type"].error(f'The key "type" is missing. {fix}')
    else:
        node["type"].error(f"There is no objective of type {quoted(kind)}. {fix}")
    for key in node.given("around", "body", "from"):
        system.roster.resolve(node[key])
    return None


def _target(model: type[schema.AnyObjective], node: Node, system: System) -> Names | None:
    roster = system.roster
    if model is schema.EscapeSpec:
        return roster.primary(node["from"])
    if model is schema.OrbitGoalSpec:
        names = roster.primary(node["around"])
        one_of(node, "radius", "altitude", *node.given("periapsis", "apoapsis")[:1])
        check_altitude(node, names)
        return names
    names = roster.resolve(node["body"]) if isinstance(node["body"].value, str | int) else None
    if names is not None and len(names) == 2:
        node["body"].error("A barycentre is an empty point. Name one of the two bodies.")
    elif names and model is schema.ReachSpec and roster.massless(names[0]):
        if node.given("within"):
            return names
        node["within"].error(
            f'{quoted(names[0])} is massless and has no sphere of influence. Add "within": '
            "how near to come."
        )
    else:
        return names
    return None


def _orbit_goal(
    node: Node, spec: schema.OrbitGoalSpec, around: Centre, surface: float
) -> OrbitGoal | None:
    both = spec.radius if spec.altitude is None else surface + spec.altitude
    low, high = both or spec.periapsis, both or spec.apoapsis
    if both is not None and both <= 0:
        node["altitude"].error("This is at or past the centre of the body. Raise it.")
    elif low is not None and high is not None and low > high:
        node["apoapsis"].error("The apoapsis is below the periapsis. Swap them.")
    elif spec.inclination is not None and not 0 <= spec.inclination <= math.pi + 1e-3:
        node["inclination"].error("An orbit's inclination is from 0 to 180 degrees.")
    else:
        length, share = spec.tolerance or _DEFAULT_TOLERANCE
        periapsis, apoapsis = (
            None if r is None else Band(r - length - share * r, r + length + share * r)
            for r in (low, high)
        )
        return OrbitGoal(around, periapsis, apoapsis, spec.inclination, spec.text)
    return None
