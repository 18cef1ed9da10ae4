"""What the commands that fly a level share: `--plan`, `--until`, `--record` and printed burns."""

import contextlib
import math
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options

if TYPE_CHECKING:
    from game.level import Burn, Level
    from game.pilot.job import Progress
    from game.sim import World
    from game.sim.command import Held

_FLIGHT_WORK = 60_000_000  # in the units of a Budget: about half a minute
_AXES = ("prograde", "radial", "normal")
_SURFACE_AXES = ("up", "east", "north")
_BAR = 100  # steps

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


def write_record(path: Path, level: "Level", commands: list["Held"], cued: bool = False) -> None:
    """Raises UserError, also for a flight too long to verify, or a path that holds other work."""
    from game.runs.category import CUES_SHOWN, Aids
    from game.runs.recorder import Recorder
    from game.runs.replay import SUFFIX, read_replay, write_replay
    from game.runs.stored import Refused

    if path.suffix != SUFFIX and os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
        try:
            read_replay(path)
        except Refused:
            reason = f"This is no replay, so it was left alone. Give a name that ends in {SUFFIX}."
            raise Refused("damaged", reason, path) from None
    recorder = Recorder(level, level.world())
    recorder.pilot, recorder.aids = "machine", Aids(hint=CUES_SHOWN) if cued else None
    for held in commands:
        recorder.fly(*held)
    replay = recorder.replay()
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

    end = _end(level, until)
    burns = load_plan(plan, level) if plan else ()
    world = level.world()
    world.budget.limit = _FLIGHT_WORK
    return world, fly_plan(world, burns, end, warp or level.warp)


def fly_cues(level: "Level", until: str | None, warp: int | None) -> tuple["World", list["Held"]]:
    """As `fly`, by the cues. If they give up, it says why on standard error."""
    from game.pilot.obedient import obey_cues
    from game.sim.stepping import mission_of

    end, world = _end(level, until), level.world()
    world.budget.limit = _FLIGHT_WORK
    commands, cue = obey_cues(world, level.route, math.inf if end is None else end, warp)
    if mission_of(world).outcome == "flying" and (end is None or world.time < end):
        why = "there is no route from here" if cue.affordable else "not enough fuel is left"
        free = not mission_of(world).remaining
        click.echo("Free flight has no cues." if free else f"The cues say that {why}.", err=True)
    return world, commands


def _end(level: "Level", until: str | None) -> float | None:
    end = None if until is None else options.quantity(until, "time", level.si, "--until")
    if end is not None and end < 0:
        raise click.BadParameter("mission time starts at 0.", param_hint="--until")
    return end


def plan_of(burns: Sequence["Burn"]) -> dict[str, object]:
    """As a plan file has them."""
    return {"burns": [{key: getattr(burn, key) for key in ("at", *_axes(burn))} for burn in burns]}


def echo_burns(burns: Sequence["Burn"], si: bool) -> None:
    style, second, speed = (",.1f", " s", " m/s") if si else (".6g", "", "")
    for burn in burns:
        parts = ((getattr(burn, axis), axis) for axis in _axes(burn))
        words = ", ".join(f"{part:{style}}{speed} {axis}" for part, axis in parts if part)
        click.echo(f"{burn.at:>14{style}}{second}  burn {words}")


def _axes(burn: "Burn") -> tuple[str, ...]:
    return tuple(axis for axis in _SURFACE_AXES if getattr(burn, axis, 0.0)) or _AXES


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator["Progress"]:
    """On standard error, if that is a terminal."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_BAR, label=label, file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:

        def show(share: float) -> None:
            if (steps := int(share * _BAR) - bar.pos) > 0:
                bar.update(steps)

        yield show
        show(1.0)
