"""What earns a medal: the level's own limits, or else limits made from the replays beside it."""

import functools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from game.level import Level, Medals
from game.level.files import REPLAY_SUFFIXES
from game.runs.category import Category
from game.runs.history import History
from game.runs.identity import level_hash
from game.runs.replay import MAX_TICKS, Replay, Result, read_replay, write_replay
from game.runs.stored import Refused
from game.sim.components import TICKS_PER_SECOND, Fuel, Ship

AuthorFlight = Literal["proof", "fast", "cheap"]

# Over the Author's: a factor and seconds on the time, and a factor on the delta-v.
_ROOM = {"gold": (1.12, 1.0, 1.05), "silver": (1.6, 4.0, 1.25)}
MEDALS = ("author", "gold", "silver", "bronze")  # best first
_BEST_GUIDED = "silver"

MedalPair = tuple[str | None, str | None]  # for time, and for delta-v


def medals_from(fast: Result, cheap: Result) -> Medals:
    """The Author medals are these flights. Bronze has no limit: it is any win."""
    seconds, spent = fast.seconds, cheap.delta_v
    time = {name: math.ceil(10 * (seconds * by + on)) / 10 for name, (by, on, _) in _ROOM.items()}
    delta_v = {name: spent * by for name, (_, _, by) in _ROOM.items()}
    return Medals({"author": round(seconds, 2), **time}, {"author": spent, **delta_v})


def medals_of(level: Level) -> Medals:
    """The level's own limits, or else those that the replays beside it set."""
    own = level.medals
    if own.time and own.delta_v:
        return own
    fast, cheap = _setters(level, "fast"), _setters(level, "cheap")
    if not (fast and cheap):
        return own
    made = medals_from(min(fast, key=lambda r: r.ticks), min(cheap, key=lambda r: r.delta_v))
    return Medals(own.time or made.time, own.delta_v or made.delta_v)


def _setters(level: Level, flight: AuthorFlight) -> list[Result]:
    """A machine's proof may use more than keys, so it counts only where there is nothing else."""
    searched, proof = replay_of(level, flight), proof_of(level)
    proof = proof if proof and (proof.pilot == "player" or not searched) else None
    return [replay.result for replay in (searched, proof) if replay]


def author_delta_v(level: Level) -> float | None:
    """The delta-v of the cheapest flight known, which is the Author medal's."""
    return medals_of(level).delta_v.get("author")


def limits_in_force(level: Level) -> dict[str, dict[str, float | None]]:
    """Every medal's limit, or None. An unlimited bronze is the longest run, and all the fuel."""
    medals, world = medals_of(level), level.world()
    fuel = sum(ship.delta_v for _, ship in world.each(Ship))
    fuel += sum(pickup.delta_v for _, pickup in world.each(Fuel))
    time = {"bronze": MAX_TICKS / TICKS_PER_SECOND} | medals.time
    delta_v = ({"bronze": fuel} if fuel < math.inf else {}) | medals.delta_v
    if "bronze" in delta_v and "bronze" not in medals.delta_v:
        delta_v["bronze"] = max(delta_v.values())
    return {
        "time": {medal: time.get(medal) for medal in MEDALS},
        "delta_v": {medal: delta_v.get(medal) for medal in MEDALS},
    }


def earned(level: Level, seconds: float, delta_v: float, category: Category = "open") -> MedalPair:
    """The medals of a win: for its time as the timer shows it, and for its delta-v."""
    return earned_under(medals_of(level), is_capped(level, category), seconds, delta_v)


def earned_under(medals: Medals, capped: bool, seconds: float, delta_v: float) -> MedalPair:
    """As `earned`, with limits that are known already: finding them looks at files."""
    allowed = MEDALS[MEDALS.index(_BEST_GUIDED) :] if capped else MEDALS
    return _best(medals.time, round(seconds, 2), allowed), _best(medals.delta_v, delta_v, allowed)


def is_capped(level: Level, category: Category) -> bool:
    """Whether a run can earn no more than silver: it was guided, and this is no lesson."""
    return category == "guided" and not level.guided


def best_medals(level: Level, history: History) -> MedalPair:
    """The best of each kind that any run which counts has earned."""
    pairs = [
        earned(level, own.fastest.result.seconds, own.cheapest.result.delta_v, category)
        for category, own in history.by_category.items()
        if own.fastest and own.cheapest
    ]
    time, delta_v = (
        next((medal for medal in MEDALS if any(pair[kind] == medal for pair in pairs)), None)
        for kind in (0, 1)
    )
    return time, delta_v


def _best(limits: Mapping[str, float], figure: float, allowed: tuple[str, ...]) -> str | None:
    limits = {"bronze": math.inf, **limits}
    best = next((medal for medal in MEDALS if figure <= limits.get(medal, -1.0)), None)
    return best if best is None or best in allowed else allowed[0]


def replay_path(level: Level, flight: AuthorFlight = "proof") -> Path | None:
    return level.path.with_suffix(REPLAY_SUFFIXES[flight]) if level.path else None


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


def copy_proof(original: Level, copy: Level) -> None:
    """Put a level's replays beside its copy, where no file is there. Raises UserError."""
    for flight in get_args(AuthorFlight):
        replay, path = replay_of(original, flight), replay_path(copy, flight)
        if replay and path and not path.exists():
            write_replay(path, replay)


@functools.lru_cache(maxsize=512)
def _win(level: Level, path: Path, modified: int) -> Replay | None:
    """`modified` is only for the cache, which it makes miss when the file has changed."""
    try:
        replay = read_replay(path)
    except Refused:
        return None
    fits = replay.hash == level_hash(level.document) and replay.result.outcome == "won"
    return replay if fits else None
