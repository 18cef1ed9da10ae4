"""Who moves around whom: bodies and the barycentres of pairs, as a tree."""

import math
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from game.orbit import Elements, arguments
from game.orbit.vectors import ZERO, Vector, vector
from game.sim.components import Air, Body, Centre, Entity, Kepler, Rotation

MAX_DEPTH = 16


@dataclass(slots=True)
class Orbiter:
    """A body or a barycentre. It travels `share` of the conic of `elements` and `orbit_mu`."""

    name: str
    mu: float
    radius: float = 0.0
    position: Vector = ZERO
    parent: Centre | None = None
    elements: Elements | None = None
    orbit_mu: float = 0.0
    share: float = 1.0
    paired: bool = False
    rotation: Rotation | None = None
    air: Air | None = None
    solid: bool = False


def build_tree(
    bodies: Mapping[Entity, Body],
    keplers: Mapping[Entity, Kepler],
    circled: Iterable[Centre],
    G: float,
    rotations: Mapping[Entity, Rotation],
    airs: Mapping[Entity, Air],
    solids: Container[Entity],
) -> dict[Centre, Orbiter]:
    """The nodes, parents first. `circled` adds the pairs that only ships and scenery go around."""
    arguments.positive(G=G)
    nodes: dict[Centre, Orbiter] = {
        entity: _node(entity, bodies.get(entity, Body()), G)
        for entity in sorted({*bodies, *keplers})
    }
    for entity in bodies:
        node = nodes[entity]
        node.rotation, node.air = rotations.get(entity), airs.get(entity)
        node.solid = entity in solids and node.mu == 0
    for entity, kepler in keplers.items():
        nodes[entity].parent, nodes[entity].elements = kepler.primary, kepler.elements
    centres = dict.fromkeys([*(keplers[entity].primary for entity in sorted(keplers)), *circled])
    for centre in centres:
        if any(member not in nodes for member in members(centre)):
            raise ValueError(f"something orbits entity {centre}, which is not a body")
    _check_chains(nodes, keplers)
    pairs = {
        centre: _join_pair(nodes, keplers, centre)
        for centre in centres
        if isinstance(centre, tuple)
    }
    for centre, node in nodes.items():
        if isinstance(node.parent, tuple):
            node.parent = pairs.get(node.parent, node.parent)
        if node.parent is None:
            continue
        # A barycentre rides its first member's rail, and both members ride the second's.
        rider = members(node.parent)[1] if node.paired else members(centre)[0]
        override = keplers[rider].mu
        summed = nodes[node.parent].mu + (0.0 if node.paired else node.mu)
        node.orbit_mu = summed if override is None else float(override)
        if not 0 < node.orbit_mu < math.inf:
            raise ValueError(f"the orbit of {node.name} needs a mass to go around, or a mu")
    return _parents_first(nodes)


def members(centre: Centre) -> tuple[Entity, ...]:
    return centre if isinstance(centre, tuple) else (centre,)


def _node(entity: Entity, body: Body, G: float) -> Orbiter:
    name = body.name or f"entity {entity}"
    if body.mass and body.mu is not None:
        raise ValueError(f"{name} has both a mass and a mu: give one")
    mu = G * body.mass if body.mu is None else body.mu
    arguments.finite(mu=mu, radius=body.radius)
    if mu < 0 or body.radius < 0:
        raise ValueError(f"{name} has a negative mass or radius")
    return Orbiter(name, float(mu), float(body.radius), vector(body.position, f"{name}'s position"))


def _check_chains(nodes: Mapping[Centre, Orbiter], keplers: Mapping[Entity, Kepler]) -> None:
    depths: dict[Entity, int] = {}

    def depth(entity: Entity, chain: tuple[Entity, ...]) -> int:
        if entity in chain:
            ring = (*chain[chain.index(entity) :], entity)
            names = " around ".join(nodes[link].name for link in ring)
            raise ValueError(f"the orbits form a cycle: {names}")
        if entity not in depths and entity in keplers and len(chain) <= 4 * MAX_DEPTH:
            above = members(keplers[entity].primary)
            depths[entity] = 1 + min(depth(link, (*chain, entity)) for link in above)
        if depths.get(entity, 0) > MAX_DEPTH:
            raise ValueError(f"{nodes[entity].name} ends a chain of more than {MAX_DEPTH} orbits")
        return depths.get(entity, 0)

    for entity in keplers:
        depth(entity, ())


def _join_pair(
    nodes: dict[Centre, Orbiter], keplers: Mapping[Entity, Kepler], pair: tuple[Entity, Entity]
) -> tuple[Entity, Entity]:
    """Put a barycentre in the first member's place, once, and return the pair in its order."""
    for first, second in (pair, (pair[1], pair[0])):
        if (first, second) in nodes:
            return first, second
        if second in keplers and keplers[second].primary == first:
            break
    else:
        names = " and ".join(nodes[member].name for member in pair)
        raise ValueError(f"{names} are not a pair: one of them must orbit the other")
    a, b = nodes[first], nodes[second]
    for member in (a, b):
        if member.paired:
            raise ValueError(f"{member.name} is in two pairs, and can be in only one")
        if member.mu == 0:
            raise ValueError(f"{member.name} is massless, so it has no barycentre with another")
    total = a.mu + b.mu
    nodes[first, second] = Orbiter(
        f"{a.name}+{b.name}", total, 0.0, a.position, a.parent, a.elements
    )
    a.parent = b.parent = (first, second)
    a.elements = b.elements
    a.share, b.share = -b.mu / total, a.mu / total
    a.paired = b.paired = True
    return first, second


def _parents_first(nodes: dict[Centre, Orbiter]) -> dict[Centre, Orbiter]:
    """Massive nodes and their ancestors lead, then solid ones: the rest cost a ship nothing."""
    ordered: dict[Centre, Orbiter] = {}

    def take(centre: Centre | None) -> None:
        if centre is not None and centre not in ordered:
            take(nodes[centre].parent)
            ordered[centre] = nodes[centre]

    for centre in sorted(nodes, key=lambda c: (nodes[c].mu == 0, not nodes[c].solid)):
        take(centre)
    return ordered
