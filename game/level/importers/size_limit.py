"""The most text that is read as XML or as an ephemeris."""

from game.files.jsonc import ReadError

MAX_CHARACTERS = 30_000_000


def hold_to_size(text: str, file: str) -> None:
    """Raises ReadError."""
    if len(text) > MAX_CHARACTERS:
        raise ReadError(file, f"The file is larger than the limit of {MAX_CHARACTERS / 1e6:g} MB.")
