"""Small documents for tests to change, and ways to see what the loader makes of them."""

import copy

from game.level import LevelError, level_from_document
from game.sim import Body

MU_EARTH = 398600.4418e9
MU_MOON = 4902.8e9
EARTH = {"name": "Earth", "mu": "398600.4418 km3/s2", "radius": "6371 km"}
MOON = {
    "name": "Moon",
    "mu": "4902.8 km3/s2",
    "radius": "1737 km",
    "orbit": {"around": "Earth", "semi_major_axis": "384400 km"},
}
LEVEL = {
    "format": 1,
    "title": "Test",
    "system": {"name": "Test", "bodies": [EARTH, MOON]},
    "ship": {
        "orbit": {"around": "Earth", "semi_major_axis": "6678 km"},
        "acceleration": 20,
        "delta_v": "9 km/s",
    },
}


def document(**changes):
    """LEVEL with keys set. `ship__orbit__period=...` goes down a path, and None removes."""
    result = copy.deepcopy(LEVEL)
    for path, value in changes.items():
        path = path.replace("earth__", "system__bodies__0__").replace(
            "moon__", "system__bodies__1__"
        )
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("__"))
        owner = result
        for step in parents:
            owner = owner[step]
        owner[last] = copy.deepcopy(value)
        if value is None:
            del owner[last]
    return result


def level(**changes):
    return level_from_document(document(**changes))


def problems(source):
    try:
        return level_from_document(source).warnings
    except LevelError as error:
        return error.problems


def entity(world, name):
    return next(found for found, body in world.each(Body) if body.name == name)
