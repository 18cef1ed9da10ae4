"""All that a board needs to know of one file, found by flying it."""

import itertools
from collections.abc import Iterable
from pathlib import Path

from game.boards.origin import Origin, origin_of
from game.files import jsonc
from game.runs.category import Category
from game.runs.clock import clock_notes
from game.runs.identity import digest
from game.runs.marathons.course import bundled_courses, course_hashed
from game.runs.marathons.file import LevelRow, Marathon, is_marathon, read_marathon, verify_marathon
from game.runs.playable import steering_notes
from game.runs.replay import LONGEST_NAME, Replay, read_replay
from game.runs.stored import Refused, Stored
from game.runs.verify import Verdict, verify
from game.sim.mission.state import Outcome


class Finding(Stored):
    """A run that verifies. `inputs` is a hash of its commands. Only a marathon has `levels`."""

    hash: str
    origin: Origin
    si: bool
    category: Category
    unplayable: str | None
    runner: str | None
    date: str | None
    outcome: Outcome
    ticks: int
    delta_v: float
    score: int | None = None
    inputs: str
    notes: tuple[str, ...]
    levels: tuple[LevelRow, ...] = ()


def examine(path: Path) -> Finding:
    """Raises Refused."""
    if is_marathon(path):
        return marathon_finding(read_marathon(path))
    replay = read_replay(path)
    return replay_finding(replay, verify(replay))


def replay_finding(replay: Replay, verdict: Verdict) -> Finding:
    """Raises Refused unless the verdict is good."""
    if verdict.fault or not (verdict.level and verdict.category):
        raise Refused(verdict.fault or "damaged", verdict.reason or "")
    notes = _notes(replay, verdict.playable)
    if replay.marathon and replay.marathon.before:
        notes.append("It claims to be part of a marathon, which only a .marathon file can prove.")
    return Finding(
        hash=replay.hash,
        origin=origin_of(replay, verdict.level),
        si=verdict.level.si,
        category=verdict.category,
        unplayable=verdict.unplayable,
        runner=runner_name(replay.runner),
        date=replay.date and jsonc.plain(replay.date)[:LONGEST_NAME],
        outcome=replay.result.outcome,
        ticks=replay.result.ticks,
        delta_v=replay.result.delta_v,
        score=replay.result.score,
        inputs=_inputs([replay]),
        notes=tuple(notes),
    )


def marathon_finding(marathon: Marathon) -> Finding:
    """Raises Refused."""
    verdict, last = verify_marathon(marathon), marathon.attempts[-1]
    playable = verdict.unplayable is None
    alike = [course for course in bundled_courses() if len(course.files) == len(verdict.levels)]
    course = course_hashed(marathon.hash, alike)
    title = f"{course.title if course else jsonc.plain(marathon.title)[:200]}, marathon"
    return Finding(
        hash=marathon.hash,
        origin=Origin("marathon", course.name, title) if course else Origin("other", "", title),
        si=verdict.si,
        category=verdict.category,
        unplayable=verdict.unplayable,
        runner=runner_name(last.runner),
        date=last.date and jsonc.plain(last.date)[:LONGEST_NAME],
        outcome="won",
        ticks=verdict.levels[-1].split,
        delta_v=verdict.delta_v,
        inputs=_inputs(marathon.attempts),
        notes=tuple(
            dict.fromkeys(note for run in marathon.attempts for note in _notes(run, playable))
        ),
        levels=tuple(verdict.levels),
    )


def _notes(replay: Replay, playable: bool) -> list[str]:
    return clock_notes(replay) + (steering_notes(replay) if playable else [])


def runner_name(typed: str | None) -> str | None:
    """As it is shown: on one line, and None if it is blank."""
    return " ".join(jsonc.plain(typed or "").split())[:LONGEST_NAME] or None


def _inputs(replays: Iterable[Replay]) -> str:
    """The same however the commands are cut into rows, and whatever is held past the end."""
    rows = []
    for replay in replays:
        left = replay.result.ticks
        for command, same in itertools.groupby(replay.held, key=lambda held: held[0]):
            if ticks := min(sum(ticks for _, ticks in same), left):
                rows.append((ticks, *command))
                left -= ticks
    return digest(repr(rows))
