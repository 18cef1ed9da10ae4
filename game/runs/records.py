"""A player's records: a Book for each level as it has ever been."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from game.files import paths
from game.files.storage import names_in
from game.level import Level
from game.runs.book import Book
from game.runs.history import History, Run
from game.runs.identity import level_hash
from game.runs.marathons.course import course_hash
from game.runs.marathons.records import marathon_history
from game.runs.replay import KEY_LENGTH, Replay

_KEY_IN_NAME = re.compile(rf"(?:.*-)?([0-9a-f]{{{KEY_LENGTH}}})(?:\.json)?")


@functools.lru_cache(maxsize=256)
def key_of(level: Level) -> str:
    """What a level's files are named by."""
    return level_hash(level.document)[:KEY_LENGTH]


def marathon_hash(levels: Sequence[Level]) -> str:
    return course_hash([key_of(level) for level in levels])


class Records:
    """`complain` is given a sentence for the player whenever a file is damaged or unwritable."""

    def __init__(self, complain: Callable[[str], None], folder: Path | None = None) -> None:
        self.folder = folder or paths.saves()
        self.complain = complain
        self._books: dict[str, Book] = {}

    def book(self, level: Level) -> Book:
        return self._book(key_of(level))

    def add(self, replay: Replay, guest: bool = False) -> Run:
        return self._book(level_hash(replay.level)[:KEY_LENGTH]).add(replay, guest)

    def marathons(self, levels: Sequence[Level]) -> History:
        histories = (self.book(level).history for level in levels)
        return marathon_history(marathon_hash(levels), histories)

    def every_run(self) -> list[tuple[Book, Run]]:
        """Of every level, also as it was before an edit. The newest comes first."""
        self.refresh()
        names = names_in(self.folder / "records") + names_in(self.folder / "replays")
        keys = {found[1] for name in names if (found := _KEY_IN_NAME.fullmatch(name))}
        books = [self._book(key) for key in sorted(keys | self._books.keys())]
        runs = [(book, run) for book in books for run in book.history.runs]
        return sorted(runs, key=lambda pair: pair[1].date or "")[::-1]

    def refresh(self) -> None:
        for book in self._books.values():
            book.refresh()

    def _book(self, key: str) -> Book:
        if key not in self._books:
            self._books[key] = Book(self.folder, key, self.complain)
        return self._books[key]
