"""Proves a Daily in a child process, and keeps the proof for the next launch."""

import contextlib
import functools
import sys
import threading
from concurrent.futures import Future
from datetime import date
from pathlib import Path

from game.app.platform import child
from game.errors import UserError
from game.files import jsonc, paths
from game.files.storage import write_whole
from game.modes.daily import prove, with_medals
from game.runs.replay import Replay, encode, read_replay
from game.sim.stepping import PHYSICS_VERSION


@functools.lru_cache(maxsize=64)
def proving(day: date) -> Future[Replay]:
    """The day's proof, or a UserError. The first call starts on it."""
    future: Future[Replay] = Future()

    def work() -> None:
        try:
            future.set_result(_kept(day) or _from_child(day))
        except (OSError, ValueError) as error:
            why = jsonc.printable(str(error))[:300]
            future.set_exception(UserError(f"The mission could not be prepared. {why}"))

    threading.Thread(target=work, daemon=True).start()
    return future


def print_proof(day: str) -> None:
    sys.stdout.buffer.write(encode(with_medals(prove(date.fromisoformat(day)))))


def _file_of(day: date) -> Path:
    return paths.cache() / "dailies" / f"{day}.replay"


def _kept(day: date) -> Replay | None:
    """None unless it is there, whole, and flown under these physics."""
    try:
        proof = read_replay(_file_of(day))
    except UserError:
        return None
    sound = proof.digests == proof.true_digests() and proof.physics == PHYSICS_VERSION
    return proof if sound and proof.name == f"daily-{day}" else None


def _from_child(day: date) -> Replay:
    process = child.start(__name__, print_proof.__name__, str(day), heard=True)
    proof, errors = process.communicate()
    if process.returncode:
        raise ChildProcessError(errors.decode(errors="replace").strip().rpartition("\n")[2])
    with contextlib.suppress(OSError):  # With no cache, it is proved again next time.
        write_whole(_file_of(day), proof)
    return Replay.model_validate_json(proof)
