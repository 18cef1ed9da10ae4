"""Random missions with ground, air, holds, bonuses and a choice of targets.

Each is in SI units around one invented world, and its tank is a set share more than its ideal.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.modes.generator.draft import Json
from game.modes.looks import any_look
from game.orbit import circular_velocity, hohmann, sol
from game.orbit.transfers import apsis_speed, half_period
from game.sim.dice import Dice, tidy

_STATION = {"radius": 50, "appearance": {"kind": "station"}}
_ORBITS_FUEL, _GROUND_FUEL = 1.45, 1.7  # times the ideal


class _World(NamedTuple):
    name: str
    mu: float
    radius: float
    body: Json

    @property
    def gravity(self) -> float:
        return self.mu / (self.radius * self.radius)

    def circle(self, dice: Dice, radius: float) -> Json:
        return {"around": self.name, "semi_major_axis": tidy(radius), "true_anomaly": dice.angle()}

    def band(self, radius: float, tolerance: str = "4%") -> Json:
        return {
            "type": "orbit",
            "around": self.name,
            "radius": tidy(radius),
            "tolerance": tolerance,
        }

    def hop(self, one: float, other: float) -> float:
        return sum(hohmann(self.mu, one, other)[:2])


def _world(dice: Dice, least: float, most: float, look: Json) -> _World:
    name, radius = dice.name(), dice.scale(least, most)
    mu = tidy(sol.G * dice.between(3000, 4500) * 4 / 3 * math.pi * radius * radius * radius)
    return _World(name, mu, radius, {"name": name, "mu": mu, "radius": radius, **look})


def _planet(dice: Dice) -> _World:
    return _world(dice, 4e6, 8e6, any_look(dice))


def _airless(dice: Dice) -> _World:
    kind, colour = dice.pick((("rocky", "#a8a29a"), ("icy", "#c8dcea"), ("desert", "#b88860")))
    look = {"color": colour, "appearance": {"kind": kind, "atmosphere": False}}
    world = _world(dice, 3e5, 7e5, look)
    world.body["rotation"] = dice.scale(3e5, 9e5)
    return world


def _with_air(dice: Dice) -> _World:
    world = _world(dice, 2.8e6, 3.8e6, any_look(dice))
    scale_height = dice.between(1.1e4, 1.5e4)
    air = {"density": dice.between(0.3, 0.9), "scale_height": scale_height}
    world.body["air"] = air | {"height": tidy(14 * scale_height)}
    return world


def _among_orbits(world: _World, others: list[Json], ideal: float, orbit: Json) -> Json:
    """The keys of a mission that is flown on the map."""
    return {
        "system": {"name": world.name, "bodies": [world.body, *others]},
        "time_scale": 80,
        "max_warp": 100,
        "ship": {
            "orbit": orbit,
            "acceleration": tidy(ideal / 400),
            "delta_v": tidy(_ORBITS_FUEL * ideal),
        },
    }


def _near_the_ground(world: _World, dice: Dice, ideal: float, start: Json) -> Json:
    """The keys of a mission that is flown by hand, close to the ground."""
    engine = tidy(world.gravity * dice.between(4.0, 5.0))
    return {
        "system": {"name": world.name, "bodies": [world.body]},
        "time_scale": 8,
        "max_warp": 200,
        "burn_warp": 5,
        "ship": start
        | {"acceleration": engine, "delta_v": tidy(_GROUND_FUEL * ideal), "landing_speed": 12},
    }


def _any_order(dice: Dice) -> Json:
    world = _planet(dice)
    low = world.radius * dice.between(1.2, 1.4)
    start = low * dice.between(1.4, 1.7)
    high = start * dice.between(1.4, 1.7)
    top = high * dice.between(1.3, 1.5)
    relays = [world.band(r) | {"deploy": f"Relay {n}"} for n, r in enumerate((low, high, top), 1)]
    ideal = world.hop(start, low) + world.hop(low, high) + world.hop(high, top)
    return _among_orbits(world, [], ideal, world.circle(dice, start)) | {
        "title": "Three relays",
        "briefing": "Leave a relay on each of three circles, in any order.",
        "objectives": [{"type": "all", "of": relays}],
    }


def _either_station(dice: Dice) -> Json:
    world = _planet(dice)
    start = world.radius * dice.between(2.0, 2.4)
    radii = {"Low Dock": start / dice.between(1.4, 1.6), "High Yard": start * dice.between(1.6, 2)}
    stations = [{"name": n, **_STATION, "orbit": world.circle(dice, r)} for n, r in radii.items()]
    docks = [
        {"type": "rendezvous", "body": name, "within": tidy(0.02 * radius), "speed": 40}
        for name, radius in radii.items()
    ]
    ideal = max(world.hop(start, radius) for radius in radii.values())
    detour = {"type": "orbit", "around": world.name, "apoapsis": tidy(2.3 * start)}
    return _among_orbits(world, stations, 1.1 * ideal, world.circle(dice, start)) | {
        "title": "Any port",
        "briefing": "Meet either station. One is the quicker, and one may be the cheaper.",
        "objectives": [{"type": "any", "of": docks}],
        "bonus": [detour],
    }


def _survey(dice: Dice) -> Json:
    world = _planet(dice)
    low = world.radius * dice.between(1.15, 1.4)
    high, lap = low * dice.between(2.2, 3.2), 2 * half_period(world.mu, low, low)
    ellipse = {"periapsis": tidy(low), "apoapsis": tidy(high), "tolerance": "5%"}
    pointed = {"argument_of_periapsis": dice.angle(), "angle": 12, "hold": tidy(lap)}
    circle = world.band(high) | {"deploy": "Surveyor"}
    return _among_orbits(world, [], world.hop(low, high), world.circle(dice, low)) | {
        "title": "Survey",
        "briefing": "Hold an ellipse whose Pe is on the mark, then leave the probe at its top.",
        "objectives": [{"type": "orbit", "around": world.name, **ellipse, **pointed}, circle],
    }


def _landing(dice: Dice) -> Json:
    world = _airless(dice)
    start = world.radius * dice.between(1.1, 1.5)
    ideal = world.hop(start, world.radius) + circular_velocity(world.mu, world.radius)
    pad = {"type": "land", "body": world.name, "longitude": dice.angle(), "within": 1e4}
    return _near_the_ground(world, dice, ideal, {"orbit": world.circle(dice, start)}) | {
        "title": "Touchdown",
        "briefing": f"Land anywhere on {world.name}. There is a pad, for the proud.",
        "objectives": [{"type": "land", "body": world.name}],
        "bonus": [pad],
    }


def _lift_off(dice: Dice) -> Json:
    world = _airless(dice)
    high = world.radius * dice.between(1.3, 2.2)
    ideal = world.hop(world.radius, high) + circular_velocity(world.mu, world.radius)
    start = {"landed": {"on": world.name, "longitude": dice.angle()}}
    return _near_the_ground(world, dice, ideal, start) | {
        "title": "Lift-off",
        "briefing": f"Climb from {world.name}, turn east, and round the orbit off.",
        "objectives": [world.band(high, "8%")],
    }


def _aerocapture(dice: Dice) -> Json:
    """The tank holds less than a capture by the engine would take."""
    world = _with_air(dice)
    nearest, eccentricity = tidy(1.12 * world.radius), dice.between(1.3, 1.6)
    orbit = {"around": world.name, "periapsis": nearest, "eccentricity": eccentricity}
    high = world.radius * dice.between(1.4, 1.7)
    rounding = circular_velocity(world.mu, high) - apsis_speed(world.mu, high, world.radius)
    ship = {"acceleration": 1.5, "delta_v": tidy(2.2 * rounding), "drag": 0.01, "max_drag": 60}
    return {
        "title": "Aerocapture",
        "briefing": "The engine cannot stop you. Dip Pe into the air, then lift it out again.",
        "system": {"name": world.name, "bodies": [world.body]},
        "time_scale": 25,
        "max_warp": 500,
        "burn_warp": 5,
        "ship": ship | {"orbit": orbit | {"true_anomaly": -112, "node": dice.angle()}},
        "objectives": [world.band(high, "22%")],
    }


def _entry(dice: Dice) -> Json:
    world = _with_air(dice)
    start = world.radius * dice.between(1.2, 1.8)
    drop = hohmann(world.mu, start, world.radius).dv1
    document = _near_the_ground(world, dice, drop + 150, {"orbit": world.circle(dice, start)})
    document["ship"] |= {"drag": 0.02, "max_drag": 90, "acceleration": tidy(2 * world.gravity)}
    return document | {
        "title": "Entry",
        "briefing": "Let the air take your speed, and save the engine for the last of the fall.",
        "objectives": [{"type": "land", "body": world.name}],
    }


def _rocks(dice: Dice) -> Json:
    world = _planet(dice)
    low = world.radius * dice.between(1.2, 1.4)
    high = low * dice.between(2.4, 3.2)
    rocks = []
    for number in range(1, 9):
        radius = low * 1.25 + (high * 0.85 - low * 1.25) * number / 8
        rock = {"name": f"Rock {number}", "radius": tidy(0.04 * radius), "solid": True}
        rocks.append(rock | {"orbit": world.circle(dice, radius)})
    return _among_orbits(world, rocks, world.hop(low, high), world.circle(dice, low)) | {
        "title": "Rock garden",
        "briefing": "Climb through the rocks. Pick your moment.",
        "objectives": [world.band(high, "3%")],
    }


KINDS: dict[str, Callable[[Dice], Json]] = {
    "any order": _any_order,
    "either station": _either_station,
    "survey": _survey,
    "landing": _landing,
    "lift-off": _lift_off,
    "aerocapture": _aerocapture,
    "entry": _entry,
    "rocks": _rocks,
}


def generate_spaceflight(seed: int, kind: str) -> Json:
    return {"format": 1} | KINDS[kind](Dice(seed))  # Pinned: a seed must keep its level's hash.
