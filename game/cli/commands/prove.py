"""`prove`: fly levels, and keep each flight beside its level as the proof."""

import click

from game.errors import UserError


@click.command("prove")
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
def command(names: tuple[str, ...]) -> None:
    """Write the proof of each LEVEL beside it: by default, of every bundled one.

    A proof is the flight that "Show me" plays and that medals are made from. One that a player
    flew is kept. Exits 1 if a level could not be won.
    """
    from game.level import load_level
    from game.level.catalogue import packs
    from game.modes.proving import prove_level

    failed = False
    for name in names or [entry.name for pack in packs() for entry in pack.entries]:
        try:
            click.echo(f"{name}: {prove_level(load_level(name))}")
        except UserError as error:
            click.echo(f"{name}: not proved.\n{error}", err=True)
            failed = True
    if failed:
        raise click.exceptions.Exit(1)
