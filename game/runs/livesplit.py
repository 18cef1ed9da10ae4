"""Drives the timer of a LiveSplit Server with game time, from a thread of its own."""

import atexit
import contextlib
import os
import queue
import select
import socket
import threading
from pathlib import Path
from typing import Literal

from game.errors import UserError
from game.files.jsonc import quoted
from game.files.storage import stamp, write_output
from game.runs.stored import Stored, Text, read_stored
from game.sim.components import TICKS_PER_SECOND

PORT = 16834

_CHOICE_FILE = "livesplit.json"
_TIMEOUT = 1.0  # s
_BACKLOG = 64  # messages; beyond it the server is not listening, and they are dropped


def server_address() -> tuple[str, int]:
    """This machine, unless `TWOBURN_LIVESPLIT` gives `host` or `host:port`."""
    chosen = os.environ.get("TWOBURN_LIVESPLIT", "")
    host, _, port = chosen.partition(":")
    if port and not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise UserError(f"TWOBURN_LIVESPLIT should be host or host:port, not {quoted(chosen)}.")
    return host or "127.0.0.1", int(port or PORT)


class Splits(Stored):
    """The level or marathon whose splits are open in LiveSplit. Nothing else drives its timer."""

    kind: Literal["splits"] = "splits"
    format: Literal[1] = 1
    hash: Text
    title: Text


def chosen_splits(saves: Path) -> Splits | None:
    """None until some have been chosen. Raises Refused."""
    path = saves / _CHOICE_FILE
    return read_stored(path, Splits, "splits", 1) if stamp(path) else None


def choose_splits(saves: Path, splits: Splits) -> None:
    """Raises UserError."""
    write_output(saves / _CHOICE_FILE, splits.model_dump_json().encode() + b"\n")


class LiveSplit:
    """No method waits for the network. Only fixed words and numbers are ever sent."""

    def __init__(self, address: tuple[str, int]) -> None:
        self.address = address
        self.connected: bool | None = None  # None until it has been tried
        self._messages: queue.Queue[tuple[str, ...]] = queue.Queue(_BACKLOG)
        self._socket: socket.socket | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="LiveSplit", daemon=True)
        self._thread.start()

    def start(self) -> None:
        self._post("reset", "starttimer", "pausegametime", "setgametime 0")

    def reset(self) -> None:
        self._post("reset")

    def show(self, ticks: int) -> None:
        """Keep the server's clock running. This gives way to anything else."""
        if self.connected and self._messages.empty():
            self._post(_game_time(ticks))

    def split(self, ticks: int) -> None:
        self._post(_game_time(ticks), "split")

    def close(self) -> None:
        """What is waiting is still sent: at exit, for as long as one timeout."""
        self._closing = True
        self._post()
        atexit.register(self._thread.join, _TIMEOUT)

    def _post(self, *lines: str) -> None:
        with contextlib.suppress(queue.Full):
            self._messages.put_nowait(lines)

    def _serve(self) -> None:
        while not (self._closing and self._messages.empty()):
            if lines := self._messages.get():
                self._send("".join(f"{line}\r\n" for line in lines).encode())
        self._hang_up()

    def _send(self, data: bytes) -> None:
        try:
            if self._socket and _is_closed(self._socket):
                self._hang_up()
            if self._socket is None:
                self._socket = socket.create_connection(self.address, _TIMEOUT)
                self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket.sendall(data)
        except (OSError, UnicodeError):  # The second is a host's name that cannot be one.
            self._hang_up()
        self.connected = self._socket is not None

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


def _is_closed(link: socket.socket) -> bool:
    """Whether the server has gone, which a send would show only after losing its message."""
    try:
        return bool(select.select([link], [], [], 0)[0]) and not link.recv(4096)
    except OSError:
        return True


def _game_time(ticks: int) -> str:
    return f"setgametime {ticks / TICKS_PER_SECOND:.3f}"
