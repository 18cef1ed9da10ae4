"""Verifies and ranks a folder of runs in a child process, while the game goes on."""

from __future__ import annotations

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.platform import child
from game.errors import UserError
from game.files import jsonc

if TYPE_CHECKING:
    from game.boards.ranking import Standings


class BoardReader:
    """`standings` are those of `folder`, once they are known. Until then `state` says why not."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.standings: Standings | None = None
        self.state = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None

    def read(self, folder: Path, again: bool = False) -> None:
        if folder == self.folder and (self.busy or not again):
            return
        self.close()
        self.standings = self.standings if folder == self.folder else None
        self.folder, self.state = folder, "Verifying the runs"
        try:
            self._process = child.start(__name__, print_standings.__name__, str(folder), heard=True)
        except (OSError, ValueError) as error:
            self.state = jsonc.printable(f"The folder could not be read: {error}")
            return
        self._thread = threading.Thread(target=self._listen, args=(self._process,), daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def close(self) -> None:
        if self._process:
            self._process.terminate()
        self.wait()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        from game.boards.ranking import Standings

        with process:
            for line in process.stdout or ():
                if line.startswith(b"{") and line.endswith(b"\n"):
                    self.standings, self.state = Standings.model_validate(json.loads(line)), ""
                else:
                    self.state = jsonc.plain(line.decode(errors="replace"))[:200]
        if process.returncode:
            self.state = "The folder could not be read. `twoburn board FOLDER` says why."


def print_standings(folder: str) -> None:
    """Lines of progress, and then one of JSON or an error. One core is left to the game."""
    from game.boards.ranking import rank
    from game.boards.scan import scan
    from game.boards.workers import Workers

    def say(line: str) -> None:
        sys.stdout.buffer.write(f"{line}\n".encode(errors="replace"))
        sys.stdout.flush()

    try:
        found = scan(Path(folder), lambda done, n: say(f"Verified {done:,} of {n:,}"), Workers(1))
        say(json.dumps(rank(found).model_dump()))  # pydantic's refuses a name that is not Unicode.
    except UserError as error:
        say(f" {error}")
