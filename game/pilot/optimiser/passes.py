"""Figures of a flight's encounters, by which one that misses is steered back on course."""

from typing import NamedTuple

from game.orbit.vectors import Vector, cross, dot, norm
from game.pilot.optimiser.arcs import FlownLeg
from game.pilot.optimiser.ground import Ground
from game.pilot.optimiser.legs import KeyLeg
from game.pilot.solver.goals import is_flyby

_LONG_COAST = 500  # base ticks


class Pass(NamedTuple):
    """A figure of an encounter that stays linear in what led to it, however wide the miss.

    It is the angular momentum about the body, like the B-plane's miss vector, or else 1/a after
    a capture. A change in it is measured against its own size, or `least_size`.
    """

    value: Vector
    least_size: float


def passes_of(ground: Ground, legs: list[KeyLeg], arcs: list[FlownLeg]) -> dict[object, Pass]:
    passes: dict[object, Pass] = {}
    captor = None
    for leg, arc in zip(legs[:-1], arcs, strict=False):
        if captor is not None and not leg.burns and leg.length > _LONG_COAST:
            position, velocity = arc.state(arc.start, captor)
            inverse_a = 2 / norm(position) - dot(velocity, velocity) / ground.rails.mu(captor)
            binding = Pass((inverse_a, 0.0, 0.0), 1 / ground.rails.soi(captor) or 1e-300)
            passes.setdefault(("capture", captor), binding)
            captor = None
        met = [(p.target.centre, p.share) for p in leg.waypoints if is_flyby(p.target)]
        if leg.anchor:
            met.append((captor := leg.anchor.centre, 1.0))
        for centre, share in met:
            if centre not in passes and ground.rails.mu(centre):
                momentum = cross(*arc.state(arc.time(share), centre))
                passes[centre] = Pass(momentum, ground.grazing(centre))
    return passes
