"""The looks that are chosen for what an author leaves out."""

import pytest

from game.level import level_from_document
from game.sim.components import Body, Look


def looks(*bodies):
    world = level_from_document({"name": "Test", "bodies": list(bodies)}).world()
    return {body.name: world.get(entity, Look) for entity, body in world.each(Body)}


@pytest.mark.parametrize(("mu", "star"), [(1.1723328e18, True), (3.5316e12, False)])
def test_a_heavy_fixed_body_is_a_star_though_it_is_too_light_to_shine(mu, star):
    assert (
        looks({"name": "Middle", "mu": mu, "radius": "600 km"})["Middle"].kind == "star"
    ) == star


@pytest.mark.parametrize("name", ["Kestrel", "Gaia", "Home", "Terra Nova"])
def test_only_the_earth_has_green_land(name):
    body = {"name": name, "mu": 4e14, "radius": "6000 km", "appearance": {"kind": "earthlike"}}
    red, green, blue = looks(body)[name].accent
    assert green < max(red, blue)
