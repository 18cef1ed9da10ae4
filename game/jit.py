"""Compiles the hot loops with numba, on first use, into a cache that cannot go stale.

A `@portable` function is plain Python that kernels may call too. A `@kernel` is an entry
point from Python into compiled code. Neither imports numba until a kernel is called.
"""

import functools
import hashlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from game.files import paths

P = ParamSpec("P")
R = TypeVar("R")

# Division by zero gives inf or NaN, which lets loops vectorise. No fastmath: it changes bits.
_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_IMPORT = re.compile(r"^from game\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)
_unregistered: list[Callable[..., Any]] = []
_lock = threading.Lock()


def portable(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call `function`, which Python still runs uncompiled, to the same bits."""
    _unregistered.append(function)
    return function


class Kernel(Generic[P, R]):
    """A function that is compiled, or loaded from the cache, when it is first called."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.python = function
        self._compiled: Callable[P, R] | None = None
        self.__doc__ = function.__doc__

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            self._compiled = _compile(self.python)
        return self._compiled(*args, **kwargs)


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark an entry point into compiled code. It releases the GIL while it runs."""
    return Kernel(function)


def _compile(function: Callable[P, R]) -> Callable[P, R]:
    with _lock:
        import numba
        from numba.extending import register_jitable

        while _unregistered:
            # Helpers never allocate, so they can skip reference counting on every array.
            register_jitable(_nrt=False, **_OPTIONS)(_unregistered.pop())
        folder = cache_folder()
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder or "")
        try:
            compiled: Callable[P, R] = numba.njit(
                function, cache=folder is not None, nogil=True, **_OPTIONS
            )
        finally:
            numba.config.CACHE_DIR = theirs
        return compiled


@functools.cache
def cache_folder() -> Path | None:
    """A writable folder named for the kernels' sources, or None where there is none.

    numba alone would miss an edit to a function that a kernel calls from another file.
    """
    digest = hashlib.sha256(f"{sys.version}{paths.PACKAGE}".encode())
    for text in _kernel_sources().values():
        digest.update(text)
    for root in (paths.cache, paths.saves, _private_temporary_folder):
        try:
            folder = root() / "kernels" / digest.hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _kernel_sources() -> dict[Path, bytes]:
    """The modules that hold kernels, and those that they import: constants are compiled in too."""
    texts = {source: source.read_bytes() for source in sorted(paths.PACKAGE.rglob("*.py"))}
    holders = {source for source, text in texts.items() if b"game.jit" in text}
    wanted = set(holders)
    for source in holders:
        for module, names in _IMPORT.findall(texts[source].decode()):
            folder = paths.PACKAGE.joinpath(*module.split("."))
            wanted.add(folder.with_suffix(".py"))
            wanted.update(folder / f"{name}.py" for name in re.findall(r"\w+", names))
    return {source: text for source, text in texts.items() if source in wanted}


def _private_temporary_folder() -> Path:
    """The cache holds code, so a folder that another user could have made is refused."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"twoburn-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != user:
        raise PermissionError(folder)
    return folder
