"""One level's records on disk.

The replays are the truth: each is written once, under a name of its own. The record file lists
them, so that they need not be read again. Whatever it lacks is taken from them, if they verify.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import Field, model_validator

from game.files import storage
from game.files.storage import locked
from game.runs.category import Category
from game.runs.history import GUEST, History, Resets, Run, Segments, segments_of
from game.runs.identity import digest
from game.runs.replay import SUFFIX, Replay, Summary, encode, read_replay
from game.runs.stored import Flag, Refused, Stored, Text, read_stored, set_aside
from game.runs.verify import verified

FORMAT: Final = 2


class RecordFile(Stored):
    """`title` and `si` are the level's as it was last flown."""

    kind: Literal["record"] = "record"
    format: Literal[1, 2] = FORMAT
    title: Text = ""
    si: Flag = True
    given_up: dict[Category, Resets] = Field(default_factory=dict)
    runs: tuple[Run, ...] = Field(default=(), fail_fast=True)

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, data: Any) -> Any:
        """It had no categories, and its attempts count as open."""
        if not (isinstance(data, dict) and data.get("format") == 1):
            return data
        data = dict(data)
        resets = {"count": data.pop("resets", 0), "segments": data.pop("reset_segments", ())}
        return data | {"given_up": {"open": resets}} if resets["count"] else data


class Book:
    """Never raises for the disk. What goes wrong is told to `complain`, and tried again later."""

    def __init__(self, saves: Path, key: str, complain: Callable[[str], None]) -> None:
        self.key = key
        self._replays = saves / "replays"
        self._path = saves / "records" / f"{key}.json"
        self._complain = complain
        self._stored = RecordFile()
        self._stamp: object = None  # of the record file, as it was last read or written
        self._foreign = False  # whether that file must be left as it is
        self._unlisted: dict[str, Run] = {}
        self._unwritten: dict[str, Replay] = {}
        self._passed_over: set[str] = set()
        self._resets: list[tuple[Category, Segments]] = []
        self.title, self.si = "", True
        self.history = History()
        self.refresh()

    def path_of(self, run: Run) -> Path:
        return self._replays / run.file

    def replay_of(self, run: Run) -> Replay:
        """Raises Refused if its file is gone or damaged."""
        return self._unwritten.get(run.file) or read_replay(self.path_of(run))

    def add(self, replay: Replay, guest: bool = False) -> Run:
        """Keep a run that was just flown, or a `guest`. Raises Refused for an unsound guest."""
        playable = verified(replay).playable if guest else True
        name = f"{re.sub('[^0-9T]', '', replay.date or '')[:15]}-{secrets.token_hex(3)}".lstrip("-")
        if guest:
            name = GUEST + digest(replay.true_digests().model_dump())[:12]
        folder = next(iter(self._folders()), f"{storage.slug(replay.name)}-{self.key}")
        file = f"{folder}/{name}{SUFFIX}"
        self._unwritten[file] = replay
        run = self._list(file, replay, playable)
        self.refresh()
        return run

    def reset(self, splits: Sequence[int], category: Category = "open") -> None:
        """Count an attempt that was given up. It is written with the next `refresh`."""
        self._resets.append((category, segments_of(splits)))
        self._gather()

    def refresh(self) -> None:
        """Write what is waiting, and take in what another copy of the game has written."""
        try:
            self._read(may_set_aside=False)
            self._find_replays()
            for file, replay in list(self._unwritten.items()):
                storage.write_whole(self._replays / file, encode(replay))
                del self._unwritten[file]
            if self._unlisted or self._resets or self._stamp == "damaged":
                self._write()
        except OSError as error:
            if self._unwritten or self._resets:
                what = "The run" if self._unwritten else "The count of attempts"
                where = f"{self._replays.parent}: {error.strerror}"
                self._complain(f"{what} could not be saved in {where}. It is kept until you quit.")
        self._gather()

    def _write(self) -> None:
        with locked(self._path.with_name(".lock")):
            self._read(may_set_aside=True)
            if self._foreign:
                return
            history = self._gather()
            merged = RecordFile.model_construct(
                title=self.title,
                si=self.si,
                given_up=dict(history.given_up),
                runs=history.runs,
            )
            text = merged.model_dump_json(exclude_none=True).replace('{"pilot"', '\n{"pilot"')
            storage.write_whole(self._path, f"{text}\n".encode())
            self._stored, self._stamp = merged, storage.stamp(self._path)
            self._unlisted, self._resets = {}, []

    def _read(self, may_set_aside: bool) -> None:
        """Only the holder of the lock may set a file aside: another may just have mended it."""
        stamp: object = storage.stamp(self._path)
        if stamp == self._stamp:
            return
        known, stored, self._foreign = self._stored, RecordFile(), False
        try:
            stored = read_stored(self._path, RecordFile, "record", FORMAT) if stamp else stored
        except Refused as refusal:
            if not refusal.damaged:
                self._foreign = True
                self._complain(f"{refusal} It is left as it is, and the replays give the records.")
            elif may_set_aside:
                kept = set_aside(self._path, refusal)
                self._complain(f"{kept} The records are rebuilt from the replays.")
                stamp = storage.stamp(self._path)
                self._foreign = stamp is not None
            else:
                stamp = "damaged"
        self._stored, self._stamp = stored, stamp
        self.title, self.si = (self.title, self.si) if self.title else (stored.title, stored.si)
        self._unlisted.update((run.file, run) for run in known.runs)
        for run in stored.runs:
            self._unlisted.pop(run.file, None)

    def _folders(self) -> list[str]:
        return [name for name in storage.names_in(self._replays) if name.endswith(f"-{self.key}")]

    def _find_replays(self) -> None:
        known = {run.file for run in self._stored.runs} | self._unlisted.keys() | self._passed_over
        for folder in self._folders():
            for name in storage.names_in(self._replays / folder):
                if name.endswith(SUFFIX) and (file := f"{folder}/{name}") not in known:
                    self._take_in(file)

    def _take_in(self, file: str) -> None:
        path = self._replays / file
        self._passed_over.add(file)
        try:
            replay = read_replay(path)
            if replay.digests != replay.true_digests():
                raise Refused("damaged", "It does not fit its digests.", path)
            playable = verified(replay, path).playable
        except Refused as refusal:
            self._complain(set_aside(path, refusal) if refusal.damaged else str(refusal))
            return
        # A name that is not Unicode could not be written into the record file.
        if replay.hash.startswith(self.key) and file.isprintable():
            self._list(file, replay, playable)

    def _list(self, file: str, replay: Replay, playable: bool) -> Run:
        summary = {name: getattr(replay, name) for name in Summary.model_fields}
        run = Run(file=file, playable=playable, **summary)
        if not (run.guest and any(other.file == file for other in self._stored.runs)):
            self._unlisted[file] = run
        if not (self.title and run.guest):
            self.title, self.si = replay.title[:200], replay.si
        return run

    def _gather(self) -> History:
        runs = sorted((*self._stored.runs, *self._unlisted.values()), key=lambda r: r.date or "")
        given_up = dict(self._stored.given_up)
        for category, segments in self._resets:
            given_up[category] = given_up.get(category, Resets()).plus(segments)
        self.history = History(tuple(runs), given_up)
        return self.history
