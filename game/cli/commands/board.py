"""`board`: verify and rank a folder of runs, and write them as a site."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from game.boards.ranking import Standings


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    "site",
    metavar="SITE",
    type=click.Path(path_type=Path, file_okay=False),
    help="Write a static site into this folder.",
)
@click.option("--title", default="Twoburn boards", show_default=True, help="The site's heading.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(folder: Path, site: Path | None, title: str, as_json: bool) -> None:
    """Verify every run under a folder, and rank the wins."""
    from game.boards.ranking import rank
    from game.boards.scan import scan
    from game.boards.workers import Workers
    from game.cli.report import echo_json
    from game.files.jsonc import printable

    if site:
        from game.boards.site import check_place, write_site

        check_place(folder, site)
    with closing(Workers()) as workers:
        standings = rank(scan(folder, _show_progress, workers))
        if site:
            write_site(standings, folder, site, title, workers)
    if as_json:
        echo_json(standings.as_json())
        return
    lines = _summary(standings) + ([f"Wrote {site / 'index.html'}"] if site else [])
    click.echo("\n".join(map(printable, lines)))


def _show_progress(done: int, total: int) -> None:
    """In place on a terminal, and at each tenth in a log."""
    words = f"Verified {done:,} of {total:,} new files"
    if total and sys.stderr.isatty():
        click.echo(f"\r{words}", err=True, nl=done == total)
    elif done and 10 * done // total > 10 * (done - 1) // total:
        click.echo(words, err=True)


def _summary(standings: "Standings") -> list[str]:
    from game.render.ui.figures import Figures, timer_text

    lines = []
    for board in standings.boards:
        records = []
        for by, (best, *_) in board.rankings.items():
            run = best.run
            figures = {"time": timer_text(run.ticks), "delta_v": Figures(run.si).speed(run.delta_v)}
            records.append(
                f"{figures.get(by) or f'{run.score:,} points'} by {run.runner or best.file}"
            )
        title = board.origin.title + f" [{board.hash[:8]}]" * (board.origin.kind == "other")
        places = len(board.time or board.score)
        lines.append(f"{title}, {board.category} ({places:,} ranked): {'; '.join(records)}")
    lines += [f"{file}: rejected. {why}" for file, why in standings.rejected.items()]
    lines += [f"{file}: a copy of {original}." for file, original in standings.copies.items()]
    counts = (len(standings.rejected), len(standings.copies), len(standings.unranked))
    if not (lines or any(counts)):
        return ["The folder holds no .replay or .marathon file."]
    tally = "Boards: {:,}. Rejected: {:,}. Copies: {:,}. Verified, but no win: {:,}."
    return [*lines, tally.format(len(standings.boards), *counts)]
