"""Score attacks that are made from a number, and share one table of high scores."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.level import Level, level_from_document
from game.modes.generator.draft import Json
from game.runs.identity import level_hash
from game.runs.replay import Replay

NUMBERS = range(1, 1_000_000)


@dataclass(frozen=True, eq=False)
class Series:
    """A level's name is `prefix` and its number, and `noun` is what the player calls one."""

    noun: str
    prefix: str
    document: Callable[[int], Json]
    medals: Mapping[str, int]  # the least score for each, best first

    def level(self, number: int) -> Level:
        return _level(self, number)

    def hash(self, number: int) -> str:
        return _hash(self, number)

    def number_named(self, name: str) -> int | None:
        """The number that a level's name claims."""
        digits = name.removeprefix(self.prefix)
        plain = digits != name and digits.isascii() and digits.isdigit() and len(digits) < 9
        return int(digits) if plain and int(digits) in NUMBERS else None

    def number_of(self, replay: Replay) -> int | None:
        """The number that a run was flown on, unless its level is anything but that very one."""
        number = self.number_named(replay.name)
        return number if number and self.hash(number) == level_hash(replay.level) else None


@functools.lru_cache(maxsize=8)
def _level(series: Series, number: int) -> Level:
    return level_from_document(series.document(number), f"{series.prefix}{number}")


@functools.cache
def _hash(series: Series, number: int) -> str:
    return level_hash(series.document(number))
