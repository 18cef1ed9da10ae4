"""`twoburn new`: a starter level to edit."""

import os
from pathlib import Path

import click

from game.errors import UserError
from game.files import jsonc, paths, storage


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Write NAME.json, a commented level that is playable as it is."""
    from game.level.files import SUFFIXES

    path = Path(name if name.lower().endswith(SUFFIXES) else f"{name}.json")
    title = " ".join(path.stem.replace("-", " ").replace("_", " ").split())
    if not title or title.startswith(".") or jsonc.plain(name) != name:
        raise click.BadParameter("give a file name, such as my-level", param_hint="NAME")
    if os.path.lexists(path):
        raise UserError(f"{path} is already there, and was left alone. Choose another name.")
    starter = jsonc.read_text(paths.ASSETS / "starter-level.json")
    written = jsonc.dumps(title[0].upper() + title[1:100]).strip()
    storage.write_output(path, starter.replace('"My level"', written).encode())
    shown = f'"{path}"' if " " in str(path) else path
    click.echo(f"Wrote {path}\nFly it:   twoburn play {shown}\nCheck it: twoburn check {shown}")
