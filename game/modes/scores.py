"""Courier's high scores. They are read from the stored runs, so each has a replay behind it."""

import itertools
from typing import NamedTuple

from game.modes.series import Series
from game.runs.book import Book
from game.runs.history import Run
from game.runs.records import Records

PLACES = 10


class HighScore(NamedTuple):
    score: int
    number: int  # of its tour or route
    run: Run
    book: Book


def high_scores(records: Records, series: Series) -> list[HighScore]:
    """The player's best runs, best first. Of two that are level, the earlier stands higher."""
    found = [
        HighScore(run.result.score, number, run, book)
        for book, run in reversed(records.every_run())
        if run.counts and run.result.score and (number := _number_claimed(run, series))
    ]
    found.sort(key=lambda entry: -entry.score)
    true = (entry for entry in found if series.hash(entry.number).startswith(entry.book.key))
    return list(itertools.islice(true, PLACES))


def _number_claimed(run: Run, series: Series) -> int | None:
    """A run's folder is its level's name and then its key."""
    return series.number_named(run.file.partition("/")[0].rpartition("-")[0])
