"""Long computing goes to a child process: in a thread it would hold up the window."""

import atexit
import importlib
import subprocess
import sys

from game.files import paths

FLAG = "--child-process"  # A download has no interpreter to run but itself.
_MAIN = (
    "import sys; sys.path.insert(0, sys.argv[1]);"
    f"from {__name__} import serve; serve(*sys.argv[2:])"
)


def serve(module: str, function: str, *arguments: str) -> None:
    """What the child does."""
    getattr(importlib.import_module(module), function)(*arguments)


def start(
    module: str, function: str, *arguments: str, heard: bool = False
) -> subprocess.Popen[bytes]:
    """Call a function of the game in a process that ends with this one. Raises OSError.

    If it is `heard`, its output is piped.
    """
    runner = [FLAG] if hasattr(sys, "frozen") else ["-P", "-c", _MAIN, str(paths.PACKAGE.parent)]
    command = [sys.executable, *runner, module, function]
    sink = subprocess.PIPE if heard else subprocess.DEVNULL
    child = subprocess.Popen(
        [*command, *arguments], stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
    )
    atexit.register(child.terminate)
    return child
