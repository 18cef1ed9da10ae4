"""The attempts at one level, and the records that follow from them."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.runs.replay import Summary
from game.runs.stored import Text

GUEST = "guest-"  # starts the file name of a replay that was flown elsewhere

Segments = tuple[int | None, ...]  # ticks from one split to the next; None where never flown


class Run(Summary):
    """A finished run. `file` is its replay, from the folder of replays."""

    file: Text

    @property
    def guest(self) -> bool:
        return self.file.rpartition("/")[2].startswith(GUEST)

    @property
    def counts(self) -> bool:
        return super().counts and not self.guest

    @property
    def marks(self) -> list[str]:
        """The reasons why it sets no record."""
        machine = self.pilot == "machine"
        marks = {"guest": self.guest, "machine-flown": machine, "practice": self.practice}
        return [mark for mark, applies in marks.items() if applies]


def segments_of(splits: Sequence[int]) -> tuple[int, ...]:
    return tuple(end - start for start, end in itertools.pairwise((0, *splits)))


def best_of(attempts: Iterable[Segments]) -> Segments:
    columns = itertools.zip_longest(*attempts)
    return tuple(min((t for t in column if t is not None), default=None) for column in columns)


@dataclass(frozen=True)
class History:
    """`runs` are oldest first. `resets` are attempts given up, which leave no replay."""

    runs: tuple[Run, ...] = ()
    resets: int = 0
    reset_segments: Segments = ()

    @cached_property
    def own(self) -> list[Run]:
        """Those that count toward records."""
        return [run for run in self.runs if run.counts]

    @cached_property
    def wins(self) -> list[Run]:
        return [run for run in self.own if run.result.outcome == "won"]

    @property
    def attempts(self) -> int:
        return len(self.own) + self.resets

    @cached_property
    def front(self) -> list[Run]:
        """The wins that no other beats in both time and delta-v, from fastest to cheapest."""
        front: list[Run] = []
        for run in sorted(self.wins, key=lambda run: (run.result.ticks, run.result.delta_v)):
            if not front or run.result.delta_v < front[-1].result.delta_v:
                front.append(run)
        return front

    @property
    def fastest(self) -> Run | None:
        return self.front[0] if self.front else None

    @property
    def cheapest(self) -> Run | None:
        return self.front[-1] if self.front else None

    @property
    def highest(self) -> Run | None:
        """The best run of a score attack."""
        scored = (run for run in self.own if run.result.score)
        return max(scored, key=lambda run: run.result.score or 0, default=None)

    @cached_property
    def best_segments(self) -> Segments:
        """From every attempt, also those that were lost or given up later on."""
        return best_of([self.reset_segments, *(segments_of(r.result.splits) for r in self.own)])

    @property
    def sum_of_best(self) -> int | None:
        return sum(ticks or 0 for ticks in self.best_segments) if self.wins else None

    def marathons(self, marathon_hash: str, legs: int) -> "History":
        """The whole marathons that ended in this level, as runs with a split for each level."""
        runs = []
        for run in self.wins:
            leg = run.marathon
            if leg and leg.hash == marathon_hash and len(leg.splits) == legs - 1:
                ticks = leg.before + run.result.ticks
                whole = {"ticks": ticks, "splits": (*leg.splits, ticks), "delta_v": 0.0}
                runs.append(run.model_copy(update={"result": run.result.model_copy(update=whole)}))
        return History(tuple(runs))
