"""From a level's objectives to those of the simulation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.files.jsonc import quoted
from game.level import schema
from game.level.checks.links import Names, check_altitude, one_of
from game.level.checks.validation import validated
from game.level.fields import as_word
from game.level.problems import KeysError, Node
from game.level.system import System
from game.sim.components import Centre
from game.sim.mission.objectives import Group, Objective

MAX_NESTING = 3  # Groups in groups.


@dataclass(frozen=True, slots=True)
class Goal:
    """An objective with its place in the file, and those of its parts."""

    node: Node
    spec: schema.ObjectiveSpec
    objective: Objective
    parts: tuple["Goal", ...] = ()

    @property
    def centre(self) -> Centre:
        return self.objective.centre

    def singles(self) -> Iterator["Goal"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.singles()


@dataclass(frozen=True, slots=True)
class _Keys:
    """An objective as it is written. `names` are of its subject. What has an error is None."""

    node: Node
    spec: schema.ObjectiveSpec | None
    names: Names | None = None
    parts: tuple["_Keys", ...] = ()


def read_goals(level: Node, system: System) -> tuple[list[Goal | None], list[Goal | None]]:
    """The objectives and the bonuses. Each is None if it, or a body that it names, has an error.

    All are checked before any is built: a pair that one names changes the spheres of influence
    that the others reach.
    """
    needed = [_check(node, system, 0) for node in level["objectives"].items()[: schema.MAX_ITEMS]]
    bonus = [_check(node, system, 0) for node in level["bonus"].items()[: schema.MAX_GROUP]]
    return [_goal(one, system) for one in needed], [_goal(one, system) for one in bonus]


def _check(node: Node, system: System, depth: int) -> _Keys:
    """Also tells the blueprint of each pair that is named."""
    if (model := _model(node, system)) is None:
        return _Keys(node, None)
    spec = validated(model, node, system.si)
    if depth and spec and spec.fare:
        node["fare"].error("A group pays as a whole. Give the fare to the group.")
    if issubclass(model, schema.SingleSpec):
        names = _subject(model, node, system)
        if spec and (centre := system.centre(names)) is not None:
            system.blueprint.name_centre(centre)
        return _Keys(node, spec, names)
    if depth == MAX_NESTING:
        node.error(f"Groups are nested more than {MAX_NESTING} deep. Flatten them.")
        return _Keys(node, None)
    parts = (_check(part, system, depth + 1) for part in node["of"].items()[: schema.MAX_GROUP])
    return _Keys(node, spec, parts=tuple(parts))


def _goal(keys: _Keys, system: System) -> Goal | None:
    node, spec = keys.node, keys.spec
    parts = tuple(goal for part in keys.parts if (goal := _goal(part, system)))
    objective: Objective | None = None
    if isinstance(spec, schema.SingleSpec) and keys.names:
        objective = _single(node, spec, keys.names, system)
    elif isinstance(spec, schema.GroupSpec) and len(parts) == len(keys.parts):
        of = tuple(part.objective for part in parts)
        objective = Group(of, len(of) if spec.type == "all" else 1)
    if spec is None or objective is None:
        return None
    hold = spec.hold if isinstance(spec, schema.TargetSpec) else 0.0
    objective = replace(objective, text=spec.text, hold=hold, deploy=spec.deploy or "")
    return Goal(node, spec, objective, parts)


def _single(node: Node, spec: schema.SingleSpec, names: Names, system: System) -> Objective | None:
    if (centre := system.centre(names)) is None:
        return None
    rails = system.blueprint.draft.rails
    figures = system.mu(names), system.surface(names), rails.soi(centre)
    try:
        return spec.objective(schema.Subject(centre, rails.name(centre), *figures))
    except KeysError as error:
        error.report(node)
        return None


def _model(node: Node, system: System) -> type[schema.ObjectiveSpec] | None:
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


def _subject(model: type[schema.SingleSpec], node: Node, system: System) -> Names | None:
    """Reads the raw document, so that it has something to say however much was refused."""
    for keys in model.rivals:
        one_of(node, *keys)
    named = node[model.subject]
    if model.orbited:
        names = system.roster.primary(named)
        check_altitude(node, names)
        return names
    names = system.roster.resolve(named) if isinstance(named.value, str | int) else None
    if names is not None and len(names) == 2:
        named.error("A barycentre is an empty point. Name one of the two bodies.")
        return None
    return names
