"""Replays and records: size, the speed of `verify`, the time of a retry, and how they grow."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks._player import playing
from game.level import load_level
from game.level.catalogue import packs
from game.runs.book import Book
from game.runs.medals import proof_of
from game.runs.playback import Playback
from game.runs.recorder import record
from game.runs.records import Records
from game.runs.replay import Replay, encode, read_replay, write_replay
from game.runs.verify import verify
from game.sim.command import FULL, Command

REPEATS = 5


def milliseconds(job: Callable[..., object], *arguments: object, repeats: int = REPEATS) -> float:
    """The median, by the clock, after one call that is not counted."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        job(*arguments)
        times.append(1e3 * (time.perf_counter() - began))
    return statistics.median(times[1:])


def verify_file(path: Path) -> None:
    assert verify(read_replay(path)).ok


def scrub_back(playback: Playback) -> None:
    playback.seek(playback.length)
    playback.seek(playback.length - 1)


def replay_row(name: str, replay: Replay, folder: Path) -> None:
    write_replay(path := folder / "timed.replay", replay)
    seconds, spent = replay.result.seconds, milliseconds(verify_file, path)
    row = f"{name:28}{seconds:8.1f}{len(encode(replay)) / 1e3:8.1f}{spent:11.1f}"
    back = milliseconds(scrub_back, Playback(replay))
    print(f"{row}{1e3 * seconds / spent:12,.0f}{back:10.1f}", flush=True)


def proofs_and_long_runs(folder: Path) -> None:
    print(f"{'':28}{'Run s':>8}{'kB':>8}{'Verify ms':>11}{'x real time':>12}{'Seek ms':>10}")
    for entry in (entry for pack in packs() for entry in pack.entries):
        replay_row(entry.name, proof_of(entry.level), folder)
    # In each ten seconds: a burn out, a coast, a burn back and a coast at warp.
    busy = [(Command(radial=FULL // 50), 20), (Command(), 100)]
    busy += [(Command(radial=-FULL // 50), 20), (Command(warp=10), 460)]
    for minutes in (1, 10):
        replay_row(f"sol, {minutes} min", record(load_level("sol"), busy * 6 * minutes), folder)


def stored_runs(folder: Path) -> None:
    print(f"\n{'Stored runs':>12}{'Open ms':>10}{'Add ms':>10}{'Rebuild ms':>12}")
    level = load_level("two-burns")
    replay = record(level, proof_of(level).held, "player")
    for count in (100, 1000):
        saves = folder / str(count)
        first = saves / "replays" / Records(print, saves).add(replay).file
        for number in range(count - 1):
            first.with_stem(str(number)).write_bytes(first.read_bytes())

        def open_book(saves: Path = saves) -> Book:
            return Records(print, saves).book(level)

        def rebuild(saves: Path = saves) -> None:
            next(saves.glob("records/*.json")).unlink()
            open_book()

        rebuilt, opened = milliseconds(rebuild, repeats=1), milliseconds(open_book)
        added = milliseconds(open_book().add, replay)
        print(f"{count:12,}{opened:10.1f}{added:10.1f}{rebuilt:12.0f}", flush=True)


def retries() -> None:
    """From the key to the end of the first frame in flight, with a ghost to load."""
    times = {}
    with playing() as player:

        def retry() -> None:
            player.tap("retry")
            player.tap("confirm")
            player.frame()

        for entry in (entry for pack in packs() for entry in pack.entries):
            player.app.keeper.records.add(record(entry.level, proof_of(entry.level).held, "player"))
            player.fly(entry.level)
            times[entry.name] = milliseconds(retry)
    slowest = max(times, key=times.get)
    print(f"\nRetry: {statistics.median(times.values()):.0f} ms in the median mission,", end=" ")
    print(f"{times[slowest]:.0f} ms in the slowest ({slowest})")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        proofs_and_long_runs(Path(folder))
        stored_runs(Path(folder))
    retries()


if __name__ == "__main__":
    main()
