"""What earns a medal: the level's own limits, or else limits made from its proof."""

import functools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from game.level import Level, Medals
from game.runs.identity import level_hash
from game.runs.replay import SUFFIX, Replay, read_replay, write_replay
from game.runs.stored import Refused

AuthorFlight = Literal["proof", "fast", "cheap"]

_SUFFIXES: dict[AuthorFlight, str] = {
    "proof": SUFFIX,
    "fast": f".fast{SUFFIX}",
    "cheap": f".cheap{SUFFIX}",
}
# For each medal: a factor and seconds on the proof's time, and a factor on its delta-v.
_ROOM = {
    "gold": (1.25, 2.0, 1.04),
    "silver": (1.7, 4.0, 1.10),
    "bronze": (2.5, 10.0, 1.20),
}


def medals_from(proof: Replay) -> Medals:
    """The author's medal is the proof itself. The others leave room for a person's timing."""
    seconds, spent = proof.result.seconds, proof.result.delta_v
    time = {name: math.ceil(10 * (seconds * by + on)) / 10 for name, (by, on, _) in _ROOM.items()}
    delta_v = {name: spent * by for name, (_, _, by) in _ROOM.items()}
    return Medals({"author": round(seconds, 2), **time}, {"author": spent, **delta_v})


def medals_of(level: Level) -> Medals:
    own = level.medals
    if (own.time and own.delta_v) or (proof := proof_of(level)) is None:
        return own
    made = medals_from(proof)
    return Medals(own.time or made.time, own.delta_v or made.delta_v)


def earned(level: Level, seconds: float, delta_v: float) -> tuple[str | None, str | None]:
    """The medals for a time, as the timer shows it, and for a delta-v."""
    medals = medals_of(level)
    return _best(medals.time, round(seconds, 2)), _best(medals.delta_v, delta_v)


def _best(limits: Mapping[str, float], figure: float) -> str | None:
    return next((medal for medal, limit in limits.items() if figure <= limit), None)


def replay_path(level: Level, flight: AuthorFlight = "proof") -> Path | None:
    return level.path.with_suffix(_SUFFIXES[flight]) if level.path else None


def proof_path(level: Level) -> Path | None:
    return replay_path(level)


def proof_of(level: Level) -> Replay | None:
    return replay_of(level, "proof")


def replay_of(level: Level, flight: AuthorFlight) -> Replay | None:
    """A winning replay beside the level's file, unless the level has changed since."""
    path = replay_path(level, flight)
    try:
        return _win(level, path, path.stat().st_mtime_ns) if path else None
    except OSError:
        return None


def author_runs(level: Level) -> dict[str, Replay]:
    """The flights that set the Author medals, by the names that their ghosts carry."""
    return {f"Author, {aim}": run for aim in ("fast", "cheap") if (run := replay_of(level, aim))}


def proof_files(level: Level) -> list[Path]:
    """The replays beside a level that still fit it."""
    fitting = (replay_path(level, flight) for flight in _SUFFIXES if replay_of(level, flight))
    return [path for path in fitting if path]


def copy_proof(original: Level, copy: Level) -> None:
    """Put a level's replays beside its copy, where no file is there. Raises UserError."""
    for flight in _SUFFIXES:
        replay, path = replay_of(original, flight), replay_path(copy, flight)
        if replay and path and not path.exists():
            write_replay(path, replay)


@functools.lru_cache(maxsize=512)
def _win(level: Level, path: Path, modified: int) -> Replay | None:
    try:
        replay = read_replay(path)
    except Refused:
        return None
    fits = replay.hash == level_hash(level.document) and replay.result.outcome == "won"
    return replay if fits else None
