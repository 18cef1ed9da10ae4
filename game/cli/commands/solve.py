"""`solve`: find a flight that wins a level, and fly it."""

from pathlib import Path

import click

from game.cli.flying import echo_burns, plan_of, progress_bar, record_option, write_record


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
        with progress_bar("Searching") as progress:
            solution = solve(level, progress=progress)
    except NoSolution as failure:
        if as_json:
            number = None if failure.objective is None else failure.objective + 1
            why = {"reason": str(failure), "objective": number, "delta_v_needed": failure.delta_v}
            echo_json(flight_report(failure.attempt.world) | plan_of(failure.attempt.burns) | why)
        raise
    if record is not None:
        write_record(record, level, solution.commands)
    if as_json:
        echo_json(flight_report(solution.world) | plan_of(solution.burns))
        return
    echo_burns(solution.burns, level.si)
    echo_flight(solution.world, level.si)
