"""Splits as LiveSplit's .lss, and the history of runs as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.errors import UserError
from game.files import jsonc
from game.level import Level
from game.runs.book import Book
from game.runs.history import History, Run, segments_of
from game.runs.marathons.course import MarathonCourse
from game.runs.records import Records
from game.sim.components import TICKS_PER_SECOND
from game.sim.stepping import mission_of

_COLUMNS = (
    "date", "level", "hash", "outcome", "seconds", "ticks", "delta_v", "mission_time",
    "wall_seconds", "splits", "marks", "replay", "score", "category", "runner",
)  # fmt: skip
_FORMULA = re.compile(r"(?:^|;)(?=[\s\"]*[-+=@＝＋－＠])")


def level_splits(level: Level, records: Records) -> bytes:
    """The .lss of a level, with a segment for each objective. Raises UserError."""
    objectives = mission_of(level.world()).objectives
    if not objectives:
        raise UserError(f"{jsonc.quoted(level.title)} is free flight, which has no splits.")
    names = [goal.text or f"Objective {number}" for number, goal in enumerate(objectives, 1)]
    return splits_file(level.title, names, records.book(level).history)


def marathon_splits(course: MarathonCourse, records: Records) -> bytes:
    """The .lss of a marathon, with a segment for each level."""
    names = [level.title for level in course.levels]
    return splits_file(f"{course.title} marathon", names, records.marathons(course.levels))


def splits_file(category: str, names: Sequence[str], history: History) -> bytes:
    """The run timer is both the game time and the real time, so either comparison works."""
    root = Element("Run", version="1.7.0")
    head = {"GameIcon": "", "GameName": "Twoburn", "CategoryName": category}
    for tag, text in (head | {"Offset": "00:00:00", "AttemptCount": str(history.attempts)}).items():
        SubElement(root, tag).text = _xml_text(text)
    attempts, segments = SubElement(root, "AttemptHistory"), SubElement(root, "Segments")
    for number, run in enumerate(history.own, 1):
        won = run.result.outcome == "won"
        _time(SubElement(attempts, "Attempt", id=str(number)), run.result.ticks if won else None)
    best = dict(enumerate(history.fastest.result.splits if history.fastest else ()))
    golds = dict(enumerate(history.best_segments))
    flown = [segments_of(run.result.splits) for run in history.own]
    for at, name in enumerate(names):
        segment = SubElement(segments, "Segment")
        SubElement(segment, "Name").text = _xml_text(name)
        SubElement(segment, "Icon")
        comparisons = SubElement(segment, "SplitTimes")
        _time(SubElement(comparisons, "SplitTime", name="Personal Best"), best.get(at))
        _time(SubElement(segment, "BestSegmentTime"), golds.get(at))
        past = SubElement(segment, "SegmentHistory")
        for number, ticks in enumerate(flown, 1):
            if at < len(ticks):
                _time(SubElement(past, "Time", id=str(number)), ticks[at])
    SubElement(root, "AutoSplitterSettings")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _xml_text(text: str) -> str:
    return jsonc.plain(text).replace("\ufffe", "").replace("\uffff", "")


def _time(parent: Element, ticks: int | None) -> None:
    if ticks is not None:
        minutes, seconds = divmod(ticks / TICKS_PER_SECOND, 60)
        text = f"{int(minutes) // 60:02}:{int(minutes) % 60:02}:{seconds:010.7f}"
        SubElement(parent, "RealTime").text = SubElement(parent, "GameTime").text = text


def history_file(runs: Iterable[tuple[Book, Run]]) -> bytes:
    return csv_file(_COLUMNS, (_history_row(book, run) for book, run in runs))


def _history_row(book: Book, run: Run) -> tuple[object, ...]:
    result = run.result
    splits = " ".join(f"{ticks / TICKS_PER_SECOND:.3f}" for ticks in result.splits)
    return (
        *(run.date or "", book.title, book.key, result.outcome, round(result.seconds, 3)),
        *(result.ticks, result.delta_v, result.time, run.wall_seconds),
        *(splits, " ".join(run.marks), run.file, result.score, run.category, run.runner),
    )


def csv_file(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which a spreadsheet misreads other scripts."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(columns)
    for row in rows:
        table.writerow(_cell(value) if isinstance(value, str) else value for value in row)
    return text.getvalue().encode("utf-8-sig")


def _cell(text: str) -> str:
    """A spreadsheet runs what starts as a formula, and in some lands splits a row at `;`."""
    return _FORMULA.sub(r"\g<0>'", jsonc.plain(text))
