"""Long computing goes to a child process: in a thread it would hold up the window."""

import atexit
import contextlib
import importlib
import os
import subprocess
import sys

from game.files import paths

FLAG = "--child-process"  # A download has no interpreter to run but itself.
_NICEST = 19
_MAIN = (
    "import sys; sys.path.insert(0, sys.argv[1]);"
    f"from {__name__} import serve; serve(*sys.argv[2:])"
)


def serve(module: str, function: str, *arguments: str) -> None:
    """What the child does."""
    getattr(importlib.import_module(module), function)(*arguments)


def start(
    module: str, function: str, *arguments: str, heard: bool = False, idle: bool = False
) -> subprocess.Popen[bytes]:
    """Call a function of the game in a process that ends with this one. Raises OSError.

    If it is `heard`, its output is piped. If it is `idle`, it gives way to every other process.
    """
    runner = [FLAG] if hasattr(sys, "frozen") else ["-P", "-c", _MAIN, str(paths.PACKAGE.parent)]
    command = [sys.executable, *runner, module, function]
    sink = subprocess.PIPE if heard else subprocess.DEVNULL
    child = subprocess.Popen(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=sink,
        stderr=sink,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if idle else 0,  # Windows
    )
    if idle and sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICEST)
    atexit.register(child.terminate)
    return child
