"""Gets compiled kernels ready in the background, so that the window never waits for numba.

Compiling holds the interpreter for seconds, so on a cold cache child processes do it. A thread
then loads what they left in the cache. The first lesson's kernels come first, on two cores, and
the rest follow behind it.
"""

import contextlib
import functools
import gc
import importlib
import math
import os
import subprocess
import sys
import threading
import time

from game.app.platform import child
from game.jit import cache

# Modules with a `warm_up`. Any set but LESSON is prepared after it, and so includes it.
LESSON = ("game.sim.warmup", "game.render.warmup")
FLIGHT = ("game.render.bodies.warmup", "game.render.ground.warmup")

_TYPICAL_COMPILE = 8.0  # s; it only shapes the progress bar.
_PATIENCE_AT_EXIT = 3.0  # s


def start_early() -> None:
    """On a first launch, start on the lesson's kernels while the game is still being imported."""
    if cache.is_empty():
        for module in LESSON:
            _compiler(module).start(idle=False)


def skip_blas() -> None:
    """Where scipy is installed, numba spends 0.3 s importing it for a BLAS that no kernel uses."""
    sys.modules.setdefault("scipy.linalg.cython_blas", None)  # type: ignore[arg-type]


def fill_cache(module: str) -> None:
    """In a child, which ends soon: collecting its garbage would take a tenth of its time."""
    gc.disable()
    skip_blas()
    importlib.import_module(module).warm_up()
    os._exit(0)  # Nor is it worth freeing.


class _Compiler:
    """The child that compiles one module. If it fails, the thread compiles, and meets its error."""

    def __init__(self, module: str) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._module, self._idle, self._lock = module, False, threading.Lock()

    @property
    def running(self) -> subprocess.Popen[bytes] | None:
        with self._lock:
            return self.process if self.process and self.process.poll() is None else None

    def start(self, idle: bool) -> None:
        """A process cannot be given back its priority, so an `idle` one may be replaced."""
        with self._lock, contextlib.suppress(OSError):
            if self.process and self.process.poll() is None:
                if idle or not self._idle:
                    return
                self.process.terminate()
            self.process = child.start(__name__, fill_cache.__name__, self._module, idle=idle)
            self._idle = idle

    def wait(self) -> None:
        while process := self.running:
            process.wait()

    def stop(self) -> None:
        with self._lock:
            if self.process:
                self.process.terminate()
            self.process = None


_compiler = functools.cache(_Compiler)  # One for each module, whoever waits for it.


@functools.cache
def _spare_the_collector(modules: tuple[str, ...]) -> None:
    """numba's objects live for good, and looking through them would drop several frames."""
    gc.freeze()


class Kernels:
    """Calls `warm_up()` of each named module: at once, or at a low priority `after` others."""

    def __init__(self, modules: tuple[str, ...], after: "Kernels | None" = None) -> None:
        self._modules, self._after = modules, after
        self._missing: list[str] = []
        self._idle = after is not None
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
        return bool(self._missing or (self._after and self._after.compiling))

    @property
    def progress(self) -> float:
        """From 0, and 1 only when ready. numba reports none, so it is estimated from the wait."""
        waited = (time.monotonic() - self._began) / _TYPICAL_COMPILE
        return 1.0 if self.ready else 0.95 * waited / math.hypot(waited, 1)

    def hurry(self) -> None:
        """Someone is waiting for them now, so they no longer give way to other processes."""
        with self._lock:
            self._idle = False
            for module in self._missing:
                if _compiler(module).running:
                    _compiler(module).start(idle=False)

    def wait(self) -> None:
        self.hurry()
        self._thread.join()

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            for module in self._modules:
                _compiler(module).stop()
        if self._after:
            self._after.cancel()
        self._thread.join(_PATIENCE_AT_EXIT)

    def _prepare(self) -> None:
        try:
            if self._after:
                self._after.wait()
                if self._after._failure:
                    raise self._after._failure
            cold = cache.is_empty()  # Trying to load would first import numba.
            missing = [module for module in self._modules if cold or not self._load(module)]
            self._start_compilers(missing)
            for module in missing:  # The first has a head start, and is loaded while others end.
                _compiler(module).wait()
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

    def _start_compilers(self, modules: list[str]) -> None:
        with self._lock:
            if not self._cancelled:
                for module in modules:
                    _compiler(module).start(self._idle)
                self._missing = modules
