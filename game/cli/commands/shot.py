"""`shot`: one frame of the real renderer, with no window."""

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.errors import UserError

if TYPE_CHECKING:
    from game.render.camera import Focus
    from game.sim.rails import Rails

_SIDES = (64, 8192)  # pixels


def parse_size(context: click.Context, option: click.Parameter, value: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", value)
    if not found or not all(_SIDES[0] <= int(side) <= _SIDES[1] for side in found.groups()):
        raise click.BadParameter(
            f"write it as 1600x900, with each side from {_SIDES[0]} to {_SIDES[1]}."
        )
    return int(found[1]), int(found[2])


def _png(context: click.Context, option: click.Parameter, value: Path) -> Path:
    if value.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so end its name with .png.")
    return value


@click.command()
@click.argument("name", metavar="LEVEL")
@click.option(
    *("-o", "--output"),
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    callback=_png,
    help="The PNG file to write.",
)
@click.option("--plan", type=click.Path(path_type=Path), help="Burns to fly first.")
@click.option("--until", metavar="TIME", help='The mission time to show, such as "2 h".')
@click.option("--size", metavar="WxH", default="1600x900", show_default=True, callback=parse_size)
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

    from game import storage
    from game.cli.report import WORK_LIMIT
    from game.level import load_level, load_plan
    from game.pilot.plan import fly_plan
    from game.render.still import still

    level = load_level(name)
    end, across = _quantity(until, "--until", level.si), _quantity(span, "--span", level.si)
    world = level.world()
    world.budget.limit = WORK_LIMIT
    centre = None if focus is None else _focus(focus, world.rails)
    if plan or end is not None:
        fly_plan(world, load_plan(plan, level) if plan else (), end, level.warp)
    picture = io.BytesIO()
    pygame.image.save(still(level, world, size, centre, across), picture, "png")
    try:
        storage.write_whole(output, picture.getvalue())
    except OSError as error:
        raise UserError(f"{output}: the picture cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {output}")


def _quantity(value: str | None, option: str, si: bool) -> float | None:
    from game import units

    if value is None:
        return None
    try:
        number = units.parse(value, "time" if option == "--until" else "length", si)
    except units.QuantityError as error:
        raise click.BadParameter(str(error), param_hint=option) from None
    if number < 0 or (number == 0 and option == "--span"):
        raise click.BadParameter("it must be above zero.", param_hint=option)
    return number


def _focus(name: str, rails: "Rails") -> "Focus":
    import difflib

    from game.jsonc import quoted

    centres = {rails.name(centre): centre for centre in rails.centres if centre is not None}
    known: dict[str, Focus] = {"ship": "ship", **centres}
    folded = {key.casefold(): key for key in known}
    if name in known or name.casefold() in folded:
        return known[name if name in known else folded[name.casefold()]]
    near = difflib.get_close_matches(name.casefold(), folded, 1)
    fix = f"Did you mean {quoted(folded[near[0]])}?" if near else "`check` lists the bodies."
    raise click.BadParameter(f"There is no body {quoted(name)}. {fix}", param_hint="--focus")
