"""Kills copies of the game's record keeping at random moments, and checks that nothing is lost.

    python -m scripts.kill_writers [KILLS]

Two writers run at a time. Each says what it has stored only once the call has returned.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.runs.records import Records
from game.runs.replay import read_replay
from game.runs.saves import Kept, Saves, read_save

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests/runs/samples/format-1.save"


def write_for_ever(folder: Path) -> None:
    def complain(complaint: str) -> None:
        print("complaint", complaint, flush=True)

    save = read_save(SAMPLE)
    level, records, saves = (
        save.run.load_level(),
        Records(complain, folder),
        Saves(complain, folder),
    )
    kept: Kept | None = None
    while True:
        print("run", records.add(save.run).file, flush=True)
        records.book(level).reset([7])
        records.refresh()
        print("reset", flush=True)
        kept = saves.keep(save, level, "quit", kept)
        print("save", flush=True)


def kill_writers(folder: Path, kills: int, seed: int = 0) -> dict[str, int]:
    """Counts of what was stored and of what was lost, after so many kills."""
    chance, lines, savers = random.Random(seed), [], 0
    command = [sys.executable, "-m", "scripts.kill_writers", "--write", str(folder)]
    for _ in range(0, kills, 2):
        pair = [
            subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) for _ in "ab"
        ]
        said = [writer.stdout.readline() for writer in pair]
        for writer, first in zip(pair, said, strict=True):
            time.sleep(chance.uniform(0, 0.03))
            writer.kill()
            whole = (first + writer.stdout.read()).split("\n")[:-1]
            writer.communicate()
            lines += whole
            savers += "save" in whole
    complaints = [line for line in lines if line.startswith("complaint")]
    stored = {line.removeprefix("run ") for line in lines if line.startswith("run ")}
    history = Records(complaints.append, folder).book(read_save(SAMPLE).run.load_level()).history
    found = {run.file for run in history.runs if read_replay(folder / "replays" / run.file)}
    saves = [read_save(path) for path in folder.glob("flights/*.save")]
    return {
        "runs stored": len(stored),
        "runs lost": len(stored - found),
        "attempts lost": max(lines.count("reset") - history.resets, 0),
        "saves lost": max(savers - len(saves), 0),
        "complaints": len(complaints),
    }


def main() -> None:
    if sys.argv[1:2] == ["--write"]:
        write_for_ever(Path(sys.argv[2]))
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_writers(Path(folder), kills)
    print(f"{kills} kills:", ", ".join(f"{count} {what}" for what, count in counts.items()))
    sys.exit(any(count for what, count in counts.items() if what != "runs stored"))


if __name__ == "__main__":
    main()
