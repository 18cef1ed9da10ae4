"""From a table of exoplanets to a playable transfer mission."""

from typing import Any

from game.errors import UserError
from game.files import jsonc
from game.level.importers.exoplanets.archive import read_archive
from game.level.importers.exoplanets.mission import mission_for
from game.level.importers.exoplanets.open_catalogue import read_catalogue


def exoplanet_mission(text: str, file: str, star: str | None) -> tuple[dict[str, Any], list[str]]:
    """A level document, and what had to be estimated or left out. Raises UserError."""
    read = read_catalogue if text.lstrip().startswith("<") else read_archive
    host = read(text, file, star)
    try:
        return mission_for(host), host.notes
    except UserError as error:
        raise UserError(f"{jsonc.printable(file)}: {error}") from None
