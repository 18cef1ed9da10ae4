"""Courier's high scores. They are read from the stored runs, so each has a replay behind it."""

import itertools
from typing import NamedTuple

from game.modes.courier import route_hash, route_named
from game.runs.book import Book
from game.runs.history import Run
from game.runs.records import Records

PLACES = 10


class HighScore(NamedTuple):
    score: int
    route: int
    run: Run
    book: Book


def high_scores(records: Records) -> list[HighScore]:
    """The player's best runs, best first. Of two that are level, the earlier stands higher."""
    found = [
        HighScore(run.result.score, route, run, book)
        for book, run in reversed(records.every_run())
        if run.counts and run.result.score and (route := _route_claimed(run))
    ]
    found.sort(key=lambda entry: -entry.score)
    true = (entry for entry in found if route_hash(entry.route).startswith(entry.book.key))
    return list(itertools.islice(true, PLACES))


def _route_claimed(run: Run) -> int | None:
    """A run's folder is its level's name and then its key."""
    return route_named(run.file.partition("/")[0].rpartition("-")[0])
