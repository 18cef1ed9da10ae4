"""`export`: splits for LiveSplit, or the history of runs for a spreadsheet."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from game.runs.records import Records


@click.command()
@click.argument("level", required=False)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="FILE.lss for the splits of LEVEL; FILE.csv for its runs, or for all runs.",
)
@click.option("--marathon", is_flag=True, help="LEVEL is a pack, or campaign: write its splits.")
def command(level: str | None, output: Path, marathon: bool) -> None:
    """Write your splits as .lss, or your runs as .csv."""
    from game.files.jsonc import printable
    from game.files.storage import write_output
    from game.level import load_level
    from game.runs.export import history_file
    from game.runs.records import Records

    suffix = output.suffix.lower()
    if suffix not in (".lss", ".csv"):
        raise click.UsageError("The output must end in .lss or .csv.")
    if marathon and suffix != ".lss":
        raise click.UsageError("A marathon is exported as .lss.")
    records = Records(lambda complaint: click.echo(complaint, err=True))
    if suffix == ".csv" and level:
        book = records.book(load_level(level))
        data = history_file((book, run) for run in book.history.runs)
    elif suffix == ".csv":
        data = history_file(reversed(records.every_run()))
    elif level:
        data = (_marathon_splits if marathon else _level_splits)(level, records)
    else:
        raise click.UsageError("Name the level whose splits you want.")
    write_output(output, data)
    click.echo(f"Wrote {printable(str(output))}")


def _level_splits(name: str, records: "Records") -> bytes:
    from game.level import load_level
    from game.runs.export import level_splits

    return level_splits(load_level(name), records)


def _marathon_splits(name: str, records: "Records") -> bytes:
    from game.errors import UserError
    from game.files.jsonc import quoted
    from game.level import catalogue
    from game.runs.export import marathon_splits
    from game.runs.marathons.course import MarathonCourse, bundled_courses

    every = [*map(MarathonCourse.of, catalogue.my_packs()), *bundled_courses()]
    courses = {course.name: course for course in every if course.files}
    if name not in courses:
        raise UserError(f"There is no pack {quoted(name)}. Choose from {', '.join(courses)}.")
    return marathon_splits(courses[name], records)
