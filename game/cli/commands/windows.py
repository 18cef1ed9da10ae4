"""`windows`: the porkchop plot, and the burn for its cheapest cell."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import flying, options
from game.errors import UserError

if TYPE_CHECKING:
    from game.level import Level
    from game.pilot.computer.porkchop import Porkchop


@click.command("windows")
@click.argument("level_name", metavar="LEVEL")
@click.option("--target", metavar="BODY", help="Where to go. [default: the objective's body]")
@click.option(
    *("-o", "--output"),
    type=click.Path(dir_okay=False, path_type=Path),
    callback=options.png,
    help="Write the plot to this PNG file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, which is a plan.")
def command(level_name: str, target: str | None, output: Path | None, as_json: bool) -> None:
    """Find the cheapest transfer window from LEVEL's start, and the burn that takes it."""
    from game import units
    from game.cli.report import echo_json
    from game.level import load_level
    from game.pilot.computer.porkchop import Porkchop, trip_to
    from game.pilot.computer.targets import mission_target
    from game.pilot.computer.window_plan import cheapest_plan
    from game.sim.readout import read

    level = load_level(level_name)
    world = level.world()
    readout, rails = read(world), world.rails
    body = mission_target(readout)
    if target is not None:
        named = {rails.name(centre): centre for centre in rails.centres if centre is not None}
        body = options.named(target, named, "--target")
    elif body is None or body == readout.primary:
        raise UserError("The mission's next objective is no transfer. Name a body with --target.")
    plot = Porkchop(trip_to(world, readout, body))
    if output:
        _write_picture(output, level, plot)
    plan, name = cheapest_plan(world, plot), rails.name(body)
    if as_json:
        figures = {"arrival": plan.arrival, "delta_v": plan.delta_v, "target": name}
        echo_json(flying.plan_of(plan.burns) | figures)
        return
    flying.echo_burns(plan.burns, level.si)
    arrival = units.describe(plan.arrival, "time", level.si)
    cost, tank = (
        units.describe(x, "speed", level.si) for x in (plan.delta_v, readout.delta_v_left)
    )
    click.echo(f"Arrives at {name} at {arrival}. The trip takes {cost}, and the ship has {tank}.")


def _write_picture(path: Path, level: "Level", plot: "Porkchop") -> None:
    import pygame

    from game.files import storage
    from game.render.computer.window_sheet import picture_of

    with storage.output(path) as file:
        pygame.image.save(picture_of(plot, level.si), file, "png")
