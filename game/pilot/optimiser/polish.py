"""A blind search that trims a win. It knows nothing of orbits, so it serves any level."""

from collections.abc import Iterator

from game.pilot.optimiser.key_flights import KeyFlight, flown
from game.pilot.optimiser.keys import (
    SHORTEST,
)
from game.pilot.optimiser.model import Criterion
from game.pilot.optimiser.stages import FlightStage
from game.sim.command import Held


def polished(stage: FlightStage, aim: Criterion, best: KeyFlight, work: float) -> KeyFlight:
    """Keep each small change that still wins and does better."""
    changes = _changes(best.held)
    while work > 0 and (held := next(changes, None)) is not None:
        work -= best.work
        if (flight := flown(stage, held)) and flight.cost(aim) < best.cost(aim):
            best, changes = flight, _changes(flight.held)
    return best


def _changes(held: list[Held]) -> Iterator[list[Held]]:
    """A key or a warp held for less time, alone or with a tick more or less of another."""
    long = [at for at in reversed(range(len(held))) if held[at][1] >= SHORTEST]

    def changed(*edits: tuple[int, int]) -> list[Held]:
        more = dict(edits)
        return [(command, ticks + more.get(at, 0)) for at, (command, ticks) in enumerate(held)]

    for at in long:
        for fewer in (held[at][1], held[at][1] // 8, 1):
            if fewer == held[at][1] or 0 < fewer <= held[at][1] - SHORTEST:
                yield changed((at, -fewer))
    for at in long:
        for other in long:
            if other != at and min(held[at][1] - 1, held[other][1]) > SHORTEST:
                yield from (changed((at, -2), (other, by)) for by in (1, -1))
