"""How long a warm start takes: from starting Python to the first frame of the menu or a flight."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_RUNS = 5
# The real entry point, which prints the window's title after every frame.
_GAME = """
from game.app.window import Window
from game.cli import main

present = Window.present
Window.present = lambda window, caption: (present(window, caption), print(caption, flush=True))
main()
"""


def seconds_until(caption: str, arguments: list[str], saves: str) -> float:
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", **os.environ}
    # Warm means that Python's own bytecode is cached too.
    environment.update(TWOBURN_SAVES=saves, PYTHONUTF8="1", PYTHONDONTWRITEBYTECODE="")
    began = time.perf_counter()
    command = [sys.executable, "-c", _GAME, *arguments]
    with subprocess.Popen(command, cwd=_ROOT, env=environment, stdout=subprocess.PIPE) as game:
        assert game.stdout
        if not any(line.startswith(caption.encode()) for line in game.stdout):
            raise SystemExit(f"The game ended before it showed {caption!r}.")
        seconds = time.perf_counter() - began
        game.terminate()
        game.communicate()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as saves:
        (Path(saves) / "settings.json").write_text('{"format": 1}')
        seconds_until("Two burns", ["play", "two-burns"], saves)  # Fills the kernel cache.
        print(f"{'warm start to':<16}{'median':>9}{'best':>9}")
        for name, caption, arguments in (
            ("menu", "Campaign", []),
            ("flight", "Two burns", ["play", "two-burns"]),
        ):
            times = [seconds_until(caption, arguments, saves) for _ in range(_RUNS)]
            print(f"{name:<16}{statistics.median(times):>7.2f} s{min(times):>7.2f} s")


if __name__ == "__main__":
    main()
