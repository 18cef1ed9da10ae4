"""The search for each mission's fast and cheap flights, beside the solver's. All are machine-flown.

It takes minutes. Name missions to search only those.
"""

import sys
import time

from game.level import load_level
from game.level.catalogue import packs
from game.modes.proving import author_flights
from game.pilot.solver import solve
from game.runs.medals import proof_of
from game.sim.components import TICKS_PER_SECOND


def main(names: list[str]) -> None:
    print(f"{'':20}{'Solver: s':>10}{'delta-v':>9}{'Fast: s':>10}{'delta-v':>9}", end="")
    print(f"{'Cheap: s':>10}{'delta-v':>9}{'CPU s':>8}")
    for name in names or [entry.name for pack in packs() for entry in pack.entries]:
        level = load_level(name)
        solved, proof, start = solve(level), proof_of(level), time.process_time()
        assert proof, f"Run: python main.py prove {name}"
        line = f"{name:20}{solved.world.ticks / TICKS_PER_SECOND:10.2f}{solved.delta_v:9.5g}"
        for found in author_flights(level, proof).values():
            line += (
                f"{found.result.seconds:10.2f}{found.result.delta_v:9.5g}" if found else " " * 19
            )
        print(f"{line}{time.process_time() - start:8.1f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
