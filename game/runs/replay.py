"""The replay file: a level, the commands flown in it, and what came of them."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import Field

from game.files import jsonc
from game.files.storage import write_output
from game.level import Level, LevelError, level_from_document
from game.runs.category import Aids, Category
from game.runs.identity import digest, level_hash
from game.runs.stored import Amount, Count, Flag, Real, Refused, Stored, Text, read_stored
from game.sim.command import Command, Held
from game.sim.components import TICKS_PER_SECOND
from game.sim.mission.state import Outcome

FORMAT: Final = 2
SUFFIX = ".replay"
KEY_LENGTH = 16  # of a level's hash, in the names of files and in a marathon's hash

MAX_TICKS = 24 * 3600 * TICKS_PER_SECOND
MAX_COMMANDS = 200_000
MAX_CHECKPOINTS = 1_000
LONGEST_NAME = 40  # characters of a runner's name that are kept and shown

Pilot = Literal["player", "machine"]

_Whole = Annotated[int, Field(strict=True, gt=-(1 << 63), lt=1 << 63)]
# Ticks held, warp, prograde, radial, normal, heading, and 1 for the surface's axes in place of a
# heading. Zeros at the end are left out.
_Row = Annotated[tuple[_Whole, ...], Field(min_length=2, max_length=7)]
_Coordinate = Annotated[Real, Field(ge=-1e100, le=1e100)]


class Checkpoint(NamedTuple):
    """The ship when the run timer stood at `tick`. Its state is relative to its primary."""

    tick: Count
    base_tick: Count
    met: Count
    primary: Text
    position: tuple[_Coordinate, _Coordinate, _Coordinate]
    velocity: tuple[_Coordinate, _Coordinate, _Coordinate]
    spent: Amount
    fuel: Amount


class Result(Stored):
    """`ticks` and `splits` are on the run timer; `time` is mission time.

    Only a score attack has a `score`.
    """

    outcome: Outcome
    ticks: Count
    time: Amount
    delta_v: Amount
    splits: tuple[Count, ...] = Field(fail_fast=True)
    score: Count | None = None

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND


class Digests(Stored):
    """They tell which part of a file was changed. They prove nothing: anyone can make them."""

    level: Text = ""
    commands: Text = ""
    rest: Text = ""


class MarathonLeg(Stored):
    """A run's place in a marathon, whose timer stood at `before` when the run began.

    `hash` is of the levels' hashes in order, and `splits` are the ends of the earlier levels.
    `category` is the loosest of the attempts before it, of which those given up leave no replay.
    """

    hash: Text
    before: Count
    splits: tuple[Count, ...] = Field(fail_fast=True)
    category: Category | None = None


class Summary(Stored):
    """What a list of runs needs of a replay. `date` is in UTC, and `wall_seconds` by the clock.

    There are no `aids` in format 1, nor in a flight that the game's cockpit did not fly.
    """

    pilot: Pilot
    practice: Flag
    runner: Text | None = None
    aids: Aids | None = None
    date: Text | None = None
    wall_seconds: Amount | None = None
    marathon: MarathonLeg | None = None
    result: Result

    @property
    def claimed_category(self) -> Category:
        """By its notes alone. Commands that no controls could give make any run `tool`."""
        if self.pilot == "machine" or self.practice:
            return "tool"
        return self.aids.category if self.aids else "open"

    @property
    def counts(self) -> bool:
        """Whether it may set a record."""
        return self.claimed_category != "tool"


class Replay(Summary):
    """All of it is a claim until `verify` has flown it."""

    kind: Literal["replay"] = "replay"
    format: Literal[1, 2]
    physics: Count
    name: Text
    hash: Text
    digests: Digests
    commands: tuple[_Row, ...] = Field(fail_fast=True)
    checkpoints: tuple[Checkpoint, ...] = Field(min_length=1, fail_fast=True)
    level: dict[str, Any]

    @cached_property
    def held(self) -> list[Held]:
        return [_held(row) for row in self.commands]

    @property
    def longest_coast(self) -> int:
        """The most ticks on end with the engine off."""
        longest = coast = tick = 0
        for command, ticks in self.held:
            counted = min(ticks, max(self.result.ticks - tick, 0))
            coast, tick = 0 if command.throttled else coast + counted, tick + ticks
            longest = max(longest, coast)
        return longest

    @property
    def title(self) -> str:
        """The level's, without loading it."""
        return jsonc.plain(str(self.level.get("title") or self.level.get("name") or self.name))

    @property
    def si(self) -> bool:
        """Whether the level is in SI units, without loading it."""
        system = self.level.get("system", self.level)
        return not (isinstance(system, dict) and "G" in system)

    def load_level(self) -> Level:
        """The level that it holds. Raises Refused."""
        try:
            return _loaded(json.dumps(self.level), jsonc.plain(self.name))
        except LevelError as error:
            first = next(problem for problem in error.problems if problem.severity == "error")
            reason = f"The level in the replay does not load. {first.path}: {first.message}"
            raise Refused("level", reason) from None

    def true_digests(self) -> Digests:
        rest = self.model_dump(exclude={"digests", "commands", "level"}, exclude_none=True)
        return Digests(
            level=_level_digests(json.dumps(self.level))[0],
            commands=digest(self.commands),
            rest=digest(rest),
        )

    def true_hash(self) -> str:
        return _level_digests(json.dumps(self.level))[1]

    def sealed(self) -> "Replay":
        """With digests that fit it."""
        return self.model_copy(update={"digests": self.true_digests()})

    def check_limits(self) -> None:
        """Raises Refused for a replay that is too long to fly."""
        if any(row[0] < 1 for row in self.commands):
            raise Refused("inputs", "The inputs were edited: a command is held for no ticks.")
        longest = max(sum(row[0] for row in self.commands), self.result.ticks)
        for what, count, limit in (
            ("ticks", max(longest, *(point.tick for point in self.checkpoints)), MAX_TICKS),
            ("commands", len(self.commands), MAX_COMMANDS),
            ("checkpoints", len(self.checkpoints), MAX_CHECKPOINTS),
        ):
            if count > limit:
                raise Refused("limit", f"The replay has {count:,} {what}; the limit is {limit:,}.")


@lru_cache(maxsize=64)
def _loaded(document: str, name: str) -> Level:
    """Many replays hold one level, which takes longer to load than to fly."""
    return level_from_document(json.loads(document), name)


@lru_cache(maxsize=64)
def _level_digests(document: str) -> tuple[str, str]:
    """Of all of it, and of what is flown."""
    level = json.loads(document)
    return digest(level), level_hash(level)


def row_of(command: Command, ticks: int) -> tuple[int, ...]:
    row = [ticks, command.warp, command.prograde, command.radial, command.normal]
    if command.heading is not None:
        return (*row, command.heading)
    if command.surface:
        return (*row, 0, 1)
    while len(row) > 2 and row[-1] == 0:
        row.pop()
    return tuple(row)


def _held(row: tuple[int, ...]) -> Held:
    ticks, warp, prograde, radial, normal = (*row, 0, 0, 0)[:5]
    surface = any(row[6:])
    heading = row[5] if len(row) > 5 and not surface else None
    return Command(prograde, radial, normal, heading, warp, surface), ticks


def read_replay(path: Path) -> Replay:
    """Raises Refused for a file that is no whole replay within the limits."""
    replay = read_stored(path, Replay, "replay", FORMAT)
    try:
        replay.check_limits()
    except Refused as refusal:
        raise Refused(refusal.fault, refusal.reason, path) from None
    return replay


def encode(replay: Replay) -> bytes:
    """ASCII JSON with a line for each key, each checkpoint and each eight commands."""
    data = replay.model_dump(exclude_none=True)
    head = {key: data[key] for key in ("kind", "format", "physics", "name", "hash")}
    lines = {key: _compact(value) for key, value in (head | data).items()}
    for key, step in (("commands", 8), ("checkpoints", 1)):
        rows = [_compact(row) for row in data[key]]
        groups = (",".join(rows[at : at + step]) for at in range(0, len(rows), step))
        lines[key] = "[\n" + ",\n".join(groups) + "\n]"
    return ("{\n" + ",\n".join(f'"{key}":{text}' for key, text in lines.items()) + "\n}\n").encode()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def write_replay(path: Path, replay: Replay) -> None:
    """Raises UserError, and leaves what was there, if the file cannot be written."""
    write_output(path, encode(replay))
