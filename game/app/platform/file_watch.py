"""Notices that files have changed, by looking at them a few times a second."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.files.storage import Stamp, stamp

_INTERVAL = 0.15  # s


class FileWatch:
    def __init__(self, files: Callable[[], Iterable[Path]]) -> None:
        self._files = files
        self._reported = self._last_seen = self._stamps()
        self._until_look = _INTERVAL

    def changed(self, dt: float) -> bool:
        """True once for each change, when it has settled: editors save in several steps."""
        self._until_look -= dt
        if self._until_look > 0:
            return False
        self._until_look = _INTERVAL
        before, self._last_seen = self._last_seen, self._stamps()
        if self._last_seen != before or self._last_seen == self._reported:
            return False
        self._reported = self._last_seen
        return True

    def _stamps(self) -> dict[Path, Stamp]:
        return {file: _stamp(file) for file in self._files()}


def _stamp(file: Path) -> Stamp:
    try:
        return stamp(file)
    except OSError:
        return None
