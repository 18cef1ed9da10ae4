"""Keeps two copies of the game from writing one file at once."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


_PATIENCE = 2.0  # s


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock that the system drops if the process dies. Raises OSError if it cannot be had.

    On a file system that has no locks, it goes on without one.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _PATIENCE
    with path.open("ab") as file:
        while True:
            try:
                _take(file.fileno())
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise TimeoutError(0, "Another copy of the game is writing them") from None
                time.sleep(0.002)
                continue
            except OSError:
                pass
            break
        yield
