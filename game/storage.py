"""Writing files so that a kill or a full disk never leaves half of one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """Write `data` to `path`, or raise OSError and leave what was there."""
    with replacing(path) as file:
        file.write(data)


def set_aside(path: Path) -> Path:
    """Rename a damaged file so that nothing overwrites it, and return its new path."""
    return path.rename(path.with_name(f"{path.name}.damaged-{secrets.token_hex(4)}"))
