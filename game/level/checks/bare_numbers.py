"""Warnings of a number that was surely meant in another unit, such as km for metres."""

import math

from game import units
from game.level.problems import Node
from game.level.system import Placed, System
from game.sim.components import Centre

_ANGLES = ("inclination", "node", "argument_of_periapsis", "true_anomaly", "mean_anomaly")


def about_masses(system: System) -> None:
    heaviest = max(system.bodies.values(), key=lambda body: body.mu, default=None)
    mass = heaviest and _bare(heaviest.node["mass"])
    if system.si and heaviest and mass and mass < 1e6:
        heaviest.node["mass"].warn(
            f"The heaviest body has a mass of only {mass:g} kg. For units of your own, add "
            '"G": 1 to the system. Otherwise give a unit, as in "1 M_sun".'
        )


def about_radius(body: Placed, system: System) -> None:
    mass, radius = body.spec.mass or 0.0, body.spec.radius
    # Denser than any white dwarf, yet too light for a neutron star.
    dense = 1e18 < mass < 1e30 and mass > 4e11 * radius * radius * radius
    if system.si and dense and _bare(body.node["radius"]) is not None:
        body.node["radius"].warn(f'A bare radius is in metres. Did you mean "{radius:g} km"?')


def about_altitude(node: Node, system: System, centre: Centre) -> None:
    bare = _bare(node)
    if system.si and bare and 0 < bare < system.blueprint.draft.rails.radius(centre) / 500:
        node.warn(f'A bare altitude is in metres. Did you mean "{bare:g} km"?')


def about_tolerance(node: Node, size: float) -> None:
    """`size` is the target orbit's, in metres."""
    bare = _bare(node)
    if bare is not None and bare < max(min(size / 1e4, 100), 1):
        share = bare * 100 if bare < 1 else bare
        node.warn(f'A bare tolerance is a length: {bare:g} m. Did you mean "{share:g}%"?')


def about_angles(owner: Node) -> None:
    """Warn of radians written as degrees, or degrees as radians, in an orbit or an objective."""
    for node in (owner[key] for key in owner.given(*_ANGLES)):
        if node.spoiled or node.value is None:
            continue
        bare = _bare(node)
        if bare is None:
            radians = round(units.parse(node.value, "angle"), 9)
            if abs(radians) >= 15 and radians % 5 == 0:
                node.warn(f"This is more than two turns. Did you mean {radians:g} degrees?")
            continue
        degrees = 15 * round(math.degrees(bare) / 15)
        slack = 0.005 if degrees % 90 == 0 else 0.0005 if degrees % 45 == 0 else 0.00005
        if 0 < abs(degrees) <= 360 and abs(bare - math.radians(degrees)) < slack:
            node.warn(
                f"A bare angle is in degrees, but {bare:g} looks like radians. Write {degrees} or "
                f'"{bare:g} rad"; or "{bare:g} deg" if you mean it.'
            )


def _bare(node: Node) -> float | None:
    """The number at `node`, if it is written without a unit."""
    try:
        return units.parse(node.value, "number")
    except units.QuantityError:
        return None
