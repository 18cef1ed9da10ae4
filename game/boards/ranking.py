"""From what was found of each file to the boards: one for each level and category."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any, NamedTuple, get_args

from game.boards.finding import Finding
from game.boards.origin import Kind, Origin
from game.runs.category import CATEGORIES, Category
from game.runs.clock import moment_of
from game.runs.history import pareto_front
from game.runs.marathons.course import campaign
from game.runs.stored import Stored

# Scores compare across all the levels of these kinds. The board of them all has its kind as `hash`.
_COMBINED: dict[Kind, str] = {"tour": "Courier, any tour", "courier": "Classic Courier, any route"}
_UNDATED = datetime.max.replace(tzinfo=UTC)


class RankedRun(NamedTuple):
    """`file` is the run's path from the folder."""

    file: str
    run: Finding


class Board(Stored):
    """Each ranking is best first. A score attack has only `score`.

    `front` holds the runs that none beats in both time and delta-v, from fastest to cheapest.
    """

    hash: str
    origin: Origin
    category: Category
    time: tuple[RankedRun, ...] = ()
    delta_v: tuple[RankedRun, ...] = ()
    score: tuple[RankedRun, ...] = ()
    front: tuple[RankedRun, ...] = ()

    @property
    def rankings(self) -> dict[str, tuple[RankedRun, ...]]:
        every = {"time": self.time, "delta_v": self.delta_v, "score": self.score}
        return {by: entries for by, entries in every.items() if entries}

    @property
    def record(self) -> RankedRun:
        return (self.time or self.score)[0]


class Standings(Stored):
    """By file: why it was `rejected`; why it is `unranked`, though it verifies; its original."""

    boards: tuple[Board, ...]
    rejected: dict[str, str]
    unranked: dict[str, str]
    copies: dict[str, str]

    def as_json(self) -> dict[str, Any]:
        """What `board --json` prints."""
        return {
            "boards": [_board_json(board) for board in self.boards],
            "rejected": [{"file": file, "reason": why} for file, why in self.rejected.items()],
            "unranked": [{"file": file, "reason": why} for file, why in self.unranked.items()],
            "copies": [{"file": file, "of": original} for file, original in self.copies.items()],
        }


def rank(found: Mapping[str, Finding | str]) -> Standings:
    rejected = {file: why for file, why in found.items() if isinstance(why, str)}
    runs = (RankedRun(file, run) for file, run in found.items() if isinstance(run, Finding))
    originals: dict[tuple[str, str], str] = {}
    copies, unranked, by_level = {}, {}, defaultdict(list)
    for entry in sorted(runs, key=_seniority):
        file, run = entry
        if (original := originals.setdefault((run.hash, run.inputs), file)) != file:
            copies[file] = original
        elif why := _why_unranked(run):
            unranked[file] = why
        else:
            by_level[run.hash].append(entry)
    boards = [board for entries in by_level.values() for board in _level_boards(entries)]
    for kind, title in _COMBINED.items():
        levels = [entries for entries in by_level.values() if _origin(entries).kind == kind]
        if len(levels) > 1:
            every = sorted((entry for entries in levels for entry in entries), key=_seniority)
            boards += _boards(kind, Origin(kind, "", title), every)
    order = {path.stem: at for at, path in enumerate(campaign().files)}
    boards.sort(key=lambda board: _place_in_list(board, order))
    return Standings(boards=tuple(boards), rejected=rejected, unranked=unranked, copies=copies)


def _seniority(entry: RankedRun) -> tuple[datetime, str, str]:
    """A run with no date comes last, or removing the date would take another's run."""
    return moment_of(entry.run.date) or _UNDATED, PurePosixPath(entry.file).name, entry.file


def _why_unranked(run: Finding) -> str | None:
    if run.outcome == "flying":
        return "The flight is unfinished."
    if run.score is not None:
        return None if run.score else "It scored nothing."
    return None if run.outcome == "won" else f"It is no win: {run.outcome.replace('_', ' ')}."


def _origin(entries: list[RankedRun]) -> Origin:
    """One file that shows the level to be the game's own is enough."""
    return min((entry.run.origin for entry in entries), key=lambda origin: origin.kind == "other")


def _level_boards(entries: list[RankedRun]) -> list[Board]:
    return _boards(entries[0].run.hash, _origin(entries), entries)


def _boards(level: str, origin: Origin, entries: list[RankedRun]) -> list[Board]:
    """`entries` are the earliest first, which settles a tie."""
    boards = []
    for category in CATEGORIES:
        if not (runs := [entry for entry in entries if entry.run.category == category]):
            continue
        if runs[0].run.score is not None:
            rankings = {"score": _ranked(runs, lambda run: (-(run.score or 0),))}
        else:
            rankings = {
                "time": _ranked(runs, lambda run: (run.ticks, run.delta_v)),
                "delta_v": _ranked(runs, lambda run: (run.delta_v, run.ticks)),
                "front": tuple(pareto_front(runs, lambda e: (e.run.ticks, e.run.delta_v))),
            }
        boards.append(Board(hash=level, origin=origin, category=category, **rankings))
    return boards


def _ranked(
    entries: Iterable[RankedRun], key: Callable[[Finding], tuple[float, ...]]
) -> tuple[RankedRun, ...]:
    """Each named runner's best, and every run that has no name."""
    best: dict[tuple[str, str], RankedRun] = {}
    for entry in sorted(entries, key=lambda entry: key(entry.run)):
        name = entry.run.runner
        best.setdefault((runner_key(name), "") if name else ("", entry.file), entry)
    return tuple(best.values())


def runner_key(name: str) -> str:
    """Names that differ only in case, or in how a letter is encoded, are one runner's."""
    return unicodedata.normalize("NFKC", name).casefold()


def _place_in_list(board: Board, order: Mapping[str, int]) -> tuple[object, ...]:
    kind, name, title = board.origin
    level = (order.get(name, len(order)), len(name), name, title, board.hash)
    return get_args(Kind).index(kind), *level, CATEGORIES.index(board.category)


def _board_json(board: Board) -> dict[str, Any]:
    head = {"title": board.origin.title, "hash": board.hash, "category": board.category}
    lists = {
        name: [_entry_json(entry) for entry in getattr(board, name)]
        for name in ("time", "delta_v", "score", "front")
    }
    return head | {"kind": board.origin.kind, "name": board.origin.name or None} | lists


def _entry_json(entry: RankedRun) -> dict[str, Any]:
    shown = {"runner", "ticks", "delta_v", "score", "date", "notes"}
    levels = {"levels": [row._asdict() for row in entry.run.levels]} if entry.run.levels else {}
    return {"file": entry.file, **entry.run.model_dump(include=shown), **levels}
