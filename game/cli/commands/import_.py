"""`twoburn import`: a real planetary system as a mission."""

import itertools
from pathlib import Path

import click

from game.errors import UserError
from game.files import jsonc, storage


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--star", metavar="NAME", help="Which star, in a file that holds several.")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.json",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The level to write.",
)
def command(file: Path, star: str | None, output: Path) -> None:
    """Turn a table of exoplanets into a transfer mission.

    FILE is a CSV table from the NASA Exoplanet Archive or an Open Exoplanet Catalogue XML file.
    """
    from game.level import LevelError, level_from_document
    from game.level.importers import import_level

    document, notes = import_level(file, star)
    if output.resolve() == file.resolve():
        raise click.BadParameter("this would overwrite the table", param_hint="-o")
    try:
        level = level_from_document(document)
    except LevelError as error:
        reasons = [f"\n  {p.path}: {p.message}" for p in error.problems if p.severity == "error"]
        raise UserError(
            f"{jsonc.printable(str(file))}: These figures make no level:{''.join(reasons)}"
        ) from None
    data = jsonc.dumps(document).encode()
    _keep_aside(output, data)
    storage.write_output(output, data)
    for note in (*notes, *(warning.message for warning in level.warnings)):
        click.echo(f"note: {note}")
    click.echo(jsonc.printable(f'Wrote {output}: "{level.title}".'))


def _keep_aside(path: Path, new: bytes) -> None:
    """An earlier import may have been edited since."""
    try:
        if not path.is_file() or not path.stat().st_size:
            return
        if path.stat().st_size == len(new) and path.read_bytes() == new:
            return
        names = (path.with_name(f"{path.name}.old-{number}") for number in itertools.count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise UserError(jsonc.printable(f"Cannot write {path}: {error.strerror}.")) from None
    click.echo(jsonc.printable(f"note: The file that was there is kept as {kept.name}."))
