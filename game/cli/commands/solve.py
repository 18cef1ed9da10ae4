"""`solve`: find a flight that wins a level, and fly it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.flying import record_option, write_record

if TYPE_CHECKING:
    from game.level import Burn

_AXES = ("prograde", "radial", "normal")


@click.command("solve")
@click.argument("level_name", metavar="LEVEL")
@record_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(level_name: str, record: Path | None, as_json: bool) -> None:
    """Find a cheap flight that wins LEVEL, and fly it. Exits 1 if there is none."""
    from game.cli.report import echo_flight, echo_json, flight_report
    from game.level import load_level
    from game.pilot.solver import NoSolution, solve

    level = load_level(level_name)
    try:
        solution = solve(level)
    except NoSolution as failure:
        if as_json:
            number = None if failure.objective is None else failure.objective + 1
            why = {"reason": str(failure), "objective": number, "delta_v_needed": failure.delta_v}
            echo_json(flight_report(failure.attempt.world) | _burns(failure.attempt.burns) | why)
        raise
    if record is not None:
        write_record(record, level, solution.commands)
    report = flight_report(solution.world)
    if as_json:
        echo_json(report | _burns(solution.burns))
        return
    for burn in solution.burns:
        click.echo(_described(burn, level.si))
    echo_flight(report, level.si)


def _burns(burns: tuple["Burn", ...]) -> dict[str, object]:
    """As a plan file has them."""
    return {"burns": [{key: getattr(burn, key) for key in ("at", *_AXES)} for burn in burns]}


def _described(burn: "Burn", si: bool) -> str:
    style, second, speed = (",.1f", " s", " m/s") if si else (".6g", "", "")
    parts = [
        f"{getattr(burn, axis):{style}}{speed} {axis}" for axis in _AXES if getattr(burn, axis)
    ]
    return f"{burn.at:>14{style}}{second}  burn {', '.join(parts)}"
