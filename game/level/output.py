"""Writing a level where its author asked for it."""

from pathlib import Path

from game import storage
from game.errors import UserError
from game.jsonc import printable


def write_level(path: Path, text: str) -> None:
    """Raises UserError, and then leaves what was there."""
    try:
        storage.write_whole(path, text.encode())
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"Cannot write {printable(str(path))}: {reason}.") from None
