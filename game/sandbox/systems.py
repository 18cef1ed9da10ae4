"""Takes a star system off its rails, and says which of its orbits did not last."""

import math

from game.level.level import Level
from game.orbit.vectors import vector
from game.sandbox.scenario import Particle, Scenario, centre_of_mass
from game.sim.components import Body, Kepler, Look

_NOTABLE = 0.25  # A change of this share in an orbit's size, or of this much in eccentricity.


def from_level(level: Level) -> Scenario:
    """Its bodies as they stand at the start, without the ship and the belts."""
    world = level.world()
    rails, G = world.rails, world.settings.G
    bodies = []
    for entity, body in world.each(Body):
        around: tuple[str, ...] = ()
        if kepler := world.find(entity, Kepler):
            members = kepler.primary if isinstance(kepler.primary, tuple) else (kepler.primary,)
            around = tuple(map(rails.name, members))
        position, velocity = map(vector, rails.state(entity, world.time))
        look = world.find(entity, Look) or Look()
        mass = body.mass or rails.mu(entity) / G
        bodies.append(
            Particle(body.name, mass, body.radius, position, velocity, look, False, around)
        )
    return Scenario(level.system_name, tuple(bodies), G, source=level.source)


def upsets(start: Scenario, end: Scenario) -> list[str]:
    """A sentence for each bound orbit of a star system that has opened or changed markedly."""
    before, after = _orbits(start), _orbits(end)
    found = []
    for body in start.bodies:
        if body.name not in before or body.name not in after:
            continue
        (binding, e), (new_binding, new_e) = before[body.name], after[body.name]
        primary = "+".join(body.around)
        if binding <= 0:
            continue
        if new_binding <= 0:
            found.append(f"{body.name} is no longer bound to {primary}.")
        elif abs(binding / new_binding - 1) > _NOTABLE or abs(new_e - e) > _NOTABLE:
            found.append(
                f"The orbit of {body.name} around {primary} is {binding / new_binding:.2f} times "
                f"its first size, and its eccentricity went from {e:.2f} to {new_e:.2f}."
            )
    return found


def _orbits(scenario: Scenario) -> dict[str, tuple[float, float]]:
    """By name: one over the semi-major axis, and the eccentricity."""
    named = {body.name: body for body in scenario.bodies}
    orbits = {}
    for body in scenario.bodies:
        if not body.around:
            continue
        primaries = [named[name] for name in body.around]
        centre, drift = centre_of_mass(primaries)
        r, v = body.position - centre, body.velocity - drift
        mu = scenario.G * math.fsum(each.mass for each in (body, *primaries))
        if mu > 0 and (distance := math.hypot(*r)):
            eccentricity = math.hypot(*((v @ v / mu - 1 / distance) * r - r @ v / mu * v))
            orbits[body.name] = 2 / distance - float(v @ v) / mu, eccentricity
    return orbits
