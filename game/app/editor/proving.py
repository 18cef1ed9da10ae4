"""Proves a level in a child process, so that editing goes on meanwhile."""

import sys
from pathlib import Path

from game.app.platform import child
from game.errors import UserError
from game.files import jsonc
from game.level import load_level
from game.modes.proving import prove_level


class Proving:
    """It starts at once. Raises UserError if it cannot."""

    def __init__(self, path: Path) -> None:
        try:
            self._child = child.start(__name__, prove_file.__name__, str(path), heard=True)
        except OSError as error:
            raise UserError(f"The proof could not be started: {error.strerror}.") from None

    def outcome(self) -> tuple[bool, str] | None:
        """Whether the level was won, and what to tell the author; None until that is known."""
        if self._child.poll() is None:
            return None
        said = self._child.communicate()[0].decode(errors="replace")
        return self._child.returncode == 0, jsonc.plain(said) or "the solver stopped early."

    def cancel(self) -> None:
        self._child.kill()
        self._child.communicate()


def prove_file(path: str) -> None:
    try:
        sys.stdout.buffer.write(prove_level(load_level(path)).encode())
    except UserError as error:
        sys.stdout.buffer.write(str(error)[:1000].encode())
        sys.exit(1)
