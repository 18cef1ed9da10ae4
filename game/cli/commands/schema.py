"""`twoburn schema`: the JSON Schema, for completion in an editor."""

import json

import click


@click.command()
def command() -> None:
    """Print the JSON Schema of levels, systems and plans.

    Save it beside a level and name it in the level's "$schema" key.
    """
    from game.level.json_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
