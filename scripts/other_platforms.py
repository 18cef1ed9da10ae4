"""Verifies every proof and golden replay, and runs the storage and pack tests, on another platform.

    python -m scripts.other_platforms aarch64|windows FOLDER

It needs Debian on x86-64, and builds the other platform's Python in FOLDER, which it reuses.
aarch64 needs the package `qemu-user-static`. Windows needs `wine`, `wine64` and `micromamba`.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = (
    "tests/files",
    "tests/level/packs",
    "tests/runs/test_records.py",
    "tests/runs/test_saves.py",
)


def run(*words: object, cwd: Path = ROOT, **environment: str) -> str:
    """Wine wants pipes for all three streams."""
    command, merged = [str(word) for word in words], os.environ | environment
    done = subprocess.run(
        command, cwd=cwd, env=merged, input="", capture_output=True, errors="replace"
    )
    if done.returncode:
        sys.exit(f"{' '.join(command[:4])} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout


def install_wheels(site: Path, python: str, platforms: Sequence[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = [*project["dependencies"], "colorama", "hypothesis", "pytest"]
    options = [f"--target={site}", "--only-binary=:all:", f"--python-version={python}"]
    options += [f"--platform={platform}" for platform in platforms]
    run(sys.executable, "-m", "pip", "install", "--no-compile", *options, *packages)


def aarch64(folder: Path) -> tuple[list[object], dict[str, str]]:
    """The command that runs Python there, and its environment."""
    root, site = folder / "root", folder / "site"
    if not site.exists():
        for partial in ("state/lists/partial", "cache/archives/partial"):
            (folder / partial).mkdir(parents=True, exist_ok=True)
        (folder / "status").touch()
        settings = {"Dir::State": "state", "Dir::Cache": "cache", "Dir::State::status": "status"}
        apt = ["apt-get", "-oAPT::Architecture=arm64", "-oAPT::Architectures=arm64"]
        apt += [f"-o{key}={folder / place}" for key, place in settings.items()]
        run(*apt, "update")
        run(*apt, "install", "-dy", "--no-install-recommends", "python3.11", "libstdc++6")
        for package in (folder / "cache/archives").glob("*.deb"):
            run("dpkg", "-x", package, root)
        tags = ("manylinux_2_28", "manylinux_2_27", "manylinux2014")
        install_wheels(site, "3.11", [f"{tag}_aarch64" for tag in tags])
    python = ["qemu-aarch64-static", "-L", root, root / "usr/bin/python3.11"]
    return python, {"PYTHONPATH": str(site)}


def windows(folder: Path) -> tuple[list[object], dict[str, str]]:
    home, prefix = folder / "python", folder / "wine"
    environment = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",
        "WINEPATH": f"Z:{home / 'Library/bin'}".replace("/", "\\"),
    }
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        conda = ["--platform=win-64", "--channel=conda-forge", f"--prefix={home}", "python=3.12"]
        run("micromamba", "create", "--yes", *conda)
        install_wheels(home / "Lib/site-packages", "3.12", ["win_amd64"])
        (home / "DLLs/_wmi.pyd").unlink()  # Wine 8 hangs in it.
        run("winecfg", "-v", "win10", cwd=folder, **environment)
        # Wine 8 lacks this library, from which Rust wheels take their random numbers.
        exports = folder / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports)
    return ["wine", home / "python.exe"], environment


def main(platform: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    python, environment = {"aarch64": aarch64, "windows": windows}[platform](folder)
    environment |= {
        "TWOBURN_CACHE": str(folder / "kernels"),
        "TWOBURN_SAVES": str(folder / "saves"),
    }
    print(
        run(*python, "-c", "import platform; print(platform.platform())", cwd=ROOT, **environment)
    )
    patterns = ("levels/*/*.replay", "tests/runs/golden/*.replay")
    replays = [path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern)]
    verdicts = run(*python, "main.py", "verify", *replays, cwd=ROOT, **environment)
    print(f"{verdicts.count(': verified')} of {len(replays)} replays verified", flush=True)
    # qemu alone cannot start the child processes that the tests of killed writers need.
    chosen = ["-k", "not kill"] * (platform == "aarch64")
    results = run(
        *python, "-m", "pytest", "-p", "no:cacheprovider", *TESTS, *chosen, cwd=ROOT, **environment
    )
    print(results.splitlines()[-1])


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("aarch64", "windows"):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]).resolve())
