"""Courier's tours: from a number, a star with four planets, and the seed of their jobs.

Every tour has the same physics and the same stations and moons, so that scores compare.
"""

from typing import NamedTuple

from game.modes.generator.draft import Json
from game.modes.series import Series
from game.sim.dice import Dice

_STAR = {"mu": 1.3e20, "radius": 7e8, "appearance": {"kind": "star"}}
_AIR = {"density": 3e-5, "scale_height": 2.5e5, "height": 1.5e6}
_MOON = {"mu": 1.1e12, "radius": 1.3e6}
_SHIP = {"acceleration": 7, "delta_v": 5000, "drag": 1e-3, "max_drag": 1.0, "landing_speed": 130}
_BRIEFING = (
    "Three parcels are aboard, and their fares are running down. Fly whichever you like: it "
    "pays time and fuel. Waste no fuel, and the multiplier climbs. Keep out of the red debris."
)


class _World(NamedTuple):
    """The moon is far enough out that the tide leaves its parking orbit round for many laps."""

    mu: float
    radius: float
    looks: tuple[tuple[str, str, str], ...]  # the kind, the colour and the colour of the air
    stations: tuple[tuple[str, float], ...]  # names and distances
    moon: float  # its distance
    air: bool


_WORLDS = (
    _World(
        3.6e14, 6e6, (("earthlike", "#3a7bd5", "#6fb4ff"), ("earthlike", "#1f9aa0", "#8fe6e0")),
        (("Low Dock", 11e6), ("Midway", 18e6), ("High Yard", 28e6)), 66e6, air=False,
    ),
    _World(
        4.6e14, 7e6, (("gas", "#7f74d8", "#b8b0ff"), ("gas", "#d8a868", "#ffe0b0")),
        (("Cloud Top", 13e6), ("Refinery", 26e6)), 72e6, air=True,
    ),
    _World(
        2.8e14, 4.5e6, (("icy", "#b8d8ea", "#d8f0ff"), ("rocky", "#a89888", "#c8b8a8")),
        (("Ice House", 9e6), ("Outpost", 17e6)), 61e6, air=False,
    ),
    _World(
        3e14, 5.5e6, (("desert", "#d09058", "#f0b890"), ("desert", "#c05848", "#f09880")),
        (("Foundry", 10e6), ("Bazaar", 16e6), ("Last Stop", 25e6)), 62e6, air=True,
    ),
)  # fmt: skip


def tour_document(tour: int) -> Json:
    dice = Dice(tour)
    names: list[str] = []

    def new_name() -> str:
        while (name := dice.name()) in names:
            pass
        names.append(name)
        return name

    def circling(around: str, radius: float) -> Json:
        return {"around": around, "semi_major_axis": radius, "true_anomaly": dice.angle()}

    star, planets = new_name(), []
    bodies: list[Json] = [{"name": star, **_STAR}]
    for number, world in enumerate(_WORLDS):
        planets.append(planet := new_name())
        kind, colour, air = dice.pick(world.looks)
        bodies.append(
            {"name": planet, "mu": world.mu, "radius": world.radius, "color": colour}
            | {"appearance": {"kind": kind, "atmosphere": air, "rings": False}}
            | {"orbit": circling(star, 3e11 * (number + 1))}
            | ({"air": _AIR} if world.air else {})
        )
        bodies.append({"name": new_name(), **_MOON, "orbit": circling(planet, world.moon)})
        station = {"radius": 50, "appearance": {"kind": "station"}}
        bodies += [{"name": n, **station, "orbit": circling(planet, r)} for n, r in world.stations]
    return {
        "format": 1,  # Pinned: a seed must keep its level's hash.
        "title": f"Courier tour {tour}",
        "briefing": _BRIEFING,
        "system": {"name": star, "bodies": bodies},
        "time_scale": 100,
        "warp": 50,
        "max_warp": 100,
        "courier": {"seed": tour, "planets": planets},
        "ship": {"orbit": circling(planets[0], 14e6), **_SHIP},
    }


TOURS = Series(
    "tour", "tour-", tour_document, {"gold": 250_000, "silver": 75_000, "bronze": 10_000}
)
tour_level, tour_of = TOURS.level, TOURS.number_of
