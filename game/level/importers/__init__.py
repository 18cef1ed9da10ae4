"""From outside data to a playable mission."""

from pathlib import Path
from typing import Any

from game.files import jsonc
from game.level.importers.ephemerides import ephemeris_mission, reader_for
from game.level.importers.exoplanets import exoplanet_mission

MAX_BYTES = 250_000_000  # The exoplanet archive's largest table is about half of this.


def import_level(path: Path, name: str | None) -> tuple[dict[str, Any], list[str]]:
    """A level document, and what had to be estimated or left out. Raises UserError.

    The kind of file is told from what it holds. `name` picks a star or an object in it.
    """
    text = jsonc.read_text(path, MAX_BYTES)
    if not text.strip():
        raise jsonc.ReadError(str(path), "The file is empty. Download it again.")
    if reader := reader_for(text):
        return ephemeris_mission(reader, text, str(path), name)
    return exoplanet_mission(text, str(path), name)
