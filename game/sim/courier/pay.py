"""What a delivery pays."""

from typing import NamedTuple

from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.state import Courier, CourierJob
from game.sim.mission.score_attack import CLEAN, ScoreAttack, efficiency_of

FULL_CLOCK = 60 * TICKS_PER_SECOND
EXPRESS = 8 * TICKS_PER_SECOND
SALVAGE = 150  # points for ramming a cloud with a plough

_EXPRESS_PREMIUM = 0.25
_THRIFT = 2 * TICKS_PER_SECOND
_SCOOPED = 0.3  # of the level's tank
_TANK_PRICE = 40 * TICKS_PER_SECOND  # what a trader gets for the level's tankful
_ALLOWANCE = 1.03  # on the ideal, which supposes instant burns


class Quote(NamedTuple):
    """`efficiency` is as it counts, and `points` have been multiplied."""

    efficiency: int
    multiplier: int
    points: int
    ticks: int


def par_of(job: CourierJob) -> float:
    """The delta-v that is 100% efficient."""
    return _ALLOWANCE * job.ideal


def quote(
    courier: Courier, attack: ScoreAttack, job: CourierJob, ticks: int, spent: float
) -> Quote:
    """What a job would pay if it were delivered now, given the run timer and the delta-v spent."""
    rank = courier.upgrades.count
    efficiency = efficiency_of(par_of(job), spent - attack.spent_before)
    fare = float(courier.fare(job, ticks, spent))
    if rank("express") and ticks - courier.delivered_at <= EXPRESS:
        efficiency, fare = max(efficiency, CLEAN), fare * (1 + _EXPRESS_PREMIUM * rank("express"))
    multiplier = attack.multiplier_after(efficiency)
    extra = _THRIFT * rank("thrift") if efficiency == 100 and job.ticks else 0
    return Quote(efficiency, multiplier, int(fare) * multiplier, job.ticks + extra)


def scooped(courier: Courier) -> float:
    """The fuel that a pass through air adds to a job's."""
    return _SCOOPED * courier.tank * courier.upgrades.count("scoop")


def sold(courier: Courier, job: CourierJob, overflow: float) -> int:
    """The ticks that fuel buys which the tank has no room for: no more than the job pays itself."""
    price = _TANK_PRICE * courier.upgrades.count("trader")
    return min(int(price * overflow / courier.tank), job.ticks // 2)
