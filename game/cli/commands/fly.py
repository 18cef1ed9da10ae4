"""`fly`: a level and a plan, flown without a window."""

from pathlib import Path

import click

from game.cli import flying


@click.command("fly")
@click.argument("level_name", metavar="LEVEL")
@flying.plan_option
@click.option("--cues", is_flag=True, help="Obey the game's own cues, in place of a plan.")
@click.option(
    "--warp",
    type=click.IntRange(1),
    help="Warp while coasting. [default: the level's; with --cues, its top]",
)
@flying.until_option
@flying.record_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    level_name: str,
    plan: Path | None,
    cues: bool,
    warp: int | None,
    until: str | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Fly a plan, or the cues, through LEVEL, without a window, and say how it ends."""
    from game.cli.report import echo_flight, echo_json, flight_report, instruments_report
    from game.level import load_level

    if cues and plan:
        raise click.UsageError("Give --plan or --cues, but not both.")
    level = load_level(level_name)
    if warp and warp > level.max_warp:
        click.echo(f"The level holds the warp to {level.max_warp:,}.", err=True)
    world, commands = (
        flying.fly_cues(level, until, warp) if cues else flying.fly(level, plan, until, warp)
    )
    if record:
        flying.write_record(record, level, commands, cued=cues)
    if as_json:
        echo_json(flight_report(world) | instruments_report(world))
    else:
        echo_flight(world, level.si)
