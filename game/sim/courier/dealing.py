"""Deals the jobs that are on offer after each delivery, and fits the ship to their cargo."""

import itertools
import math
from dataclasses import replace

from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.destinations import Destination, Surroundings
from game.sim.courier.state import LEAST_SHARE, Courier, CourierJob, Handling, JobKind
from game.sim.courier.upgrades import UPGRADES
from game.sim.dice import Dice
from game.sim.mission.objectives import Group
from game.sim.mission.state import Mission
from game.sim.physics.trajectory import Trajectory

FIRST_UPGRADE, UPGRADE_EVERY = 3, 5  # by the number of the delivery
SLOTS = 7  # kinds of upgrade that a ship has room for; after them, only higher ranks are offered
STAY = 15  # deliveries at a planet, before the way to the next is offered
LAST_PAID = 150  # From this delivery on no job pays time, so every run ends.
REFUND = 1.2  # of a job's ideal delta-v when it is dealt

_HALF_SQUEEZED = 45  # deliveries
_FIRST_PAY = 1.4  # times a job's usual duration
# The usual fare, and the real seconds that it takes. A moon's include the way back.
_RATES: dict[JobKind, tuple[int, int]] = {
    "apsis": (60, 5),
    "circle": (100, 9),
    "station": (200, 13),
    "dive": (160, 10),
    "moon": (400, 24),
    "landing": (700, 32),
    "leave": (300, 12),
}
# How many cards of each kind the deck holds, and the deliveries after which they go in.
_DECK: dict[JobKind, tuple[int, int]] = {
    "circle": (1, 0),
    "apsis": (2, 0),
    "station": (3, 1),
    "dive": (2, 0),
    "moon": (1, 5),
    "landing": (1, 8),
}
_PREMIUM: dict[Handling, float] = {"plain": 1.0, "heavy": 1.6, "fragile": 2.0, "perishable": 2.2}
_CARGO: dict[Handling, tuple[str, ...]] = {
    "plain": ("Mail", "Coffee", "Seeds", "Socks", "Tools", "Books", "Batteries"),
    "heavy": ("A piano", "Water", "Girders", "Anvils", "Gold"),
    "fragile": ("Lenses", "Eggs", "Teacups", "Mirrors", "Bees"),
    "perishable": ("Pizza", "Ice cream", "Vaccines", "Roses", "Sushi"),
}
_HANDLINGS: tuple[Handling, ...] = ("plain", "plain", "plain", "heavy", "fragile", "perishable")


def dice_for(courier: Courier, deliveries: int, purpose: int) -> Dice:
    """Each deal has its own dice, so the component keeps no generator's state."""
    return Dice(Dice((courier.seed << 24) + (deliveries << 2) + purpose).roll())


def deal(courier: Courier, mission: Mission, path: Trajectory, now: float, ticks: int) -> None:
    """Keep the jobs that are still worth flying, fill the board, and make it the objective."""
    done, spent = mission.met, path.spent(now)
    dice = dice_for(courier, done, 0)
    around = Surroundings(courier, path, now, done / (done + _HALF_SQUEEZED))
    jobs = [
        replace(job, ideal=cost, upgrade=None)
        for job in courier.jobs
        if (cost := around.cost(_place(job))) < math.inf
        and (job.kind == "leave" or courier.share(job, ticks, spent) > LEAST_SHARE)
    ]
    while len(jobs) < courier.fit.jobs:
        place = _next_place(courier, around, dice, jobs, done)
        jobs.append(_job(courier, place, around.cost(place), dice, done, ticks, spent))
    courier.jobs = tuple(_with_upgrades(courier, jobs, dice, done))
    mission.objectives += (Group(tuple(job.objective for job in jobs), 1),)
    mission.met_at = now
    mission.acceleration = courier.acceleration * courier.fit.thrust / courier.mass


def _place(job: CourierJob) -> Destination:
    return Destination(job.kind, job.objective, job.radius)


def _next_place(
    courier: Courier, around: Surroundings, dice: Dice, jobs: list[CourierJob], done: int
) -> Destination:
    """A circle is always on offer, since it can be flown at once from any orbit."""
    kinds, last = [job.kind for job in jobs], len(jobs) + 1 == courier.fit.jobs
    wanted: list[JobKind] = []
    if last and "circle" not in kinds:
        wanted = ["circle"]
    elif courier.done_here >= STAY and courier.visit + 1 < len(courier.planets):
        wanted = ["leave"]
    deck = [kind for kind, (cards, first) in _DECK.items() if done >= first for _ in range(cards)]
    drawn = (dice.pick(deck) for _ in itertools.count())
    taken = [*map(_place, jobs)]
    places = (around.draw(kind, dice, taken) for kind in itertools.chain(wanted, drawn))
    return next(filter(None, places))


def _job(
    courier: Courier,
    place: Destination,
    ideal: float,
    dice: Dice,
    done: int,
    ticks: int,
    spent: float,
) -> CourierJob:
    handling = dice.pick(_HANDLINGS) if done and place.kind != "leave" else "plain"
    usual_fare, usual_seconds = _RATES[place.kind]
    fare = usual_fare * _PREMIUM[handling] * dice.scale(0.6, 1.7) * courier.fare_factor
    seconds = usual_seconds * _FIRST_PAY * max(1 - done / LAST_PAID, 0) * dice.between(0.8, 1.2)
    return CourierJob(
        *place,
        cargo=dice.pick(_CARGO[handling]),
        handling=handling,
        fare=10 * round(fare / 10),
        fuel=REFUND * ideal,
        ticks=round(seconds) * TICKS_PER_SECOND,
        ideal=ideal,
        dealt_at=ticks,
        spent_before=spent,
    )


def _with_upgrades(
    courier: Courier, jobs: list[CourierJob], dice: Dice, done: int
) -> list[CourierJob]:
    """When one is due, each job carries another, and the pilot wins that of the job flown."""
    if (done + 1 - FIRST_UPGRADE) % UPGRADE_EVERY:
        return jobs
    rank, room = courier.upgrades.count, len({*courier.upgrades}) < SLOTS
    left = [
        name for name, one in UPGRADES.items() if (room or rank(name)) and rank(name) < one.ranks
    ]
    return [
        replace(job, upgrade=left.pop(dice.roll() % len(left))) if left else job for job in jobs
    ]
