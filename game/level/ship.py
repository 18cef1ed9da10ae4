"""The ship that a level describes, and one for a system that describes none."""

import math
from dataclasses import dataclass
from typing import Any

from game.level.checks.links import one_of
from game.level.checks.validation import validated
from game.level.orbits import carried, own_mu, state_of, stated_at
from game.level.problems import KeysError, Node
from game.level.schema import OrbitSpec, ShipSpec
from game.level.system import Placed, System
from game.orbit import State
from game.orbit.vectors import add, vector
from game.sim.components import Centre, Entity, Hull, Look, Ship, Thrust
from game.sim.physics import ground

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
    one_of(node, "orbit", "landed")
    key = "landed" if node["landed"].value is not None else "orbit"
    if key == "landed":
        names = system.roster.primary(node["landed"]["on"])
    else:
        names = system.roster.check_orbit(node["orbit"], massless_if="position")
        if isinstance(node.value, dict) and node["orbit"].value is None and not _misspelt(node):
            node["orbit"].error(
                'The key "orbit" is missing. Give where the ship starts, or "landed".'
            )
    centre = system.centre(names)
    if spec is None or names is None or centre is None or node[key].spoiled:
        return None
    try:
        if spec.landed:
            state = _on_ground(spec.landed.longitude, centre, system)
        elif spec.orbit:
            centre, state = _in_orbit(
                spec.orbit, centre, system.mu(names), system.surface(names), system
            )
        else:
            return None
    except KeysError as error:
        error.report(node[key])
        return None
    ship = Ship(state.position, state.velocity, centre, spec.delta_v, spec.landed is not None)
    hull = Hull(spec.drag, spec.max_drag or math.inf, spec.landing_speed)
    return Start(system.blueprint.spawn(ship, Thrust(), hull), node, spec, centre, state)


def _misspelt(ship: Node) -> bool:
    return any(key not in ship.value for key in ship.given("orbit", "landed"))


def _on_ground(longitude: float, body: Centre, system: System) -> State:
    if isinstance(body, tuple):
        raise KeysError("on", "A barycentre is an empty point. Name one of the two bodies.")
    rail = system.blueprint.draft.rails.rail(body)
    return State(*map(vector, ground.standing(rail, ground.site(rail, longitude, 0.0))))


def _in_orbit(
    orbit: OrbitSpec, centre: Centre, mu: float, surface: float, system: System
) -> tuple[Centre, State]:
    state, stated = state_of(orbit, own_mu(orbit) or mu, surface), stated_at(orbit, system.epoch)
    time = 0.0 if stated is None else stated - system.blueprint.settings.epoch
    while mu == 0:  # Beside a station, say: the primary is what the station orbits.
        rails = system.blueprint.draft.rails
        if (parent := rails.parent(centre)) is None:
            raise KeysError("around", "This body is massless and fixed. Name one with mass.")
        offset = rails.state(centre, time, parent)
        state = State(add(state.position, offset.position), add(state.velocity, offset.velocity))
        centre, mu = parent, rails.mu(parent)
    return centre, carried(state, mu, -time) if time else state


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
