"""`play`: straight into one level."""

import click


@click.command()
@click.argument("level")
def command(level: str) -> None:
    """Play LEVEL, a file or a bundled name. It reloads whenever its file is saved."""
    from game.level import load_level

    loaded = load_level(level)

    from game.app.launch import launch

    launch(loaded)
