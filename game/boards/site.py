"""Writes the standings as a static site: plain pages, with JSON and CSV beside them."""

import functools
import itertools
import json
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2

from game.boards import plot
from game.boards.picture import route_picture
from game.boards.ranking import Board, RankedRun, Standings
from game.boards.scan import SITE_MARK
from game.boards.workers import Workers
from game.errors import UserError
from game.files import jsonc, storage
from game.render.ui.figures import Figures, timer_text
from game.runs.export import csv_file
from game.runs.identity import digest
from game.sim.components import TICKS_PER_SECOND

_TEMPLATES = Path(__file__).with_name("templates")
_FOLDERS = ("levels", "routes", "downloads")
# Of the files in those folders, only such as these are ever removed.
_WRITTEN_HERE = re.compile(r"[a-z0-9-]+-[0-9a-f]{12}\.(html|png|replay|marathon)")
_COLUMNS = (
    "level", "hash", "category", "ranking", "place", "runner", "seconds", "ticks", "delta_v",
    "score", "date", "file",
)  # fmt: skip


class Page(NamedTuple):
    """The boards of one level."""

    address: str
    boards: list[Board]


def check_place(folder: Path, site: Path) -> None:
    """Raises UserError if a site there would overwrite other work, or the runs themselves."""
    names, runs = storage.names_in(site), folder.resolve()
    if runs == site.resolve() or any(runs.is_relative_to((site / f).resolve()) for f in _FOLDERS):
        reason = "The site cannot go where the runs are. Give -o a folder of its own."
    elif SITE_MARK not in names and {"index.html", "board.json", "board.csv", "style.css"} & {
        *names
    }:
        reason = "This folder holds pages that `board` did not write. Give -o a new folder."
    elif SITE_MARK not in names and site.resolve().is_relative_to(runs) and names:
        reason = "This folder is among the runs, and not empty. Give -o a new folder."
    else:
        return
    raise UserError(jsonc.printable(f"{site}: {reason}"))


def write_site(
    standings: Standings, folder: Path, site: Path, title: str, workers: Workers
) -> None:
    """`folder` holds the runs. What an earlier site had, and this has not, is removed."""
    storage.write_output(site / SITE_MARK, b"Written by `twoburn board`.\n")
    boards = standings.boards
    pictures = {address: board for board in boards if (address := _picture(board))}
    entries = (
        e for board in boards for e in itertools.chain(*board.rankings.values(), board.front)
    )
    downloads = {_download(entry): entry for entry in entries}
    # Both are named by what they hold, so they are made only once.
    missing = [address for address in pictures if not (site / address).is_file()]
    paint = functools.partial(route_picture, folder=folder)
    for address, png in zip(
        missing, workers.map(paint, [pictures[a] for a in missing]), strict=True
    ):
        if png:
            storage.write_output(site / address, png)
        else:
            del pictures[address]
    for address, entry in downloads.items():
        if not (site / address).is_file():
            storage.write_output(site / address, _contents(folder / entry.file))
    written = {*pictures, *downloads}
    for address, data in _texts(standings, title, pictures):
        storage.write_output(site / address, data)
        written.add(address)
    for name in _FOLDERS:
        for file in storage.names_in(site / name):
            if _WRITTEN_HERE.fullmatch(file) and f"{name}/{file}" not in written:
                (site / name / file).unlink(missing_ok=True)


def _texts(
    standings: Standings, title: str, pictures: Container[str]
) -> Iterator[tuple[str, bytes]]:
    """The front page comes last, so that it never links to what is not there yet."""
    levels = [[*boards] for _, boards in itertools.groupby(standings.boards, lambda b: b.hash)]
    pages = [Page(_address("levels", b[0].origin.title, b[0].hash, ".html"), b) for b in levels]
    for page in pages:
        yield page.address, _render("level.html", title=title, page=page, pictures=pictures)
    yield "style.css", (_TEMPLATES / "style.css").read_bytes()
    yield "board.json", json.dumps(standings.as_json(), indent=1).encode()
    yield "board.csv", csv_file(_COLUMNS, _rows(standings))
    yield "index.html", _render("index.html", title=title, pages=pages, standings=standings)


def _address(folder: str, name: str, identity: object, suffix: str) -> str:
    return f"{folder}/{storage.slug(name)}-{digest(identity)[:12]}{suffix}"


def _download(entry: RankedRun) -> str:
    run, suffix = entry.run, Path(entry.file).suffix.lower()
    name = f"{run.origin.title[:24]} {run.runner or ''}"
    return _address(
        "downloads", name, [run.hash, run.inputs, run.runner, run.date, run.category], suffix
    )


def _picture(board: Board) -> str | None:
    """A marathon has a table of its levels instead."""
    shown = [_download(ranking[0]) for ranking in board.rankings.values()]
    return (
        None if board.record.run.levels else _address("routes", board.origin.title, shown, ".png")
    )


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(jsonc.printable(f"Cannot copy {path}: {error.strerror}.")) from None


def _rows(standings: Standings) -> Iterator[tuple[object, ...]]:
    for board in standings.boards:
        for by, entries in board.rankings.items():
            for place, (file, run) in enumerate(entries, 1):
                yield (
                    *(board.origin.title, board.hash, board.category, by, place, run.runner),
                    *(round(run.ticks / TICKS_PER_SECOND, 3), run.ticks, run.delta_v, run.score),
                    *(run.date, file),
                )


def _render(template: str, **values: object) -> bytes:
    return _pages().get_template(template).render(values).encode(errors="backslashreplace")


@functools.cache
def _pages() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "timer": timer_text,
        "speed": lambda value, si: Figures(si).speed(value),
        "printable": jsonc.printable,
        "download": _download,
        "picture": _picture,
    }
    pages.globals["plot"] = plot
    return pages
