"""Long computing goes to a child process: in a thread it would hold up the window."""

import atexit
import subprocess
import sys

from game.files import paths

_MAIN = (
    "import importlib, sys; _, root, module, function, *rest = sys.argv; sys.path.insert(0, root);"
    "getattr(importlib.import_module(module), function)(*rest)"
)


def start(
    module: str, function: str, *arguments: str, heard: bool = False
) -> subprocess.Popen[bytes]:
    """Call a function of the game in a process that ends with this one. Raises OSError.

    If it is `heard`, its output is piped.
    """
    command = [sys.executable, "-P", "-c", _MAIN, str(paths.PACKAGE.parent), module, function]
    sink = subprocess.PIPE if heard else subprocess.DEVNULL
    child = subprocess.Popen(
        [*command, *arguments], stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
    )
    atexit.register(child.terminate)
    return child
