"""Bodies to land on, and levels around them."""

from game.level import level_from_document
from game.planning.descent.surface import Surface

MOON = {"name": "Moon", "mu": "4902.8 km3/s2", "radius": "1737.4 km", "rotation": "27.32 d"}
MARS = {
    "name": "Mars",
    "mu": "42828.37 km3/s2",
    "radius": "3389.5 km",
    "rotation": "88643 s",
    "air": {"density": "0.02 kg/m3", "scale_height": "11.1 km", "height": "125 km"},
}
EARTH = {
    "name": "Earth",
    "mu": "398600.4418 km3/s2",
    "radius": "6371 km",
    "rotation": "86164 s",
    "air": {"density": "1.225 kg/m3", "scale_height": "7.2 km", "height": "120 km"},
}


def level_at(bodies, ship, *objectives, **more):
    bodies = [{key: value for key, value in body.items() if value is not None} for body in bodies]
    return level_from_document(
        {
            "format": 1,
            "title": "Test",
            "system": {"bodies": bodies},
            "ship": {"acceleration": 5, "delta_v": 12_000, "landing_speed": 4} | ship,
            "objectives": list(objectives),
        }
        | more
    )


def path_over(body, height=500e3, **hull):
    """The path of a ship that is let go at rest, and the body as it meets it."""
    radius = float(body["radius"].split()[0]) * 1000
    orbit = {"around": body["name"], "position": [radius + height, 0], "velocity": [0, 0]}
    world = level_at([body], {"orbit": orbit} | hull).world()
    path = world.path(world.mission.ship)
    return path, Surface.of(path, path.state(0.0)[0])
