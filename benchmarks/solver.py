"""The solver on seeded random missions, each with 1.3 times its ideal delta-v.

`python -m benchmarks.solver [FIRST_SEED [COUNT [KIND]]]` runs other seeds.
"""

import statistics
import sys
import time
from typing import NamedTuple

from game.level import level_from_document
from game.modes.generator import KINDS, generate
from game.pilot.solver import NoSolution, solve


class Trial(NamedTuple):
    seconds: float
    spent: float | None  # over the ideal


def trial(seed: int, kind: str) -> Trial:
    mission = generate(seed, kind)
    level, start = level_from_document(mission.document), time.process_time()
    try:
        spent = solve(level).delta_v / mission.ideal
    except NoSolution as failure:
        print(f"Seed {seed}, {kind}: {failure}", flush=True)
        spent = None
    return Trial(time.process_time() - start, spent)


def summary(name: str, trials: list[Trial]) -> str:
    seconds = [one.seconds for one in trials]
    spent = [one.spent for one in trials if one.spent is not None]
    line = f"{name:18}{len(spent):4}/{len(trials):<4}"
    line += f"{statistics.median(seconds):9.2f}{max(seconds):9.2f}"
    return line + (f"{statistics.median(spent):12.3f}{max(spent):9.3f}" if spent else "")


def main(first: int | str = 0, count: int = 100, only: str | None = None) -> None:
    kinds = [only] if only else list(KINDS)
    trial(0, "to moon")  # Loads the kernels.
    trials = {}
    for at in range(int(count)):
        kind = kinds[at % len(kinds)]
        trials.setdefault(kind, []).append(trial(int(first) + at, kind))
    print(f"{'':18}{'Won':>6}{'Median s':>12}{'Most s':>9}{'dv / ideal':>12}{'Most':>9}")
    for kind, some in trials.items():
        print(summary(kind, some))
    print(summary("all", [one for some in trials.values() for one in some]))


if __name__ == "__main__":
    main(*sys.argv[1:])
