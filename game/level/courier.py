"""From a level's `courier` key to the ship's Courier component and its first jobs."""

import math

from game.files.jsonc import quoted
from game.level import schema
from game.level.checks.validation import validated
from game.level.problems import Node
from game.level.ship import Start
from game.level.system import System
from game.sim.components import TICKS_PER_SECOND, Hull
from game.sim.courier.dealing import deal
from game.sim.courier.destinations import HIGHEST, LOWEST
from game.sim.courier.state import Courier, TourPlanet
from game.sim.mission.score_attack import ScoreAttack

_FIRST_CLOCK = 50 * TICKS_PER_SECOND
_UNLOADING = 0.8  # real seconds at 1x
_ROOM = 2 * HIGHEST  # the least sphere of influence, in the planet's radii


def read_courier(level: Node, system: System, start: Start) -> None:
    """Make the blueprint's mission a Courier's, if the level asks for that."""
    node, blueprint = level["courier"], system.blueprint
    if node.value is None or (spec := validated(schema.CourierSpec, node, system.si)) is None:
        return
    for key in level.given("objectives", "bonus", "clock"):
        level[key].error('A "courier" level deals its own jobs, on its own clock. Remove this key.')
    planets = [_planet(name, system) for name in node["planets"].items()]
    if not start.spec.landing_speed and any(planet and planet.moons for planet in planets):
        start.node.warn('Jobs will ask for landings on moons. Give the ship a "landing_speed".')
    if not start.spec.delta_v:
        start.node["delta_v"].error("A courier needs a tank. Give it more than zero.")
    if planets[0] and start.centre != planets[0].body:
        node["planets"].error("The ship must start in orbit around the first of these.")
    if level.report.failed or (mission := blueprint.mission) is None:
        return
    world, ship = blueprint.draft, start.spec
    hull = world.get(start.entity, Hull)
    tour, unloading = (*filter(None, planets),), _UNLOADING * blueprint.settings.time_scale
    courier = Courier(spec.seed, tour, ship.acceleration, ship.delta_v, hull, unloading)
    mission.score_attack = ScoreAttack((), ship.delta_v, _FIRST_CLOCK)
    deal(courier, mission, world.path(start.entity), 0.0, 0)
    blueprint.replace(start.entity, courier)


def _planet(node: Node, system: System) -> TourPlanet | None:
    body, rails = system.centre(system.roster.primary(node)), system.blueprint.draft.rails
    if body is None:
        return None
    name, radius, air = quoted(rails.name(body)), rails.radius(body), rails.air(body)
    if isinstance(body, tuple):
        node.error("A barycentre is an empty point. Name one of the two bodies.")
        return None
    if rails.soi(body) < _ROOM * radius:
        node.error(f"{name} has no room for jobs: its sphere must reach {_ROOM:g} of its radii.")
    if air and radius + air.height > 0.9 * LOWEST * radius:
        node.error(f"The air of {name} reaches the lowest jobs. Lower its height.")
    satellites = [
        one
        for one in rails.centres
        if isinstance(one, int) and rails.parent(one) == body and rails.period(one) < math.inf
    ]
    stations = tuple(one for one in satellites if not (rails.mu(one) or rails.is_solid(one)))
    return TourPlanet(body, stations, tuple(filter(rails.mu, satellites)))
