"""Gets compiled kernels ready in the background, so that the window never waits for numba.

Compiling holds the interpreter for seconds, so on a cold cache child processes do it. A thread
then loads what they left in the cache.
"""

import contextlib
import functools
import gc
import importlib
import math
import subprocess
import threading
import time

from game.app.platform import child
from game.jit import cache

FLIGHT = ("game.render.warmup", "game.sim.warmup")

_TYPICAL_COMPILE = 12.0  # s; it only shapes the progress bar.
_PATIENCE_AT_EXIT = 3.0  # s


@functools.cache
def _spare_the_collector(modules: tuple[str, ...]) -> None:
    """numba's objects live for good, and looking through them would drop several frames."""
    gc.freeze()


def fill_cache(module: str) -> None:
    """In a child, which ends soon: collecting its garbage would take a tenth of its time."""
    gc.disable()
    importlib.import_module(module).warm_up()


class Kernels:
    """Calls `warm_up()` of each named module, starting at once."""

    def __init__(self, modules: tuple[str, ...]) -> None:
        self._modules = modules
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._began = time.monotonic()
        self._cancelled = False
        self._lock = threading.Lock()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._prepare, daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        if self._failure:
            raise self._failure
        return not self._thread.is_alive()

    @property
    def compiling(self) -> bool:
        """Whether the cache was cold, which makes the wait a long one."""
        return bool(self._children)

    @property
    def progress(self) -> float:
        """From 0 to 1. numba reports none, so a compile under way is estimated from its age."""
        estimate = 1 - math.exp((self._began - time.monotonic()) / _TYPICAL_COMPILE)
        shares = [estimate if c.returncode is None else 1.0 for c in [*self._children.values()]]
        return sum(shares) / len(shares) if shares else estimate

    def wait(self) -> None:
        self._thread.join()

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            for process in self._children.values():
                process.terminate()
        self._thread.join(_PATIENCE_AT_EXIT)

    def _prepare(self) -> None:
        try:
            missing = [module for module in self._modules if not self._load(module)]
            self._compile(missing)
            for module in missing:
                if not self._cancelled:
                    importlib.import_module(module).warm_up()
            _spare_the_collector(self._modules)
        except Exception as failure:
            self._failure = failure

    def _load(self, module: str) -> bool:
        """Whether the cache held all of a module's kernels, whole."""
        try:
            with cache.loading_only():
                if not self._cancelled:
                    importlib.import_module(module).warm_up()
        except cache.NotCached:
            return False
        return True

    def _compile(self, modules: list[str]) -> None:
        """A child that fails costs only time: the thread then compiles, and meets its error."""
        with self._lock, contextlib.suppress(OSError):
            for module in modules:
                if not self._cancelled:
                    self._children[module] = child.start(__name__, fill_cache.__name__, module)
        for process in self._children.values():
            process.wait()
