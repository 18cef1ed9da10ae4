"""Writing files so that a kill or a full disk never leaves half of one."""

import errno
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import filelock

from game.errors import UserError
from game.files.jsonc import printable

Stamp = tuple[int, int, int] | None

_LOCK_PATIENCE = 2.0  # s
_RETRIES = (0.01, 0.03, 0.1, 0.3)  # s


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole and on disk."""
    path = Path(os.path.realpath(path))  # A link goes on leading to it.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "It is a folder or a device. Name a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses for as long as another process is reading the old file."""
    for pause in _RETRIES:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)


def write_whole(path: Path, data: bytes) -> None:
    """Write `data` to `path`, or raise OSError and leave what was there."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def output(path: Path) -> Iterator[BinaryIO]:
    """As `replacing`, for a path that the user chose: a failure is a UserError."""
    try:
        if "\0" in str(path):
            raise OSError(errno.EINVAL, "No file can have that name")
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise UserError(printable(f"Cannot write {path}: {error.strerror or error}.")) from None


def write_output(path: Path, data: bytes) -> None:
    with output(path) as file:
        file.write(data)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the game out. Raises OSError if one of them holds on to the lock."""
    try:
        with filelock.FileLock(path, timeout=_LOCK_PATIENCE, poll_interval=0.002):
            yield
    except filelock.Timeout:
        raise TimeoutError(0, "Another copy of the game is writing them") from None


def set_aside(path: Path) -> Path:
    """Rename a damaged file so that nothing overwrites it, and return its new path."""
    return path.rename(path.with_name(f"{path.name}.damaged-{secrets.token_hex(4)}"))


def stamp(path: Path) -> Stamp:
    """What changes when a file is written, or None if there is none. Raises OSError."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def slug(name: str) -> str:
    """A name as every file system takes it, once something unique is added to its end."""
    return re.sub("[^a-z0-9]+", "-", name.lower())[:40].strip("-") or "level"


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 - thousands of Paths are slow to make
    except OSError:
        return []
