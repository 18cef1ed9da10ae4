"""The upgrades of a courier's ship, and the figures that they add up to."""

import functools
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Fit:
    """The ship as it is fitted out. The floats are factors on the level's own figures."""

    thrust: float = 1.0
    economy: float = 1.0  # delta-v from the same propellant
    tank: float = 1.0
    band: float = 1.0  # the width of a target band
    reach: float = 1.0  # the distance at which a station takes a parcel
    catch: float = 1.0  # and the speed
    drag: float = 1.0
    max_drag: float = 1.0
    landing_speed: float = 1.0
    hull: int = 3  # the strike of debris that wrecks it
    jobs: int = 3  # on offer at once


UpgradeName = Literal[
    "engine", "ion", "tanks", "parcels", "arm", "net", "shield", "scoop", "airbags", "armour",
    "plough", "fridge", "cradle", "tug", "bay", "express", "thrift", "trader",
]  # fmt: skip


class Upgrade(NamedTuple):
    """It can be won `ranks` times. One that is not in `fit_of` acts when a job is paid."""

    title: str
    effect: str
    ranks: int = 1


UPGRADES: dict[UpgradeName, Upgrade] = {
    "engine": Upgrade("Big engine", "60% more thrust", 3),
    "ion": Upgrade("Ion drive", "30% less thrust, but fuel goes 25% further", 2),
    "tanks": Upgrade("Drop tanks", "The tank holds 40% more, and is filled", 3),
    "parcels": Upgrade("Homing parcels", "New bands are 60% wider", 2),
    "arm": Upgrade("Long arm", "Stations take a parcel from twice as far", 2),
    "net": Upgrade("Catch net", "Stations take a parcel at 3 times the speed", 2),
    "shield": Upgrade("Heat shield", "Air brakes twice as hard, and hardly burns"),
    "scoop": Upgrade("Ram scoop", "A job that went through air pays extra fuel", 3),
    "airbags": Upgrade("Airbags", "Land at 3 times the speed"),
    "armour": Upgrade("Armour", "2 more hull, and debris spares your multiplier", 3),
    "plough": Upgrade("Debris plough", "Ram debris for points, unless it comes head-on"),
    "fridge": Upgrade("Cold store", "Perishable cargo keeps"),
    "cradle": Upgrade("Gimbal cradle", "Burns no longer shake fragile cargo"),
    "tug": Upgrade("Tug", "Heavy cargo does not weigh on the ship"),
    "bay": Upgrade("Fourth bay", "Four jobs are on offer at once"),
    "express": Upgrade("Express licence", "A job done in 8 s pays 25% more, and is clean", 3),
    "thrift": Upgrade("Green licence", "A job at 100% efficiency pays 2 s more", 3),
    "trader": Upgrade("Fuel trader", "Fuel that overflows the tank buys time", 3),
}


@functools.lru_cache(maxsize=64)
def fit_of(upgrades: tuple[UpgradeName, ...]) -> Fit:
    return functools.reduce(_fitted, upgrades, Fit())


def _fitted(fit: Fit, upgrade: UpgradeName) -> Fit:
    match upgrade:
        case "engine":
            return replace(fit, thrust=1.6 * fit.thrust)
        case "ion":
            return replace(fit, thrust=0.7 * fit.thrust, economy=1.25 * fit.economy)
        case "tanks":
            return replace(fit, tank=fit.tank + 0.4)
        case "parcels":
            return replace(fit, band=1.6 * fit.band)
        case "arm":
            return replace(fit, reach=2 * fit.reach)
        case "net":
            return replace(fit, catch=3 * fit.catch)
        case "shield":
            return replace(fit, drag=2.0, max_drag=10.0)
        case "airbags":
            return replace(fit, landing_speed=3.0)
        case "armour":
            return replace(fit, hull=fit.hull + 2)
        case "bay":
            return replace(fit, jobs=4)
        case _:
            return fit
