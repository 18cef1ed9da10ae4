"""`twoburn check`: every problem in a level, a system or a pack, at once."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options
from game.cli.report import echo_json

if TYPE_CHECKING:
    from game.level import Level


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--at", metavar="TIME", help="Give the bodies' positions at this mission time.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for one file.")
@click.pass_context
def command(context: click.Context, files: tuple[str, ...], at: str | None, as_json: bool) -> None:
    """Report every problem in levels, systems or packs, with its place and its fix.

    FILE is a path or a bundled name; a pack is a folder or a zip. Warnings alone do not make the
    check fail.
    """
    from game.level import check_level
    from game.level.checks import summary
    from game.level.level import TOO_FAR
    from game.level.packs.reading import names_a_pack

    if as_json and len(files) > 1:
        raise click.UsageError("--json takes one file")
    failed = False
    for number, file in enumerate(files):
        if number:
            click.echo()
        if names_a_pack(file):
            failed |= not _check_pack(Path(file), as_json)
            continue
        checked = check_level(file)
        failed |= checked.level is None
        si = checked.level is None or checked.level.si
        time = None if at is None else options.quantity(at, "time", si, "--at")
        if time and checked.level and abs(time) > checked.level.blueprint.horizon:
            raise click.BadParameter(TOO_FAR, param_hint="--at")
        if as_json:
            echo_json(summary.as_data(checked, time or 0.0) | _medals(checked.level))
        else:
            click.echo(summary.as_text(file, checked, time))
            if checked.level and _has_stale_proof(checked.level):
                click.echo("The proof beside it no longer fits. `prove` makes a new one.")
    context.exit(int(failed))


def _check_pack(path: Path, as_json: bool) -> bool:
    from game.cli import pack_report
    from game.level.packs.reading import open_pack

    with open_pack(path) as pack:
        report = pack_report.as_data(pack)
    if as_json:
        echo_json(report)
    else:
        click.echo(pack_report.as_text(str(path), report))
    return bool(report["ok"])


def _medals(level: "Level | None") -> dict[str, object]:
    from game.runs.medals import limits_in_force

    return {"medals": limits_in_force(level)} if level else {}


def _has_stale_proof(level: "Level") -> bool:
    if level.path is None or not level.path.with_suffix(".replay").is_file():
        return False
    from game.runs.medals import proof_of

    return proof_of(level) is None
