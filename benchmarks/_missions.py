"""Seeded missions around the Earth that no rule of thumb covers: tilted, eccentric or open."""

import math
import random
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_EARTH = {"name": "Earth", "mu": 3.986004418e14, "radius": 6371e3}
_AMPLE = 30_000.0  # m/s


def _orbit(chance: random.Random, around: str, low: float, high: float, most: float = 0.8) -> Json:
    """With its periapsis between two distances. A third are circles, and half of any tilt."""
    periapsis = low * (high / low) ** chance.random()
    eccentricity = chance.choice([0.0, chance.uniform(0, most), chance.uniform(0, most)])
    tilt = chance.choice(
        [0.0, chance.uniform(0, 30), chance.uniform(0, 90), chance.uniform(0, 180)]
    )
    angles = ("node", "argument_of_periapsis", "true_anomaly")
    return {
        "around": around,
        "periapsis": periapsis,
        "eccentricity": eccentricity,
        "inclination": tilt,
        **{angle: chance.uniform(0, 360) for angle in angles},
    }


def _parking(chance: random.Random) -> Json:
    return _orbit(chance, "Earth", 6700e3, 12000e3)


def _moon(chance: random.Random, name: str = "Moon", low: float = 2.5e8, high: float = 4e8) -> Json:
    orbit = _orbit(chance, "Earth", low, high, 0.2) | {"inclination": chance.uniform(0, 30)}
    return {"name": name, "mu": chance.uniform(2e12, 6e12), "radius": 1700e3, "orbit": orbit}


def _lunar(chance: random.Random) -> Json:
    return _orbit(chance, "Moon", 1850e3, 2500e3, 0.5)


def _dock(chance: random.Random, high: float = 30000e3) -> Json:
    return {"name": "Dock", "radius": 50, "orbit": _orbit(chance, "Earth", 6900e3, high)}


def _meeting(chance: random.Random, body: str) -> Json:
    near = {"body": body, "within": chance.choice([50e3, 100e3, 200e3])}
    stop = {"type": "rendezvous", "speed": chance.choice([10, 20, 50])}
    return near | (stop if chance.random() < 0.7 else {"type": "reach"})


def _lunar_goal(chance: random.Random, body: str) -> Json:
    if chance.random() < 0.7:
        return {"type": "orbit", "around": body, "altitude": chance.uniform(200e3, 2000e3)}
    return {"type": "reach", "body": body, "within": chance.uniform(3000e3, 15000e3)}


Parts = tuple[list[Json], Json, Json]  # bodies, the ship's orbit, the objective


def _new_orbit(chance: random.Random) -> Parts:
    wanted = _orbit(chance, "Earth", 7000e3, 42000e3)
    low, e = wanted["periapsis"], wanted["eccentricity"]
    goal = {
        "type": "orbit",
        "around": "Earth",
        "periapsis": low,
        "apoapsis": low * (1 + e) / (1 - e),
    }
    tilt = {"inclination": wanted["inclination"]} if chance.random() < 0.6 else {}
    return [], _parking(chance), goal | tilt


def _station(chance: random.Random) -> Parts:
    return [_dock(chance)], _parking(chance), _meeting(chance, "Dock")


def _to_moon(chance: random.Random) -> Parts:
    return [_moon(chance)], _parking(chance), _lunar_goal(chance, "Moon")


def _moon_to_station(chance: random.Random) -> Parts:
    return [_moon(chance), _dock(chance, 15000e3)], _lunar(chance), _meeting(chance, "Dock")


def _moon_to_moon(chance: random.Random) -> Parts:
    moons = [_moon(chance, "Moon", 1e8, 1.3e8), _moon(chance, "Other", 3.5e8, 4.5e8)]
    return moons, _lunar(chance), _lunar_goal(chance, "Other")


def _hyperbolic(chance: random.Random) -> Parts:
    e = chance.uniform(1.05, 2.5)
    inbound = -math.degrees(math.acos(-1 / e)) * chance.uniform(0.85, 0.97)
    orbit = _orbit(chance, "Earth", 12000e3, 60000e3) | {"eccentricity": e, "true_anomaly": inbound}
    return (
        [{"name": "Rock", "radius": 50, "orbit": orbit}],
        _parking(chance),
        _meeting(chance, "Rock"),
    )


KINDS: dict[str, Callable[[random.Random], Parts]] = {
    "new orbit": _new_orbit,
    "station": _station,
    "to moon": _to_moon,
    "moon to station": _moon_to_station,
    "moon to moon": _moon_to_moon,
    "hyperbolic": _hyperbolic,
}


def kind_of(seed: int) -> str:
    return list(KINDS)[seed % len(KINDS)]


def mission(seed: int, tank: float = _AMPLE) -> Json:
    chance = random.Random(seed)
    bodies, start, goal = KINDS[kind_of(seed)](chance)
    return {
        "format": 1,
        "title": f"Seed {seed}",
        "system": {"bodies": [_EARTH, *bodies]},
        "time_scale": 60,
        "ship": {"orbit": start, "acceleration": chance.uniform(5, 15), "delta_v": tank},
        "objectives": [goal],
    }
