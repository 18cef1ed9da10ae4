"""`twoburn pack`: a folder of levels as one zip to share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.errors import UserError
from game.files import jsonc, storage

if TYPE_CHECKING:
    from game.level.packs.pack import Entry


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.zip",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The zip to write.",
)
def command(folder: Path, output: Path) -> None:
    """Check the pack in FOLDER, prove the levels that lack a proof, and write its zip.

    FOLDER holds pack.json. New proofs are kept in it too, beside their levels.
    """
    from game.level import LevelError
    from game.level.packs.reading import read_folder
    from game.level.packs.sharing import zip_of

    if output.suffix.lower() != ".zip":
        raise click.BadParameter("the game knows a pack by the ending .zip", param_hint="-o")
    pack = read_folder(folder)
    problems = pack.all_problems()
    if pack.manifest is None or any(problem.severity == "error" for problem in problems):
        raise UserError(f"{LevelError(problems)}\nNo zip was written.")
    for problem in problems:
        click.echo(str(problem))
    proved = [_proved(entry) for entry in pack.entries]
    if not all(proved):
        raise UserError(
            "No zip was written. Mend each such level, or win it in the game and choose "
            '"Keep as the level\'s proof".'
        )
    storage.write_output(output, zip_of(pack))
    levels = f"{len(pack.entries)} level{'s' * (len(pack.entries) > 1)}"
    click.echo(jsonc.printable(f'Wrote {output}: "{pack.title}", {levels}.'))


def _proved(entry: "Entry") -> bool:
    """Whether the level has a proof by now, or has no end to prove."""
    from game.cli.pack_report import is_proved
    from game.modes.proving import prove_level
    from game.sim.stepping import mission_of

    level, name = entry.checked.loaded(), jsonc.printable(entry.path.name)
    mission = mission_of(level.world())
    if mission.objectives and not mission.score_attack and not is_proved(entry):
        try:
            click.echo(f"{name}: {prove_level(level)}")
        except UserError as error:
            click.echo(f"{name}: not proved.\n{error}", err=True)
            return False
    return True
