"""How long the player waits: for the menu, a flight and a retry, and on the very first start.

A start runs from starting Python, at the real entry point, to the first frame of that screen.
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks._player import UNSEEN, playing
from game.level import catalogue, load_level

_ROOT = Path(__file__).resolve().parent.parent
_RUNS = 5
# The real entry point, which prints the window's title after every frame.
_GAME = """
from game.app.platform.window import Window
from game.cli import main

present = Window.present
Window.present = lambda window, caption: (present(window, caption), print(caption, flush=True))
main()
"""


def frames_until(caption: str, arguments: list[str], saves: Path, **variables: str) -> list[float]:
    """The seconds from starting Python to each frame, up to the first with that title."""
    # Python's own bytecode is cached in every case, as pip leaves it.
    environment = {**UNSEEN, **os.environ, "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    environment.update(variables, TWOBURN_SAVES=str(saves))
    began, times = time.perf_counter(), []
    command = [sys.executable, "-c", _GAME, *arguments]
    with subprocess.Popen(command, cwd=_ROOT, env=environment, stdout=subprocess.PIPE) as game:
        for line in game.stdout:
            times.append(time.perf_counter() - began)
            if line.startswith(caption.encode()):
                game.terminate()
                game.communicate()
                return times
    raise SystemExit(f"The game ended before it showed {caption!r}.")


def print_row(title: str, seconds: float) -> None:
    print(f"{title:48}{1000 * seconds:>9,.0f} ms", flush=True)


def print_first_start(folder: Path) -> None:
    first = catalogue.packs()[0].entries[0].title
    times = frames_until(first, [], folder / "first", TWOBURN_CACHE=str(folder / "cache"))
    print_row("Very first start, to a live window", times[0])
    print_row(
        "  its longest frame while compiling", max(b - a for a, b in itertools.pairwise(times))
    )
    print_row("  to the first lesson", times[-1])


def print_warm_starts(folder: Path) -> None:
    (folder / "settings.json").write_text('{"format": 1}')
    for title, caption, arguments in (
        ("Warm start, to the menu", "Campaign", []),
        ("Warm start, to a flight", "Two burns", ["play", "two-burns"]),
    ):
        times = [frames_until(caption, arguments, folder)[-1] for _ in range(_RUNS)]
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
    print_row("  the longest frame of three flights after it", longest / 1000)
    return max(retries) / 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_first_start(folder)
        os.environ["TWOBURN_CACHE"] = str(folder / "cache")
        retry = print_flights()
        print_warm_starts(folder)
        print_row("Retry, key to picture, slowest of the three", retry)


if __name__ == "__main__":
    main()
