"""`play`: straight into one level."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from game.level import Level


@click.command()
@click.argument("level")
def command(level: str) -> None:
    """Play LEVEL, a file or a bundled name. It reloads whenever its file is saved.

    For a pack it plays the first level. A zip is added to My levels first.
    """
    from game.level import load_level
    from game.level.packs.reading import names_a_pack

    loaded = _first_of(Path(level)) if names_a_pack(level) else load_level(level)

    from game.app.launch import launch

    launch(loaded)


def _first_of(path: Path) -> "Level":
    from game.level import LevelError, catalogue
    from game.level.packs.reading import is_zip, read_folder

    pack = catalogue.adopt_pack(path) if is_zip(path) else read_folder(path)
    if not pack.entries:
        raise LevelError(pack.problems)
    return pack.entries[0].checked.loaded()
