"""Tries a download as a player with no Python would: every command, and the first launch.

    python -m scripts.check_download [ARCHIVE or FOLDER]     # by default, dist/twoburn

It fails if a command does, if anything is compiled, or if the first launch is over a fifth
slower than a warm one. Time it on a quiet machine.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.app.platform import child
from game.cli import twoburn
from game.files import paths

ROOT = Path(__file__).resolve().parent.parent

_SLOWEST_FIRST_LAUNCH = 1.2  # times a warm one
_LAUNCHES = 5
_BOARD_RUNS = 56  # enough for `board` to start its workers
_COMMANDS = (
    "--version",
    "schema",
    "check sol",
    "new pack/mine",
    "prove pack/mine.json",
    "pack pack -o pack.zip",
    "check pack.zip",
    "import vanguard.tle -o vanguard.json",
    "shot moonshot -o shot.png",
    "shot apollo -o shot.png",
    "solve two-burns --record solved.replay",
    "fly two-burns --cues --record cued.replay",
    "verify solved.replay",
    "compare solved.replay cued.replay -o compared.png",
    "watch solved.replay --gif run.gif --end 1",
    "windows red-planet -o windows.png",
    "export two-burns -o splits.lss",
    "board runs -o site",
    "simulate figureEight 20 0.01 100 10 -o orbit.gif",
    f"{child.FLAG} game.app.modes.prover print_proof 2026-12-14",
    f"{child.FLAG} game.app.boards.reader print_standings runs",
)
_VIDEO = "watch solved.replay --video run.mp4 --end 0.2"
# What opens a window, by the title that it comes to.
_WINDOWS = {"play moonshot": "Moonshot", "watch solved.replay": "Two burns"}
# From Vallado and others, "Revisiting Spacetrack Report #3".
_VANGUARD = """VANGUARD 1
1 00005U 58002B   00179.78495062  .00000023  00000-0  28098-4 0  4753
2 00005  34.2682 348.7242 1859667 331.7664  19.3264 10.82419157413667
"""
# The real entry point. At the first frame with a title, it prints its CPU time and quits.
_UNTIL_TITLE = """
import sys, time, pygame
from game.app.platform.window import Window
from game.cli import main

def present(window, caption, show=Window.present, time=time, pygame=pygame):
    show(window, caption)
    if caption.startswith({title!r}):
        print(time.process_time(), flush=True)
        pygame.event.post(pygame.Event(pygame.QUIT))

Window.present, sys.argv[1:] = present, {arguments!r}
main()
"""


class Trial:
    """A download's program, with new folders for its work, saves and cache, and an empty PATH."""

    def __init__(self, download: Path, home: Path) -> None:
        self.program, self.home = download / "twoburn", home
        (home / "bin").mkdir(parents=True)
        own = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self._environment = own | {
            "PATH": str(home / "bin"),
            "TWOBURN_CACHE": str(home / "cache"),
            "TWOBURN_SAVES": str(home / "saves"),
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }

    @property
    def compiled(self) -> list[Path]:
        return sorted(self.home.rglob("*.kernel"))

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = [self.program, *arguments]
        return subprocess.Popen(
            command, cwd=self.home, env=self._environment, stdout=subprocess.PIPE
        )

    def run(self, command: str) -> None:
        print("twoburn", command, flush=True)
        process = self._start(*command.split())
        said = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            sys.exit(f"{said}\nIt failed, with status {process.returncode}.")

    def launch(self, command: str, title: str) -> tuple[float, float]:
        """The seconds to a window with that title, by the clock and of CPU."""
        code = _UNTIL_TITLE.format(title=title, arguments=command.split())
        began = time.perf_counter()
        with self._start(child.FLAG, "builtins", "exec", code) as process:
            assert process.stdout
            cpu, wall = process.stdout.readline(), time.perf_counter() - began
            process.communicate()
        if process.returncode or not cpu:
            sys.exit(f"`twoburn {command}` never showed {title!r}.")
        return wall, float(cpu)

    def try_every_command(self) -> None:
        tried = {command.split()[0] for command in (*_COMMANDS, *_WINDOWS)}
        if missing := {*twoburn.list_commands(None)} - tried:
            sys.exit(f"Add {', '.join(missing)} to the commands of {Path(__file__).name}.")
        self._write_inputs()
        for path in sorted(paths.PACKAGE.rglob("warmup.py")):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            self.run(f"{child.FLAG} {module} warm_up")
        for command in _COMMANDS:
            self.run(command)
        if rejected := json.loads((self.home / "site/board.json").read_bytes())["rejected"]:
            sys.exit(f"`board` rejected sound runs: {rejected[0]}")
        if os.name == "posix" and (ffmpeg := shutil.which("ffmpeg")):
            (self.home / "bin/ffmpeg").symlink_to(ffmpeg)
            self.run(_VIDEO)
        for command, title in _WINDOWS.items():
            print("twoburn", command, flush=True)
            self.launch(command, title)

    def _write_inputs(self) -> None:
        for name in ("pack", "runs"):
            (self.home / name).mkdir()
        pack = {"format": 1, "title": "Mine", "levels": ["mine.json"]}
        (self.home / "pack/pack.json").write_text(json.dumps(pack))
        (self.home / "vanguard.tle").write_text(_VANGUARD)
        replays = sorted(paths.LEVELS.rglob("*.replay"), key=lambda path: path.stat().st_size)
        for path in replays[:_BOARD_RUNS]:
            shutil.copy(path, self.home / "runs")


def check_commands(download: Path, scratch: Path) -> None:
    trial = Trial(download, scratch / "commands")
    trial.try_every_command()
    if trial.compiled:
        sys.exit(f"The download still compiles {[path.name for path in trial.compiled]}.")
    print("Every command works, and none compiled anything.")


def check_first_launch(download: Path, scratch: Path) -> None:
    """Both go to the first lesson. The warm one has what the first left in its cache."""
    firsts, warm = [], []
    for number in range(_LAUNCHES):
        trial = Trial(download, scratch / f"launch {number}")
        firsts.append(trial.launch("", "First light"))
        shutil.rmtree(trial.home / "saves")
        warm.append(trial.launch("", "First light"))
        if trial.compiled:
            sys.exit(f"The first launch compiles {[path.name for path in trial.compiled]}.")
    for title, times in (("First launch", firsts), ("Warm launch", warm)):
        print(f"{title}: {min(times)[0]:.2f} s, and {min(cpu for _, cpu in times):.2f} s of CPU")
    if min(firsts)[0] > _SLOWEST_FIRST_LAUNCH * min(warm)[0]:
        sys.exit("The first launch is too slow.")


def main() -> None:
    given = Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist/twoburn").resolve()
    if not given.exists():
        sys.exit(f"There is no {given}. Run `python -m scripts.bundle` first.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if given.is_file():
            shutil.unpack_archive(given, scratch / "unpacked here")
            given = scratch / "unpacked here/twoburn"
        check_first_launch(given, scratch)
        check_commands(given, scratch)


if __name__ == "__main__":
    main()
