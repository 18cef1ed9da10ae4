"""`twoburn new`: a starter level to edit."""

import os
from pathlib import Path

import click

from game.errors import UserError
from game.files import jsonc, storage


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Write NAME.json, a commented level that is playable as it is."""
    from game.level.catalogue import starter_level
    from game.level.files import SUFFIXES

    path = Path(name if name.lower().endswith(SUFFIXES) else f"{name}.json")
    title = path.stem.strip("-_ \xa0")
    if not title or title.startswith(".") or jsonc.plain(name) != name:
        raise click.BadParameter("give a file name, such as my-level", param_hint="NAME")
    if os.path.lexists(path):
        raise UserError(f"{path} is already there, and was left alone. Choose another name.")
    storage.write_output(path, starter_level(path.stem).encode())
    shown = f'"{path}"' if " " in str(path) else path
    click.echo(f"Wrote {path}\nFly it:   twoburn play {shown}\nCheck it: twoburn check {shown}")
