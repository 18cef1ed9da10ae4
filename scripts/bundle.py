"""Builds `dist/twoburn/`, a folder that runs with no Python, and an archive of it.

    pip install ".[bundle]"
    python -m scripts.bundle [FOLDER]     # in place of dist

The build fails unless the folder's own commands then run without compiling anything.
"""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

from scripts.check_download import Trial, check_commands

ROOT = Path(__file__).resolve().parent.parent

_LEFT_OUT = ("scipy", "tkinter", "pytest", "hypothesis", "mypy", "matplotlib", "imageio_ffmpeg")
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE", "LGPL")


def modules() -> list[str]:
    sources = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "game").rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in sources)


def freeze(dist: Path, scratch: Path) -> None:
    """Commands and kernels are imported by name, so every module is listed."""
    data = [(ROOT / name, f"game/_data/{name}") for name in ("levels", "assets")]
    for path in (ROOT / "game").rglob("*"):
        if path.is_file() and path.suffix not in (".py", ".pyc"):
            data.append((path, path.parent.relative_to(ROOT).as_posix()))
    PyInstaller.__main__.run(
        [
            str(ROOT / "game/__main__.py"),
            *("--name=twoburn", "--noconfirm", "--log-level=WARN", "--copy-metadata=twoburn"),
            *(f"--paths={ROOT}", f"--distpath={dist}"),
            *(f"--workpath={scratch / 'work'}", f"--specpath={scratch}"),
            *(f"--hidden-import={module}" for module in modules()),
            *(f"--exclude-module={module}" for module in _LEFT_OUT),
            *(f"--add-data={source}:{place}" for source, place in data),
        ]
    )


def distributions(name: str, found: set[str]) -> set[str]:
    """A package and all that it needs here."""
    package = importlib.metadata.distribution(name)
    found.add(package.name)
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            distributions(need.name, found)
    return found


def gather_licences(download: Path) -> None:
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
        names = [f"*/{path.name}" for path in (download / "_internal").glob("lib*.so*")]
        owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            if (path := Path("/usr/share/doc", package, "copyright")).exists():
                texts[f"system/{package}.txt"] = path
    folder = download / "licences"
    for name, source in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def main() -> None:
    if not any(importlib.metadata.distributions(name="twoburn")):
        sys.exit('Twoburn is not installed. Run `pip install ".[bundle]"` first.')
    dist = Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist").resolve()
    folder = dist / "twoburn"
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        freeze(dist, scratch)
        (kernels := folder / "_internal/game/_kernels").mkdir()
        (trial := Trial(folder, scratch / "build")).try_every_command()
        for kernel in trial.compiled:
            shutil.copy(kernel, kernels)
        check_commands(folder, scratch)
    gather_licences(folder)
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(ROOT / "README.md", folder)
    name = f"twoburn-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    print("Wrote", shutil.make_archive(str(dist / name), kind, dist, folder.name))


if __name__ == "__main__":
    main()
