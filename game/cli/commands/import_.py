"""`twoburn import`: a real orbit or planetary system as a mission."""

from pathlib import Path

import click

from game.errors import UserError
from game.files import jsonc, storage


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", metavar="NAME", help="Which object or star, in a file that holds several.")
@click.option("--star", metavar="NAME", help="The same as --name.")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.json",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The level to write.",
)
def command(file: Path, name: str | None, star: str | None, output: Path) -> None:
    """Turn real data into a mission.

    FILE is a JPL Horizons table of elements or vectors, a TLE or OMM set, a CSV table from the NASA
    Exoplanet Archive or an Open Exoplanet Catalogue XML file.
    """
    from game.level import LevelError, level_from_document
    from game.level.files import keep_aside
    from game.level.importers import import_level

    document, notes = import_level(file, star if name is None else name)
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
    try:
        if kept := keep_aside(output, data):  # An earlier import may have been edited since.
            notes.append(jsonc.printable(f"The file that was there is kept as {kept.name}."))
    except OSError as error:
        raise UserError(jsonc.printable(f"Cannot write {output}: {error.strerror}.")) from None
    storage.write_output(output, data)
    for note in (*notes, *(warning.message for warning in level.warnings)):
        click.echo(f"note: {note}")
    click.echo(jsonc.printable(f'Wrote {output}: "{level.title}".'))
