"""The marathon file: every attempt that was on the timer, each as a whole replay."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Literal, NamedTuple

from pydantic import Field

from game.runs.category import Category, loosest
from game.runs.marathons.course import course_hash
from game.runs.playback import SECONDS_LIMIT
from game.runs.replay import Replay, encode
from game.runs.stored import Refused, Stored, Text, read_stored
from game.runs.verify import verify

FORMAT: Final = 1
SUFFIX = ".marathon"


class LevelRow(NamedTuple):
    """One level of a marathon. `ticks` include its lost attempts, and `delta_v` is the win's."""

    title: str
    hash: str
    attempts: int
    ticks: int
    split: int
    delta_v: float


class Marathon(Stored):
    """Its runner and date are those of its last attempt. All is a claim until it is verified."""

    kind: Literal["marathon"] = "marathon"
    format: Literal[1] = FORMAT
    title: Text
    attempts: tuple[Replay, ...] = Field(min_length=2, max_length=2000, fail_fast=True)

    @property
    def hash(self) -> str:
        return course_hash([run.hash for run in self.attempts if run.result.outcome == "won"])

    def table(self) -> list[LevelRow]:
        """Raises Refused unless the attempts follow one another on one timer, to a last win."""
        rows: list[LevelRow] = []
        now, tries, course = 0, [], self.hash
        for number, run in enumerate(self.attempts, 1):
            splits = tuple(row.split for row in rows)
            tries.append(run.hash)
            place = (leg.hash, leg.before, leg.splits) if (leg := run.marathon) else None
            if place != (course, now, splits) or run.hash != tries[0]:
                raise Refused("marathon", f"Attempt {number} does not follow from those before it.")
            now += run.result.ticks
            if run.result.outcome == "won":
                ticks = now - (splits[-1] if splits else 0)
                rows.append(
                    LevelRow(run.title, run.hash, len(tries), ticks, now, run.result.delta_v)
                )
                tries = []
        if tries:
            raise Refused("marathon", "The marathon is unfinished: its last attempt is no win.")
        return rows


class MarathonVerdict(NamedTuple):
    """`delta_v` is that of the wins. Beside levels in SI, those in other units are left out."""

    levels: list[LevelRow]
    category: Category
    unplayable: str | None
    si: bool
    delta_v: float


def verify_marathon(marathon: Marathon) -> MarathonVerdict:
    """Fly every attempt again. Raises Refused."""
    levels, deadline = marathon.table(), time.thread_time() + 2 * SECONDS_LIMIT
    categories: list[Category] = []
    unplayable = None
    for number, run in enumerate(marathon.attempts, 1):
        verdict, which = verify(run), f"Attempt {number}, at {run.title[:60]}"
        if verdict.fault:
            raise Refused(verdict.fault, f"{which}: {verdict.reason}")
        if time.thread_time() > deadline:
            raise Refused("limit", "The marathon needs more computing than the limit allows.")
        categories.append(verdict.category or "tool")
        unplayable = unplayable or (verdict.unplayable and f"{which}: {verdict.unplayable}")
    wins = [run for run in marathon.attempts if run.result.outcome == "won"]
    si = any(run.si for run in wins)
    delta_v = sum(run.result.delta_v for run in wins if run.si == si)
    return MarathonVerdict(levels, loosest(categories), unplayable, si, delta_v)


def is_marathon(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_marathon(path: Path) -> Marathon:
    """Raises Refused."""
    return read_stored(path, Marathon, "marathon", FORMAT)


def encode_marathon(title: str, attempts: Sequence[Replay]) -> bytes:
    """Raises Refused unless they make a whole marathon."""
    marathon = Marathon.model_construct(title=title[:200], attempts=tuple(attempts))
    marathon.table()
    head = marathon.model_dump_json(exclude={"attempts"}).removesuffix("}").encode()
    return head + b',"attempts":[\n' + b",".join(map(encode, attempts)) + b"]}\n"
