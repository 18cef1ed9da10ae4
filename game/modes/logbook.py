"""Free flight's logbook: the first flyby, orbit, landing and return, for each body."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, Literal

from game.files import paths, storage
from game.runs.stored import Amount, Refused, Stored, Text, read_stored, set_aside

FORMAT: Final = 1

First = Literal["flyby", "orbit", "landing", "return"]
FIRSTS: tuple[First, ...] = ("flyby", "orbit", "landing", "return")


class LogEntry(Stored):
    """`date` is by the clock, in UTC. `time` and `delta_v` are from the start of that flight."""

    system: Text
    body: Text
    first: First
    date: Text
    time: Amount
    delta_v: Amount


class LogbookFile(Stored):
    kind: Literal["logbook"] = "logbook"
    format: Literal[1] = FORMAT
    entries: tuple[LogEntry, ...] = ()


class Logbook:
    """Never raises for the disk: what goes wrong is told to `complain`, and nothing is lost."""

    def __init__(self, complain: Callable[[str], None], folder: Path | None = None) -> None:
        self._path = (folder or paths.saves()) / "logbook.json"
        self._complain = complain
        self._entries: dict[tuple[str, str, First], LogEntry] = {}
        self._merge(may_set_aside=False)

    def entry(self, system: str, body: str, first: First) -> LogEntry | None:
        return self._entries.get((system, body, first))

    def note(self, system: str, body: str, first: First, time: float, delta_v: float) -> bool:
        """Write it in, unless it has been done before. Returns whether it is a first."""
        if self.entry(system, body, first):
            return False
        today = str(datetime.now(UTC).date())
        self._entries[system, body, first] = LogEntry(
            system=system, body=body, first=first, date=today, time=time, delta_v=delta_v
        )
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with storage.locked(self._path.with_name(".logbook.lock")):
                if self._merge(may_set_aside=True):
                    text = LogbookFile(entries=(*self._entries.values(),)).model_dump_json(indent=1)
                    storage.write_whole(self._path, f"{text}\n".encode())
        except OSError as error:
            self._complain(f"The logbook could not be saved in {self._path}: {error.strerror}.")
        return True

    def _merge(self, may_set_aside: bool) -> bool:
        """Take in the file, which another copy may have written. False if it must be left alone."""
        try:
            if storage.stamp(self._path):
                stored = read_stored(self._path, LogbookFile, "logbook", FORMAT).entries
                self._entries |= {(one.system, one.body, one.first): one for one in stored}
        except Refused as refusal:
            movable = refusal.damaged and may_set_aside
            self._complain(set_aside(self._path, refusal) if movable else str(refusal))
            return not storage.stamp(self._path)
        return True
