"""What each mission's medals ask of a pilot. Every flight here is machine-flown.

`cues` obeys the guide on the very tick. The practised pilot has human timing and knows the Author's
route. Name missions to fly only those; with `--until-gold` it stops trying once it has gold.
"""

import sys
from collections import Counter

from game.level import Level, load_level
from game.level.catalogue import packs
from game.pilot.demonstration import by_the_cues
from game.pilot.optimiser import Criterion
from game.runs.medals import earned, medals_of, replay_of
from game.runs.recorder import record
from game.sim.components import TICKS_PER_SECOND
from scripts.practised_pilot import PractisedPilot

TRIES = 20


def by_cues(level: Level) -> str:
    """The time, and the medal that it would earn if guided runs were not capped."""
    if (held := by_the_cues(level)) is None:
        return "lost"
    result = record(level, held).result
    return f"{result.seconds:.2f} {earned(level, result.seconds, result.delta_v)[0]}"


def practised(level: Level, aim: Criterion, until_gold: bool) -> str:
    """The first try that earns gold or better, how many earn Author, and the best figure."""
    route = replay_of(level, aim)
    assert route, f"Run: python main.py prove {level.name}"
    pilot, medals, first, best = PractisedPilot(level, aim, route.held), Counter[object](), 0, 0.0
    for attempt in range(1, TRIES + 1):
        flight, medal = pilot.fly(attempt), None
        if flight:
            figures = flight.ticks / TICKS_PER_SECOND, flight.delta_v
            medal = earned(level, *figures)[aim == "cheap"]
            best = min(best or figures[aim == "cheap"], figures[aim == "cheap"])
        medals[medal] += 1
        first = first or attempt * (medal in ("gold", "author"))
        if first and until_gold:
            break
    return f"{best:9.5g}{first or 'never':>8}{medals['author']:5}/{medals.total():<2}"


def main(arguments: list[str]) -> None:
    names = [word for word in arguments if word != "--until-gold"]
    heads = f"{'Author':>9}{'Gold':>9}{'Best':>9}{'Gold at':>8}{'Author':>8}"
    print(f"{'':18}{'Cues: s':>14} | Time{heads} | Delta-v{heads}")
    for name in names or [entry.name for pack in packs() for entry in pack.entries]:
        level = load_level(name)
        line, medals = f"{name:18}{by_cues(level):>14}", medals_of(level)
        sides: dict[Criterion, dict[str, float]] = {"fast": medals.time, "cheap": medals.delta_v}
        for aim, limits in sides.items():
            line += " | " + " " * (4 if aim == "fast" else 7)
            line += f"{limits['author']:9.5g}{limits['gold']:9.5g}"
            line += practised(level, aim, "--until-gold" in arguments)
        print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
