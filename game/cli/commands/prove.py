"""`prove`: fly levels, and keep the flights beside them."""

import click

from game.errors import UserError


@click.command("prove")
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Write the proof alone, and search for no more.")
def command(names: tuple[str, ...], quick: bool) -> None:
    """Write three replays beside each LEVEL: by default, beside every bundled one.

    NAME.replay is the proof, which "Show me" plays. NAME.fast.replay and NAME.cheap.replay are
    the best flights by keys that a search finds, and set the Author medals. A replay that a
    player flew is kept. Exits 1 if a level could not be won.
    """
    from game.level import load_level
    from game.level.catalogue import packs
    from game.modes.proving import prove_level, set_medals

    failed = False
    for name in names or [entry.name for pack in packs() for entry in pack.entries]:
        try:
            level = load_level(name)
            click.echo(f"{name}: {prove_level(level)}")
            for line in () if quick else set_medals(level):
                click.echo(f"  {line}")
        except UserError as error:
            click.echo(f"{name}: not proved.\n{error}", err=True)
            failed = True
    if failed:
        raise click.exceptions.Exit(1)
