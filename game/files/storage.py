"""Writing files so that a kill or a full disk never leaves half of one."""

import errno
import functools
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.errors import UserError
from game.files.jsonc import printable

Stamp = tuple[int, int, int] | None

_DRAFT = re.compile(r"\.(?:([0-9]{1,9})-)?[0-9a-f]{16}\.part")  # with its writer's process id
_LOCK_PATIENCE = 2.0  # s
_RETRIES = (0.01, 0.03, 0.1, 0.3)  # s


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole and on disk."""
    path = Path(os.path.realpath(path))  # A link goes on leading to it.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "It is a folder or a device. Name a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{secrets.token_hex(8)}.part")
    _clear_drafts_once(path.parent)
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def clear_drafts(folder: Path, below: bool = False) -> None:
    """Remove the half-written files of killed processes; with `below`, from every subfolder too."""
    for parent, _, names in os.walk(folder) if below else [(str(folder), [], names_in(folder))]:
        for name in names:
            if (draft := _DRAFT.fullmatch(name)) and not (draft[1] and _may_write(int(draft[1]))):
                with suppress(OSError):
                    Path(parent, name).unlink()


_clear_drafts_once = functools.cache(clear_drafts)


def _may_write(process: int) -> bool:
    """Windows itself refuses to remove a file that is open."""
    if os.name != "posix":
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True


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
    import filelock  # It takes 20 ms to import, and most commands never need it.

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
