"""How long the player waits: for the menu, a flight and a retry, and on the very first start.

python -m benchmarks.start [--first] [--release FOLDER]

A start runs from starting Python, at the real entry point, to the first frame of that screen.
The very first start is set beside the release's, which is unpacked from git unless it is given.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import _release
from benchmarks._player import UNSEEN, playing
from game.level import catalogue, load_level

_RUNS = 5
_BEHIND = 8.0  # s of the first lesson that are watched, while the other kernels compile
# The real entry point, which prints the window's title after every frame.
_GAME = """
import importlib
from game.cli import main

Window = importlib.import_module("{window}").Window
present = Window.present
Window.present = lambda window, caption: (present(window, caption), print(caption, flush=True))
main()
"""


def frames_until(
    caption: str,
    arguments: list[str],
    saves: Path,
    tree: Path = _release.ROOT,
    further: float = 0.0,
    **variables: str,
) -> tuple[list[float], list[float]]:
    """The seconds from starting Python to each frame up to the first with that title; and to each
    from that one on, for some `further` seconds."""
    # Python's own bytecode is cached in every case, as pip leaves it.
    environment = {**UNSEEN, **_release.environment(tree), **variables}
    environment.update(PYTHONUTF8="1", PYTHONDONTWRITEBYTECODE="", TWOBURN_SAVES=str(saves))
    window = "game.app.platform.window" if tree == _release.ROOT else "game.app.window"
    command = [sys.executable, "-c", _GAME.format(window=window), *arguments]
    began, before, after = time.perf_counter(), [], []
    with subprocess.Popen(command, cwd=tree, env=environment, stdout=subprocess.PIPE) as game:
        for line in game.stdout:
            now = time.perf_counter() - began
            if not after:
                before.append(now)
            if after or line.startswith(caption.encode()):
                after.append(now)
                if now - after[0] >= further:
                    game.terminate()
                    game.communicate()
                    return before, after
    raise SystemExit(f"The game ended before it showed {caption!r}.")


def print_row(title: str, seconds: float) -> None:
    print(f"{title:52}{1000 * seconds:>9,.0f} ms", flush=True)


def longest_frame(times: list[float]) -> float:
    return max(b - a for a, b in itertools.pairwise(times))


def first_start(tree: Path, folder: Path, further: float = 0.0) -> tuple[list[float], list[float]]:
    """With no saves and no kernels."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", tree / "game"], check=True)
    lesson, cache = catalogue.packs()[0].entries[0].title, str(folder / "cache")
    return frames_until(lesson, [], folder / "first", tree, further, TWOBURN_CACHE=cache)


def print_first_start(folder: Path, release: Path) -> None:
    peer, _ = first_start(release, folder / "release")
    times, lesson = first_start(_release.ROOT, folder, _BEHIND)
    print_row("Very first start, to a live window", times[0])
    print_row("  its longest frame while compiling", longest_frame(times))
    print_row("  to the first lesson", times[-1])
    print_row(f"  the same in release {_release.RELEASE}", peer[-1])
    print(f"  {times[-1] / peer[-1]:.2f} of the release's time")
    print_row("  the lesson's longest frame while the rest compiles", longest_frame(lesson))


def print_warm_starts(folder: Path) -> None:
    (folder / "settings.json").write_text('{"format": 1}')
    for title, caption, arguments in (
        ("Warm start, to the menu", "Campaign", []),
        ("Warm start, to a flight", "Two burns", ["play", "two-burns"]),
    ):
        times = [frames_until(caption, arguments, folder)[0][-1] for _ in range(_RUNS)]
        print_row(title, statistics.median(times))


def print_flights() -> float:
    """A kernel that the first start had missed would be compiled here, and show as a stall."""
    longest, retries = 0.0, []
    with playing() as player:
        for level in (catalogue.packs()[0].entries[0].level, *map(load_level, ("moonshot", "sol"))):
            flight = player.fly(level)
            for _ in range(1500):
                if player.app.scene is flight:
                    player.obey(flight)
                longest = max(longest, player.frame())
            player.hold(None)
            player.tap("retry")
            retries.append(player.frame())
            assert flight.world.ticks == 0, "it did not retry"
    print_row("  the longest frame of three flights, with all compiled", longest / 1000)
    return max(retries) / 1000


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--first", action="store_true", help="only the very first start")
    parser.add_argument("--release", type=Path, help="where the release is unpacked")
    options, _ = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_first_start(folder, (options.release or _release.unpacked()).resolve())
        if options.first:
            return
        os.environ["TWOBURN_CACHE"] = str(folder / "cache")
        retry = print_flights()
        print_warm_starts(folder)
        print_row("Retry, key to picture, slowest of the three", retry)


if __name__ == "__main__":
    main()
