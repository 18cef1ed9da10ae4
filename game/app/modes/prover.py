"""Proves a Daily in a child process. In a thread it would hold the interpreter, and the window."""

import functools
import subprocess
import sys
import threading
from concurrent.futures import Future
from datetime import date

from game import jsonc, paths
from game.errors import UserError
from game.runs.replay import Replay

_CHILD = """
import datetime, sys
sys.path.insert(0, sys.argv[1])
from game.modes.daily import prove
from game.runs.replay import encode
sys.stdout.buffer.write(encode(prove(datetime.date.fromisoformat(sys.argv[2]))))
"""


@functools.lru_cache(maxsize=1)
def proving(day: date) -> Future[Replay]:
    """The day's proof, or a UserError. The first call starts on it."""
    future: Future[Replay] = Future()

    def work() -> None:
        try:
            future.set_result(_from_child(day))
        except (OSError, ValueError) as error:
            why = jsonc.printable(str(error))[:300]
            future.set_exception(UserError(f"Today's mission could not be prepared. {why}"))

    threading.Thread(target=work, daemon=True).start()
    return future


def _from_child(day: date) -> Replay:
    command = [sys.executable, "-P", "-c", _CHILD, str(paths.PACKAGE.parent), str(day)]
    child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if child.returncode:
        raise ChildProcessError(child.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return Replay.model_validate_json(child.stdout)
