"""`compare`: where one run won time and fuel on another."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli import options

if TYPE_CHECKING:
    from game.level import Level
    from game.render.trip import ShownTrip
    from game.runs.replay import Replay
    from game.runs.trip import Trip

_SIZE = (1280, 1000)
_REPLAY = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("a", type=_REPLAY)
@click.argument("b", type=_REPLAY)
@click.option(
    "-o",
    "--output",
    metavar="FILE.png",
    type=click.Path(path_type=Path, dir_okay=False),
    callback=options.png,
    help="Draw both routes, with the table.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(a: Path, b: Path, output: Path | None, as_json: bool) -> None:
    """Compare two replays of a level. Each figure is A's less B's."""
    from game.cli.report import echo_json
    from game.errors import UserError
    from game.files.jsonc import printable, quoted
    from game.render.trip import ShownTrip
    from game.render.ui.theme import STANDARD
    from game.runs.trip import trip_of

    (first, level), (second, _) = _read(a), _read(b)
    if first.hash != second.hash:
        levels = " and ".join(f"{quoted(run.title)} ({run.hash[:8]})" for run in (first, second))
        raise UserError(f"These replays are of different levels, {levels}. Give two of one level.")
    names = [printable(run.runner or path.stem) for run, path in ((first, a), (second, b))]
    names = names if names[0] != names[1] else ["A", "B"]
    one = ShownTrip(names[0], trip_of(first, level), STANDARD.path)
    other = ShownTrip(names[1], trip_of(second, level), STANDARD.ghost)
    if output:
        _write_picture(output, level, one, other)
    if as_json:
        runs = {"a": _run_json(a, first, one.trip), "b": _run_json(b, second, other.trip)}
        head = {"title": level.title, "hash": first.hash}
        echo_json(head | runs | {"sections": _sections_json(one.trip, other.trip)})
        return
    lines = _table(level, one, other, (first, second)) + ([f"Wrote {output}"] if output else [])
    click.echo("\n".join(map(printable, lines)))


def _read(path: Path) -> tuple["Replay", "Level"]:
    from game.runs.replay import read_replay
    from game.runs.verify import verified

    replay = read_replay(path)
    verified(replay, path)
    return replay, replay.load_level()


def _table(
    level: "Level", one: "ShownTrip", other: "ShownTrip", replays: tuple["Replay", "Replay"]
) -> list[str]:
    from game.render.comparison import HEADS, rows_of, totals_text
    from game.render.trip import gains_text

    lines = [level.title]
    for shown, replay in zip((one, other), replays, strict=True):
        outcome = replay.result.outcome.replace("_", " ").replace("flying", "unfinished")
        lines.append(f"  {shown.name}: {outcome} at {totals_text(shown.trip, level.si)}")
    rows = [(f"{one.name} against {other.name}", [*HEADS])]
    for row in rows_of(one.trip, other.trip):
        rows.append((row.name, [words for words, _ in row.cells(level.si)]))
    width = max(len(name) for name, _ in rows)
    lines += [name.ljust(width) + "".join(f"{c:>11}" for c in cells) for name, cells in rows]
    return lines + gains_text(one.trip, other.trip, level.si)


def _run_json(path: Path, replay: "Replay", trip: "Trip") -> dict[str, Any]:
    starts = ((trip.waypoints[burn.first], burn.delta_v) for burn in trip.burns)
    return {
        "file": str(path),
        "runner": replay.runner,
        **replay.result.model_dump(),
        "burns": [{"tick": at.tick, "time": at.time, "delta_v": spent} for at, spent in starts],
    }


def _sections_json(trip: "Trip", other: "Trip") -> list[dict[str, Any]]:
    from game.runs.trip import gains

    return [
        {**section._asdict(), "ticks": lost.ticks, **lost._asdict()}
        for section, lost in gains(other, trip).items()
    ]


def _write_picture(path: Path, level: "Level", one: "ShownTrip", other: "ShownTrip") -> None:
    import pygame

    from game.files.storage import output
    from game.render.comparison import draw_comparison
    from game.render.draw.framebuffer import blank
    from game.render.ui.theme import Theme
    from game.render.widgets import Ui

    ui = Ui(blank(_SIZE), Theme(scale=1.4))
    ui.surface.fill(ui.palette.panel)
    draw_comparison(ui, ui.rect.inflate(-48, -32), level.si, one, other)
    with output(path) as file:
        pygame.image.save(ui.surface, file, "png")
