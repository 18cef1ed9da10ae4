"""Proves a Daily in a child process."""

import functools
import sys
import threading
from concurrent.futures import Future
from datetime import date

from game.app.platform import child
from game.errors import UserError
from game.files import jsonc
from game.modes.daily import prove, with_medals
from game.runs.replay import Replay, encode


@functools.lru_cache(maxsize=64)
def proving(day: date) -> Future[Replay]:
    """The day's proof, or a UserError. The first call starts on it."""
    future: Future[Replay] = Future()

    def work() -> None:
        try:
            future.set_result(_from_child(day))
        except (OSError, ValueError) as error:
            why = jsonc.printable(str(error))[:300]
            future.set_exception(UserError(f"The mission could not be prepared. {why}"))

    threading.Thread(target=work, daemon=True).start()
    return future


def print_proof(day: str) -> None:
    sys.stdout.buffer.write(encode(with_medals(prove(date.fromisoformat(day)))))


def _from_child(day: date) -> Replay:
    process = child.start(__name__, print_proof.__name__, str(day), heard=True)
    proof, errors = process.communicate()
    if process.returncode:
        raise ChildProcessError(errors.decode(errors="replace").strip().rpartition("\n")[2])
    return Replay.model_validate_json(proof)
