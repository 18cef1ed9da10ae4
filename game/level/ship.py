"""The ship that a level describes, and one for a system that describes none."""

import math
from dataclasses import dataclass
from typing import Any

from game.level.checks.validation import validated
from game.level.orbits import OrbitError, own_mu, state_of
from game.level.problems import Node
from game.level.schema import ShipSpec
from game.level.system import Placed, System
from game.orbit import State
from game.orbit.vectors import add
from game.sim.components import Centre, Entity, Look, Ship, Thrust

_LAP_SECONDS = 90  # A lap of the default orbit at 1x, in real time.
_THRUST_SECONDS = 10  # The default engine buys the orbit's own speed in this much real time.


@dataclass(frozen=True, slots=True)
class Start:
    """The ship at mission time 0, relative to a `centre` that has mass."""

    entity: Entity
    node: Node
    spec: ShipSpec
    centre: Centre
    state: State


def launch(node: Node, system: System) -> Start | None:
    """Check the ship at `node`, and add it to the blueprint if it is sound."""
    spec = validated(ShipSpec, node, system.si)
    names = system.roster.check_orbit(node["orbit"], massless_if="position")
    centre = system.centre(names)
    if spec is None or names is None or centre is None or node["orbit"].spoiled:
        return None
    mu = system.mu(names)
    try:
        state = state_of(spec.orbit, own_mu(spec.orbit) or mu, system.surface(names))
    except OrbitError as error:
        error.report(node["orbit"])
        return None
    while mu == 0:  # Beside a station, say: the primary is what the station orbits.
        rails = system.blueprint.draft.rails
        if (parent := rails.parent(centre)) is None:
            node["orbit"]["around"].error("This body is massless and fixed. Name one with mass.")
            return None
        offset = rails.state(centre, 0.0, parent)
        state = State(add(state.position, offset.position), add(state.velocity, offset.velocity))
        centre, mu = parent, rails.mu(parent)
    ship = Ship(state.position, state.velocity, centre, spec.delta_v)
    return Start(system.blueprint.spawn(ship, Thrust()), node, spec, centre, state)


def default_free_flight(system: System) -> dict[str, Any] | None:
    """The `free_flight` key for a low orbit of a likely home; None if nothing has mass."""
    world = system.blueprint.draft
    rails = world.rails

    def appeal(body: Placed) -> tuple[bool, bool, bool, float]:
        kind = world.get(body.entity, Look).kind
        roomy = rails.soi(body.entity) > 6 * body.spec.radius
        return roomy, kind == "earthlike", kind != "star", body.mu

    home = max((body for body in system.bodies.values() if body.mu), key=appeal, default=None)
    if home is None:
        return None
    radius = 1.5 * home.spec.radius
    speed = math.sqrt(home.mu / radius)
    laps = [rails.period(body.entity) for body in system.bodies.values() if body.depth]
    time_scale = min([math.tau * radius / speed / _LAP_SECONDS, *laps])
    ship = {
        "orbit": {"around": home.spec.name, "semi_major_axis": radius},
        "acceleration": speed / (_THRUST_SECONDS * time_scale),
        "delta_v": 100 * speed,
    }
    return {"ship": ship, "time_scale": time_scale}
