"""`shot`: one frame of the real renderer, with no window."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import flying, options
from game.files import storage
from game.files.jsonc import printable

if TYPE_CHECKING:
    from game.render.camera import Focus
    from game.sim.physics.rails import Rails


@click.command()
@click.argument("name", metavar="LEVEL")
@click.option(
    *("-o", "--output"),
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    callback=options.png,
    help="The PNG file to write.",
)
@flying.plan_option
@flying.until_option
@click.option("--size", metavar="WxH", default="1600x900", show_default=True, callback=options.size)
@click.option("--focus", metavar="NAME", help='The body at the middle, or "ship".')
@click.option("--span", metavar="DISTANCE", help='The width of the picture, such as "1 AU".')
def command(
    name: str,
    output: Path,
    plan: Path | None,
    until: str | None,
    size: tuple[int, int],
    focus: str | None,
    span: str | None,
) -> None:
    """Save a picture of a level, as the game draws it."""
    import pygame

    from game.app.flight.still import still
    from game.level import load_level

    level = load_level(name)
    across = None if span is None else options.quantity(span, "length", level.si, "--span")
    if across is not None and across <= 0:
        raise click.BadParameter("it must be above zero.", param_hint="--span")
    centre = None if focus is None else _focus(focus, level.blueprint.draft.rails)
    world = flying.fly(level, plan, until)[0] if plan or until is not None else level.world()
    picture = still(level, world, size, centre, across)
    with storage.output(output) as file:
        pygame.image.save(picture, file, "png")
    click.echo(f"Wrote {printable(str(output))}")


def _focus(name: str, rails: "Rails") -> "Focus":
    centres = {rails.name(centre): centre for centre in rails.centres if centre is not None}
    known: dict[str, Focus] = {"ship": "ship", **centres}
    return options.named(name, known, "--focus")
