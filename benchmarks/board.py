"""`board` on 1,000 campaign replays, beside `verify` on the same files.

python -m benchmarks.board [FOLDER]     # keeps the runs and the site in FOLDER
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.runs.category import Aids
from game.runs.marathons.course import campaign
from game.runs.medals import author_runs, proof_of
from game.runs.recorder import record
from game.runs.replay import write_replay
from game.sim.command import Held

RUNS = 1000
AIDS = (Aids(), Aids(assists=True), Aids(assists=True), Aids(hint=3))


def slowed(held: list[Held], extra: int) -> list[Held]:
    """The same flight, with its longest warped coast spread over some more ticks."""
    at = max(range(len(held)), key=lambda at: (held[at][0].warp > 1) * held[at][1])
    command, ticks = held[at]
    if command.warp == 1:
        return [(command._replace(prograde=0, radial=0, normal=0), extra), *held]
    warp, longer = divmod(command.warp * ticks, ticks + extra)
    rows = [
        (command._replace(warp=warp + 1), longer),
        (command._replace(warp=warp), ticks + extra - longer),
    ]
    return [*held[:at], *(row for row in rows if row[1]), *held[at + 1 :]]


def write_runs(folder: Path) -> None:
    chance, levels = random.Random(1), campaign().levels
    for number in range(RUNS):
        level = levels[number % len(levels)]
        flight = chance.choice([proof_of(level), *author_runs(level).values()])
        replay = record(level, slowed(flight.held, number // len(levels)), "player")
        notes = {"runner": f"Machine {chance.randrange(40)}", "aids": chance.choice(AIDS)}
        notes["date"] = f"2026-01-{chance.randrange(1, 29):02}T12:00:00Z"
        write_replay(folder / f"{number}.replay", replay.model_copy(update=notes).sealed())


def timed(name: str, *arguments: object) -> None:
    began, before = time.perf_counter(), os.times()
    command = [sys.executable, "main.py", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - began, os.times()
    print(f"{name:32}{wall:8.1f}{sum(after[2:4]) - sum(before[2:4]):8.1f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        write_runs(runs := folder / "runs")
        timed("Warming the kernels", "verify", runs / "0.replay")
        print(f"{'':32}{'Wall s':>8}{'CPU s':>8}")
        timed("verify, one process", "verify", *runs.iterdir())
        timed("board, with its site", "board", runs, "-o", folder / "site")
        timed("board again", "board", runs, "-o", folder / "site")


if __name__ == "__main__":
    main()
