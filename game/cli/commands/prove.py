"""`prove`: fly levels, and keep the flights beside them."""

from pathlib import Path

import click

from game.errors import UserError


@click.command("prove")
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Write the proof alone, and search for no more.")
def command(names: tuple[str, ...], quick: bool) -> None:
    """Write three replays beside each LEVEL, or each level of a folder: by default, all bundled.

    NAME.replay is the proof, which "Show me" plays. NAME.fast.replay and NAME.cheap.replay are
    the best flights by keys that a search finds, and set the Author medals. A replay that a
    player flew is kept. Exits 1 if a level could not be won.
    """
    from game.level import load_level
    from game.level.catalogue import packs
    from game.level.packs.reading import read_folder
    from game.modes.proving import prove_level, set_medals

    levels: list[str] = [] if names else [entry.name for pack in packs() for entry in pack.entries]
    for name in names:
        entries = read_folder(Path(name)).entries if Path(name).is_dir() else ()
        levels += [str(entry.path) for entry in entries] or [name]
    failed = False
    for name in levels:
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
