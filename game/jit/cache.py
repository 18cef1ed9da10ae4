"""Compiled kernels on disk: a file for each, named for all that was compiled into it.

numba's own cache would miss an edit to a function in another file, ties a kernel to the path it
was compiled at, and crashes on a damaged file.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import platform
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from game.files import paths, storage

BUNDLED = paths.PACKAGE / "_kernels"  # Only a download has them: see scripts/bundle.py.

_CHECKSUM_BYTES = 32
_X86_64_V3 = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe")
_thread = threading.local()


class NotCached(Exception):
    """A kernel would have to be compiled, within `loading_only`."""


@contextlib.contextmanager
def loading_only() -> Iterator[None]:
    """In this thread, a kernel that is not in the cache raises NotCached and is not compiled."""
    _thread.loading_only = True
    try:
        yield
    finally:
        _thread.loading_only = False


@functools.cache
def cache_folder() -> Path | None:
    """A writable folder for kernels, or None where there is none."""
    for root in (paths.cache, paths.saves, _private_temporary_folder):
        try:
            folder = root() / "kernels"
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def is_empty() -> bool:
    """Whether no kernel has been stored yet, though one can be."""
    folder = cache_folder()
    return bool(folder and not BUNDLED.is_dir() and not any(folder.glob("*.kernel")))


@functools.cache
def target_bundled_cpu() -> None:
    """In a download, have numba compile for the CPU that its kernels are for, before it loads.

    That is x86-64-v3, as "generic" draws half as fast. An older x86 compiles its own.
    """
    if not BUNDLED.is_dir():
        return
    name = "generic"
    if platform.machine().lower() in ("x86_64", "amd64"):
        from llvmlite.binding import get_host_cpu_features

        if not all(map(get_host_cpu_features().get, _X86_64_V3)):
            return
        name = "x86-64-v3"
    os.environ.update(NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES="")


class KernelCache:
    """What a numba dispatcher asks of its cache. A file is a checksum, then a pickled kernel."""

    def __init__(self, function: Callable[..., Any], folder: Path | None, options: object) -> None:
        self.cache_path = folder
        self._function, self._options = function, options

    def load_overload(self, signature: object, context: Any) -> Any:
        from numba.core.compiler import CompileResult
        from numba.core.runtime import rtsys

        rtsys.initialize(context)  # numba's own cache also imports all that compiling needs.
        name = self._file_name(signature, context.codegen())
        for folder in filter(None, (BUNDLED, self.cache_path)):
            with contextlib.suppress(OSError):
                data = (folder / name).read_bytes()
                checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
                if hashlib.sha256(payload).digest() == checksum:
                    return CompileResult._rebuild(context, *pickle.loads(payload))
        if self.cache_path and getattr(_thread, "loading_only", False):
            raise NotCached
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        from numba.core.serialize import dumps

        if self.cache_path is None or compiled.library.has_dynamic_globals:
            return  # Such globals are addresses in this process.
        payload = dumps(compiled._reduce())
        with contextlib.suppress(OSError):  # A full disk costs only the next launch's time.
            path = self.cache_path / self._file_name(signature, compiled.codegen)
            storage.write_whole(path, hashlib.sha256(payload).digest() + payload)

    def _file_name(self, signature: object, codegen: Any) -> str:
        import numba

        machine = sys.version, numba.__version__, np.__version__, codegen.magic_tuple()
        key = repr((machine, self._options, signature, fingerprint(self._function)))
        return f"{self._function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of a function's code, and of every function and constant that it can reach."""
    digest, seen = hashlib.sha256(), set[object]()

    def visit(thing: Any, names: tuple[str, ...]) -> None:
        if isinstance(thing, ModuleType):
            if thing.__name__.startswith("game.") and (thing, names) not in seen:
                seen.add((thing, names))
                visit_named(vars(thing), names)
        elif isinstance(thing, FunctionType):
            digest.update(f"{thing.__module__}.{thing.__qualname__}".encode())
            if thing not in seen:
                seen.add(thing)
                visit_code(thing.__code__, thing.__globals__)
                visit(thing.__defaults__, ())
        elif isinstance(thing, np.ndarray):
            digest.update(thing.tobytes())
        elif isinstance(thing, tuple):
            for item in thing:
                visit(item, ())
            digest.update(b")")
        else:
            digest.update(f"{getattr(thing, '_fields', thing)!r},".encode())

    def visit_named(scope: dict[str, Any], names: tuple[str, ...]) -> None:
        for name in names:
            if name in scope:
                visit(scope[name], names)

    def visit_code(code: Any, scope: dict[str, Any]) -> None:
        digest.update(code.co_code + repr(code.co_names).encode())
        for constant in code.co_consts:
            visit_code(constant, scope) if hasattr(constant, "co_code") else visit(constant, ())
        visit_named(scope, code.co_names)

    visit(function, ())
    return digest.hexdigest()


def _private_temporary_folder() -> Path:
    """The cache holds code, so a folder that another user could have made is refused."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"twoburn-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != user:
        raise PermissionError(folder)
    return folder
