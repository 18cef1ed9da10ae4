"""Score attack: each objective is a delivery that pays points, fuel and time on a clock."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.sim.components import TICKS_PER_SECOND

# Efficiencies, in percent. From CLEAN the multiplier rises, and below SLOPPY it is lost.
CLEAN, SLOPPY = 90, 75
TOP_MULTIPLIER = 9
REFUND = 1.1  # of the ideal delta-v, for a delivery that wastes none
HURRY = 10 * TICKS_PER_SECOND  # left on the clock, when the player is warned


class Fare(NamedTuple):
    """What a delivery should cost in delta-v, and the points and ticks that it pays."""

    ideal: float
    points: int
    ticks: int


class Delivery(NamedTuple):
    """What one paid. `points` have been multiplied, and `fuel` is what the tank had room for."""

    efficiency: int
    multiplier: int
    points: int
    fuel: float
    ticks: int


def efficiency_of(ideal: float, used: float) -> int:
    """In whole percent, rounded down, so that what is shown is what counts."""
    return 100 if used <= ideal else int(100 * ideal / used)


@dataclass(slots=True)
class ScoreAttack:
    """The fares come round again for ever. On lap n they pay one nth of their time.

    With no fares it only keeps the clock and the score, for jobs that another system deals.
    """

    fares: tuple[Fare, ...]
    tank: float
    deadline: int  # on the run timer
    multiplier: int = 1
    spent_before: float = 0.0  # at the latest delivery
    deliveries: list[Delivery] = field(default_factory=list)
    tips: int = 0  # points that came with no delivery

    @property
    def score(self) -> int:
        return self.tips + sum(delivery.points for delivery in self.deliveries)

    @property
    def fare(self) -> Fare:
        """Of the next delivery."""
        laps, number = divmod(len(self.deliveries), len(self.fares))
        return self.fares[number]._replace(ticks=self.fares[number].ticks // (laps + 1))

    def multiplier_after(self, efficiency: int) -> int:
        if efficiency >= CLEAN:
            return min(self.multiplier + 1, TOP_MULTIPLIER)
        return self.multiplier if efficiency >= SLOPPY else 1

    def pay(self, ticks: int, spent: float, fuel: float) -> Delivery:
        """Settle the next delivery, given the run timer and the ship's gauges."""
        fare = self.fare
        efficiency = efficiency_of(fare.ideal, spent - self.spent_before)
        self.multiplier = self.multiplier_after(efficiency)
        tip = (self.deadline - ticks) // TICKS_PER_SECOND
        points = (fare.points * efficiency // 100 + tip) * self.multiplier
        refund = max(min(REFUND * fare.ideal * efficiency / 100, self.tank - fuel), 0.0)
        self.deliveries.append(Delivery(efficiency, self.multiplier, points, refund, fare.ticks))
        self.deadline, self.spent_before = self.deadline + fare.ticks, spent
        return self.deliveries[-1]
