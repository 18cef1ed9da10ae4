"""The Courier component: the jobs on offer, the ship's upgrades and the debris."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.sim.components import TICKS_PER_SECOND, Entity, Hull
from game.sim.courier.upgrades import Fit, UpgradeName, fit_of
from game.sim.mission.objectives import Objective

JobKind = Literal["circle", "apsis", "station", "dive", "moon", "landing", "leave"]
Handling = Literal["plain", "heavy", "fragile", "perishable"]

HEAVY_MASS = 0.2  # of the ship's own, for each heavy parcel aboard
LEAST_SHARE = 0.25  # of a fare, which is paid however late
_LIFE = 45 * TICKS_PER_SECOND  # in which a fare runs down to that; a moon's takes twice as long
_SHELF_LIFE = 15 * TICKS_PER_SECOND  # the same for perishable cargo
_SHAKING = 3.0  # Fragile cargo is down to it after burns of so many times its job's fuel.


class TourPlanet(NamedTuple):
    """A planet of the tour, with the massless bodies and the moons that orbit it."""

    body: Entity
    stations: tuple[Entity, ...]
    moons: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class CourierJob:
    """A parcel that is aboard, and where it goes. It pays `fare`, `fuel` and `ticks`.

    `ideal` is its cost in delta-v from where the ship was at the latest delivery. `radius` is
    how far from the planet it leads.
    """

    kind: JobKind
    objective: Objective
    radius: float
    cargo: str
    handling: Handling
    fare: int
    fuel: float
    ticks: int
    ideal: float
    dealt_at: int  # on the run timer
    spent_before: float  # delta-v, when it was dealt
    upgrade: UpgradeName | None = None
    broken: bool = False


class Cloud(NamedTuple):
    """Debris on a circle about the planet. `phase` is at mission time 0, and `size` a radius."""

    radius: float
    phase: float
    retrograde: bool
    size: float
    since: float  # the mission time at which it appeared


@dataclass(slots=True)
class Courier:
    """A component of a ship, whose Mission's `score_attack` keeps its clock and its score.

    `acceleration`, `tank` and `hull` are the level's own, before upgrades and cargo.
    """

    seed: int
    planets: tuple[TourPlanet, ...]
    acceleration: float
    tank: float
    hull: Hull
    unloading: float  # the mission time for which it must stand on a moon

    jobs: tuple[CourierJob, ...] = ()
    upgrades: tuple[UpgradeName, ...] = ()
    debris: tuple[Cloud, ...] = ()
    damage: int = 0
    strikes: int = 0  # in the whole run, harmless ones too
    visit: int = 0  # the number of the planet that the ship is at
    done_here: int = 0
    delivered_at: int = 0  # on the run timer
    last: CourierJob | None = None  # the latest delivered
    strike: tuple[float, int] | None = None  # the time and the cloud, within a batch of ticks

    @property
    def planet(self) -> TourPlanet:
        return self.planets[self.visit]

    @property
    def fit(self) -> Fit:
        return fit_of(self.upgrades)

    @property
    def fare_factor(self) -> float:
        """Fares rise from planet to planet."""
        return 1 + self.visit / 2

    @property
    def mass(self) -> float:
        """Of the ship with its cargo, over its own."""
        heavy = sum(job.handling == "heavy" for job in self.jobs)
        return 1.0 if "tug" in self.upgrades else 1 + HEAVY_MASS * heavy

    def ploughs(self, cloud: Cloud) -> bool:
        return "plough" in self.upgrades and not cloud.retrograde

    def share(self, job: CourierJob, ticks: int, spent: float) -> float:
        """How much of its fare a job still pays, given the run timer and the delta-v spent."""
        spoils = job.handling == "perishable" and "fridge" not in self.upgrades
        life = (_SHELF_LIFE if spoils else _LIFE) * (2 if job.kind in ("moon", "landing") else 1)
        wear = (ticks - job.dealt_at) / life
        if job.handling == "fragile" and "cradle" not in self.upgrades:
            wear += (spent - job.spent_before) / (_SHAKING * job.fuel)
        return LEAST_SHARE if job.broken or wear >= 1 else 1 - (1 - LEAST_SHARE) * wear

    def fare(self, job: CourierJob, ticks: int, spent: float) -> int:
        return int(job.fare * self.share(job, ticks, spent))
