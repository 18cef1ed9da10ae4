"""Keeps system libraries from complaining in the player's terminal."""

import contextlib
import os
from collections.abc import Iterator


@contextlib.contextmanager
def muted_stderr() -> Iterator[None]:
    """ALSA and Wayland print complaints, as SDL tries each, that a player cannot act on."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # A windowed launcher may leave us no stderr.
            original = os.dup(2)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, 2)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield
