"""Checks a star system and puts what is sound of it into a blueprint."""

import dataclasses
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from game.level import schema
from game.level.amendments import amended
from game.level.checks.links import Names, Roster
from game.level.checks.validation import validated
from game.level.level import Blueprint
from game.level.looks import look_of
from game.level.orbits import MAX_RADIANS, advanced, elements_from, own_mu, stated_at
from game.level.problems import KeysError, Node
from game.orbit.vectors import ZERO
from game.sim.components import (
    Air,
    Belt,
    Body,
    Centre,
    Entity,
    Fuel,
    Hazard,
    Kepler,
    Rotation,
    Solid,
)

# Of G times a mass. A galaxy has 1e32 in SI units, and a boulder 1e-7.
_LEAST_MU, _MOST_MU = 1e-25, 1e40

S = TypeVar("S", bound=schema.Spec)
Shell = TypeVar("Shell", schema.BeltSpec, schema.HazardSpec)


@dataclass(frozen=True, slots=True)
class Placed:
    """A body that is in the blueprint. `depth` counts the orbits between it and a fixed body."""

    entity: Entity
    node: Node
    spec: schema.BodySpec
    mu: float
    depth: int


def parts(model: type[S], items: Node, si: bool, limit: int) -> list[tuple[Node, S | None]]:
    """Each item of a list with its model. An overlong list is its owner's error, and is skipped."""
    nodes = items.items()
    return [(node, validated(model, node, si)) for node in nodes] if len(nodes) <= limit else []


class System:
    """The bodies, belts and hazards of `sources`: a system, and what a level adds to it.

    Without `place`, as when G is in doubt, everything is checked but nothing is built. `epoch` is
    the date of the rails' time 0.
    """

    def __init__(
        self, sources: list[Node], blueprint: Blueprint, si: bool, place: bool, epoch: float | None
    ) -> None:
        self.blueprint, self.si, self.epoch = blueprint, si, epoch
        self.bodies: dict[str, Placed] = {}
        self.belts: list[tuple[Node, Belt]] = []
        self.hazards: list[tuple[Node, Hazard]] = []
        lists = (source["bodies"].items() for source in sources)
        nodes = [node for items in lists if len(items) <= schema.MAX_BODIES for node in items]
        if len(sources) > 1:
            nodes = amended(nodes, sources[-1]["amend"])
        self.roster = Roster([(node, validated(schema.BodySpec, node, si)) for node in nodes])
        for name in self.roster.order if place else ():
            self._place(name)
        self._add_belts([source["belts"] for source in sources])
        self._add_hazards([source["hazards"] for source in sources])

    def centre(self, names: Names | None) -> Centre | None:
        """The entity or pair of that name, or None if an error has kept it out."""
        if names is None or any(name not in self.bodies for name in names):
            return None
        first, last = self.bodies[names[0]].entity, self.bodies[names[-1]].entity
        return first if len(names) == 1 else (first, last)

    def mu(self, names: Names) -> float:
        first, last = self.bodies[names[0]].mu, self.bodies[names[-1]].mu
        return first if len(names) == 1 else first + last

    def surface(self, names: Names) -> float:
        return self.bodies[names[0]].spec.radius if len(names) == 1 else 0.0

    def _own_mu(self, name: str) -> float:
        spec = self.roster.specs[name]
        return 0.0 if spec is None else spec.mu or self.blueprint.settings.G * (spec.mass or 0.0)

    def _place(self, name: str) -> None:
        node, spec = self.roster.nodes[name], self.roster.specs[name]
        names = self.roster.primaries[name]
        if spec is None or any(node[key].spoiled for key in ("orbit", "mu", "position")):
            return
        mu = self._own_mu(name)
        if mu > 0 and spec.radius == 0:
            node["radius"].error("A body with mass needs a surface. Give a radius above zero.")
            return
        if mu and not _LEAST_MU <= mu <= _MOST_MU:
            node["mu" if spec.mu else "mass"].error(
                f"G times this mass is {mu:g}, and the limits are {_LEAST_MU:g} and {_MOST_MU:g}. "
                "Check its unit, or choose units in which the figures are nearer to 1."
            )
            return
        body = Body(name, spec.mass or 0.0, spec.radius, spec.position or ZERO, spec.mu or None)
        components: list[object] = [body]
        primary_mu, depth = 0.0, 0
        if spec.orbit is not None:
            if names is None or (centre := self.centre(names)) is None:
                return
            primary_mu, depth = self.mu(names), self.bodies[names[0]].depth + 1
            # The barycentre of a pair rides the rails of its first member.
            first, second = self.roster.pairs.get(name, ("", ""))
            summed = primary_mu + (mu + self._own_mu(second) if name == first else mu)
            try:
                override = own_mu(spec.orbit)
                elements = elements_from(spec.orbit, override or summed, self.surface(names))
                if time := stated_at(spec.orbit, self.epoch):
                    elements = advanced(elements, override or summed, -time)
            except KeysError as error:
                error.report(node["orbit"])
                return
            components.append(Kepler(centre, elements, override))
            axis = abs(elements.semi_major_axis)
            horizon = MAX_RADIANS * axis * math.sqrt(axis / (override or summed))
            self.blueprint.horizon = min(self.blueprint.horizon, horizon)
        if spec.fuel is not None:
            components.append(Fuel(spec.fuel.delta_v, spec.fuel.within))
        if spec.rotation is not None:
            components.append(Rotation(spec.rotation))
        if spec.air is not None:
            components.append(Air(**dict(spec.air)))
        if spec.solid:
            components.append(Solid())
        look = look_of(spec, mu, primary_mu, depth, self.si)
        look = dataclasses.replace(look, description=spec.description)
        entity = self.blueprint.spawn(*components, look)
        self.bodies[name] = Placed(entity, node, spec, mu, depth)

    def _shells(
        self, model: type[Shell], lists: list[Node]
    ) -> Iterator[tuple[Node, Shell, Centre]]:
        resolve = self.roster.primary if model is schema.BeltSpec else self.roster.resolve
        for items in lists:
            for node, spec in parts(model, items, self.si, schema.MAX_ITEMS):
                centre = self.centre(resolve(node["around"]))
                if spec is not None and spec.inner > spec.outer:
                    node["outer"].error("The outer edge is inside the inner one. Swap them.")
                elif spec is not None and centre is not None:
                    yield node, spec, centre

    def _add_belts(self, lists: list[Node]) -> None:
        room = schema.MAX_BELT_OBJECTS
        for node, spec, centre in self._shells(schema.BeltSpec, lists):
            if spec.count > room:
                node["count"].error(
                    f"The belts hold more than {schema.MAX_BELT_OBJECTS:,} objects. Thin them."
                )
            elif spec.count:
                room -= spec.count
                belt = Belt(centre, spec.count, spec.inner, spec.outer, spec.seed)
                self.blueprint.spawn(dataclasses.replace(belt, color=spec.color or belt.color))
                self.belts.append((node, belt))

    def _add_hazards(self, lists: list[Node]) -> None:
        for node, spec, centre in self._shells(schema.HazardSpec, lists):
            if spec.kind == "radiation" and not spec.dose:
                node["dose"].error('Radiation needs a "dose": how long a ship survives inside.')
            elif spec.kind == "debris" and spec.dose:
                node["dose"].warn(
                    "Debris wrecks a ship at once, so the dose does nothing. Remove it."
                )
            hazard = Hazard(spec.kind, centre, spec.inner, spec.outer, spec.dose)
            self.blueprint.spawn(hazard)
            self.hazards.append((node, hazard))
