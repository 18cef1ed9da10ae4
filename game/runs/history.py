"""The attempts at one level, and the records that follow from them."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from pydantic import Field

from game.runs.category import CATEGORIES, Category
from game.runs.replay import Summary
from game.runs.stored import Count, Flag, Stored, Text
from game.sim.components import TICKS_PER_SECOND

GUEST = "guest-"  # starts the file name of a replay that was flown elsewhere

Segments = tuple[int | None, ...]  # ticks from one split to the next; None where never flown
T = TypeVar("T")

_SAME_ROUTE = 2 * TICKS_PER_SECOND  # the most by which a segment differs on the same route


class Run(Summary):
    """A finished run. `file` is its replay, from the folder of replays."""

    file: Text
    playable: Flag = True

    @property
    def category(self) -> Category:
        return self.claimed_category if self.playable else "tool"

    @property
    def guest(self) -> bool:
        return self.file.rpartition("/")[2].startswith(GUEST)

    @property
    def counts(self) -> bool:
        return self.category != "tool" and not self.guest

    @property
    def marks(self) -> list[str]:
        """The reasons why it sets no record."""
        machine = self.pilot == "machine"
        marks = {"guest": self.guest, "machine-flown": machine, "practice": self.practice}
        marks["unplayable"] = not (self.playable or machine)
        return [mark for mark, applies in marks.items() if applies]


def segments_of(splits: Sequence[int]) -> tuple[int, ...]:
    return tuple(end - start for start, end in itertools.pairwise((0, *splits)))


def best_of(attempts: Iterable[Segments]) -> Segments:
    columns = itertools.zip_longest(*attempts)
    return tuple(min((t for t in column if t is not None), default=None) for column in columns)


def pareto_front(items: Iterable[T], costs: Callable[[T], tuple[float, float]]) -> list[T]:
    """Those that no other beats in both costs, in order of the first."""
    front: list[T] = []
    for item in sorted(items, key=costs):
        if not front or costs(item)[1] < costs(front[-1])[1]:
            front.append(item)
    return front


def _on_route(attempt: Segments, route: Sequence[int]) -> Segments:
    """An attempt's segments, up to the first that ends somewhere else than the route's does.

    A segment depends on the orbit that it starts in, so those of two routes cannot be added up.
    A segment that took much longer or shorter than the route's is taken to be of another route.
    """
    for at, (ticks, usual, following) in enumerate(zip(attempt, route, route[1:], strict=False)):
        if ticks is None or abs(ticks - usual) > min(_SAME_ROUTE, following / 4):
            return attempt[:at]
    return attempt


class Resets(Stored):
    """Attempts that were given up. They leave no replay, only their best segments."""

    count: Count = 0
    segments: tuple[Count | None, ...] = Field(default=(), fail_fast=True)

    def plus(self, segments: Segments) -> "Resets":
        return Resets(count=self.count + 1, segments=best_of([self.segments, segments]))


@dataclass(frozen=True)
class History:
    """`runs` are oldest first. `of_marathons` means that each segment is a level of its own."""

    runs: tuple[Run, ...] = ()
    given_up: Mapping[Category, Resets] = field(default_factory=dict)
    of_marathons: bool = False

    def of(self, category: Category) -> "History":
        """The attempts of one category, which has records of its own."""
        return self.by_category.get(category, _EMPTY)

    @cached_property
    def by_category(self) -> dict[Category, "History"]:
        """Those that have been flown, strictest first."""
        histories = {
            category: replace(
                self,
                runs=tuple(run for run in self.runs if run.category == category),
                given_up={c: resets for c, resets in self.given_up.items() if c == category},
            )
            for category in CATEGORIES
        }
        return {category: h for category, h in histories.items() if h.runs or h.given_up}

    @property
    def resets(self) -> int:
        return sum(resets.count for resets in self.given_up.values())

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
        return pareto_front(self.wins, lambda run: (run.result.ticks, run.result.delta_v))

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
        """From every attempt on the fastest win's route, even if it was lost or given up."""
        attempts: list[Segments] = [resets.segments for resets in self.given_up.values()]
        attempts += [segments_of(run.result.splits) for run in self.own]
        if self.fastest and not self.of_marathons:
            route = segments_of(self.fastest.result.splits)
            attempts = [_on_route(attempt, route) for attempt in attempts]
        return best_of(attempts)

    @property
    def sum_of_best(self) -> int | None:
        return sum(ticks or 0 for ticks in self.best_segments) if self.wins else None


_EMPTY = History()
