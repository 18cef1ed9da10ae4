"""Builds `dist/twoburn/`, a folder that runs with no Python, and an archive of it.

    pip install ".[bundle]"
    python -m scripts.bundle

The build fails unless the folder's own commands then run without compiling anything.
"""

import importlib.metadata
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

from game.app.platform import child

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
FOLDER = DIST / "twoburn"
KERNELS = FOLDER / "_internal/game/_kernels"

_LEFT_OUT = ("scipy", "tkinter", "pytest", "hypothesis", "mypy", "matplotlib", "imageio_ffmpeg")
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE", "LGPL")
_COMMANDS = (
    "--version",
    "check sol",
    "shot moonshot -o shot.png",
    "shot sol -o shot.png",
    "solve two-burns --record runs/run.replay",
    "verify runs/run.replay",
    "fly moonshot --cues",
    "windows red-planet -o windows.png",
    "watch runs/run.replay --gif run.gif --end 1",
    "board runs -o site",
    "simulate figureEight 20 0.01 100 10 -o orbit.gif",
    f"{child.FLAG} game.app.modes.prover print_proof 2026-12-14",
)


def modules(pattern: str) -> list[str]:
    sources = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "game").rglob(pattern))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in sources)


def freeze(scratch: Path) -> None:
    """Commands and kernels are imported by name, so every module is listed."""
    data = [(ROOT / name, f"game/_data/{name}") for name in ("levels", "assets")]
    for path in (ROOT / "game").rglob("*"):
        if path.is_file() and path.suffix not in (".py", ".pyc"):
            data.append((path, path.parent.relative_to(ROOT).as_posix()))
    PyInstaller.__main__.run(
        [
            str(ROOT / "game/__main__.py"),
            *("--name=twoburn", "--noconfirm", "--log-level=WARN", "--copy-metadata=twoburn"),
            *(f"--paths={ROOT}", f"--distpath={DIST}"),
            *(f"--workpath={scratch / 'work'}", f"--specpath={scratch}"),
            *(f"--hidden-import={module}" for module in modules("*.py")),
            *(f"--exclude-module={module}" for module in _LEFT_OUT),
            *(f"--add-data={source}:{place}" for source, place in data),
        ]
    )


def exercise(scratch: Path) -> list[Path]:
    """Run the folder from a new cache, and return the kernels that it had to compile."""
    scratch.mkdir()
    folders = {"TWOBURN_CACHE": str(scratch), "TWOBURN_SAVES": str(scratch / "saves")}
    warm_ups = [f"{child.FLAG} {module} warm_up" for module in modules("warmup.py")]
    for command in (*warm_ups, *_COMMANDS):
        print("twoburn", command, flush=True)
        words = [FOLDER / "twoburn", *command.split()]
        environment = os.environ | folders
        subprocess.run(words, cwd=scratch, env=environment, check=True, stdout=subprocess.DEVNULL)
    return list(scratch.rglob("*.kernel"))


def distributions(name: str, found: set[str]) -> set[str]:
    """A package and all that it needs here."""
    package = importlib.metadata.distribution(name)
    found.add(package.name)
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            distributions(need.name, found)
    return found


def gather_licences(folder: Path) -> None:
    """Of each package, of Python, of the fonts, and of the system libraries that Debian names."""
    texts = {f"fonts/{path.name}": path for path in (ROOT / "assets/fonts").glob("*OFL.txt")}
    for name in distributions("twoburn", {"pyinstaller"}) - {"twoburn"}:
        files = importlib.metadata.files(name) or ()
        own = [file for file in files if any(word in file.name.upper() for word in _LICENCE_NAMES)]
        if not own:
            sys.exit(f"The package {name} holds no licence file.")
        texts |= {f"{name}/{'-'.join(file.parts[1:])}": Path(file.locate()) for file in own}
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(home, "LICENSE.txt")).exists():
            texts["python/LICENSE.txt"] = path
    if shutil.which("dpkg"):
        names = [f"*/{path.name}" for path in (FOLDER / "_internal").glob("lib*.so*")]
        owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            if (path := Path("/usr/share/doc", package, "copyright")).exists():
                texts[f"system/{package}.txt"] = path
    for name, source in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        freeze(scratch)
        KERNELS.mkdir()
        for kernel in exercise(scratch / "build"):
            shutil.copy(kernel, KERNELS)
        if compiled := exercise(scratch / "first launch"):
            sys.exit(f"The download still compiles {[path.name for path in compiled]}.")
    gather_licences(FOLDER / "licences")
    shutil.copytree(ROOT / "docs", FOLDER / "docs")
    shutil.copy(ROOT / "README.md", FOLDER)
    name = f"twoburn-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    print("Wrote", shutil.make_archive(str(DIST / name), kind, DIST, FOLDER.name))


if __name__ == "__main__":
    main()
