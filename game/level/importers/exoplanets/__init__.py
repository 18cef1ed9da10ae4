"""From a table of exoplanets to a playable transfer mission."""

from pathlib import Path
from typing import Any

from game.files import jsonc
from game.level.importers.exoplanets.archive import read_archive
from game.level.importers.exoplanets.mission import mission_for
from game.level.importers.exoplanets.open_catalogue import read_catalogue

MAX_BYTES = 250_000_000  # The archive's largest table, with every column, is about half of this.


def import_level(path: Path, star: str | None) -> tuple[dict[str, Any], list[str]]:
    """A level document, and what had to be estimated or left out. Raises UserError."""
    text = jsonc.read_text(path, MAX_BYTES)
    if not text.strip():
        raise jsonc.ReadError(str(path), "The file is empty. Download the table again.")
    read = read_catalogue if text.lstrip().startswith("<") else read_archive
    host = read(text, str(path), star)
    return mission_for(host), host.notes
