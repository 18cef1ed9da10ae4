"""Verifies every run under a folder, on every core, and remembers what it has found."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from game.boards.finding import Finding, examine
from game.boards.workers import Workers
from game.errors import UserError
from game.files import jsonc, paths, storage
from game.runs import replay
from game.runs.identity import digest
from game.runs.marathons import file as marathon
from game.runs.stored import MAX_BYTES, Refused, Stored

SITE_MARK = ".twoburn-board"  # a file at the top of every site that `board` wrote

_SUFFIXES = (replay.SUFFIX, marathon.SUFFIX)

Found = Finding | str  # or the reason why the file is rejected
Progress = Callable[[int, int], None]  # is told the files done, and the files to do


class _Memory(Stored):
    """Findings by the hash of a file's bytes. They hold only for this `build` of the game."""

    format: Literal[1] = 1
    build: str
    found: dict[str, Found]


def scan(folder: Path, progress: Progress, workers: Workers) -> dict[str, Found]:
    """What is found of each file, by its path from `folder`. Raises UserError if that is none."""
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for a name too long
        raise UserError(jsonc.printable(f"{folder}: There is no such folder."))
    found: dict[str, Found] = {}
    keys = {name: _key(folder / name) for name in run_files(folder, found)}
    place = paths.cache() / "boards" / f"{digest(str(folder.resolve()))}.json"
    build = _build()
    known = _recall(place, build)
    fresh = {key or name: folder / name for name, key in keys.items() if key not in known}
    try:
        progress(0, len(fresh))
        results = workers.map(_examine, [*fresh.values()])
        for done, (key, result) in enumerate(zip(fresh, results, strict=True), 1):
            known[key] = result or "Flying it stopped the process that was verifying it."
            progress(done, len(fresh))
    finally:  # An interrupted scan goes on from where it was.
        kept = {key: known[key] for key in keys.values() if key and key in known}
        with contextlib.suppress(OSError):
            text = _Memory(build=build, found=kept).model_dump_json()
            storage.write_whole(place, text.encode())
    return dict(sorted((found | {name: known[key or name] for name, key in keys.items()}).items()))


def run_files(folder: Path, unread: dict[str, Found]) -> Iterator[str]:
    """Hidden files are left out, and so are sites within it, which hold copies."""

    def note(error: OSError) -> None:
        name = Path(error.filename).relative_to(folder).as_posix()
        unread[name] = f"The folder cannot be read: {error.strerror}."

    for parent, folders, files in os.walk(folder, onerror=note):
        here = Path(parent).relative_to(folder)
        is_site = SITE_MARK in files and here.parts
        folders[:] = [] if is_site else [name for name in folders if not name.startswith(".")]
        for name in [] if is_site else files:
            if name.lower().endswith(_SUFFIXES) and not name.startswith("."):
                yield (here / name).as_posix()


def _key(path: Path) -> str | None:
    """None for a file that cannot be read now, of which nothing is remembered."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            return None
        return hashlib.sha256(path.read_bytes()).hexdigest()[:32] + path.suffix.lower()
    except OSError:
        return None


def _build() -> str:
    """It changes with the game's code and levels."""
    files = sorted([*paths.PACKAGE.rglob("*.py"), *paths.LEVELS.rglob("*.json")])
    return digest([storage.stamp(file) for file in files])


def _recall(place: Path, build: str) -> dict[str, Found]:
    try:
        memory = _Memory.model_validate_json(place.read_bytes())
    except (OSError, ValueError):
        return {}
    return memory.found if memory.build == build else {}


def _examine(path: Path) -> Found:
    try:
        return examine(path)
    except Refused as refusal:
        return jsonc.printable(refusal.reason)
    except Exception as error:  # One file must not stop a board, whatever it sets off.
        return jsonc.printable(f"It could not be flown: {type(error).__name__}: {error}")[:300]
