"""`--plan`, `--until` and `--record`, for the commands that fly a level."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options

if TYPE_CHECKING:
    from game.level import Level
    from game.sim import World
    from game.sim.command import Held

_FLIGHT_WORK = 60_000_000  # in the units of a Budget: about half a minute

plan_option = click.option(
    "--plan", type=click.Path(path_type=Path), metavar="FILE", help="A JSON file of burns to fly."
)
until_option = click.option(
    "--until",
    metavar="TIME",
    help='Mission time to stop at, such as 5400 or "1.5 h". [default: just after the last burn]',
)
record_option = click.option(
    "--record",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write the flight as a replay, marked as machine-flown.",
)


def write_record(path: Path, level: "Level", commands: list["Held"]) -> None:
    """Raises UserError, also for a flight too long to verify, or a path that holds other work."""
    from game.runs.recorder import record
    from game.runs.replay import SUFFIX, read_replay, write_replay
    from game.runs.stored import Refused

    if path.suffix != SUFFIX and os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
        try:
            read_replay(path)
        except Refused:
            reason = f"This is no replay, so it was left alone. Give a name that ends in {SUFFIX}."
            raise Refused("damaged", reason, path) from None
    replay = record(level, commands)
    try:
        replay.check_limits()
    except Refused as refusal:
        raise Refused("limit", f"{refusal.reason} Fly it at a higher warp.", path) from None
    write_replay(path, replay)


def fly(
    level: "Level", plan: Path | None, until: str | None, warp: int | None = None
) -> tuple["World", list["Held"]]:
    """The world at the end of the flight, and the commands that took it there."""
    from game.level import load_plan
    from game.pilot.plan import fly_plan

    end = None if until is None else options.quantity(until, "time", level.si, "--until")
    if end is not None and end < 0:
        raise click.BadParameter("mission time starts at 0.", param_hint="--until")
    burns = load_plan(plan, level) if plan else ()
    world = level.world()
    world.budget.limit = _FLIGHT_WORK
    return world, fly_plan(world, burns, end, warp or level.warp)
