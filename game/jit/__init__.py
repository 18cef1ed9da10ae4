"""Compiles the hot loops with numba, on first use, into a cache that cannot go stale.

A `@portable` function is plain Python that kernels may call too. A `@kernel` is an entry
point from Python into compiled code. Neither imports numba until a kernel is called.
"""

import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from game.jit import cache

P = ParamSpec("P")
R = TypeVar("R")

# Division by zero gives inf or NaN, which lets loops vectorise. No fastmath: it changes bits.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "no_rewrites": True,
    "nogil": True,
    "no_cfunc_wrapper": True,
}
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

    @property
    def ready(self) -> bool:
        """Whether it has been compiled or loaded, so that a call will not wait for that."""
        return bool(getattr(self._compiled, "overloads", None))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            self._compiled = _compile(self.python)
        return self._compiled(*args, **kwargs)


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark an entry point into compiled code. It releases the GIL while it runs."""
    return Kernel(function)


def _compile(function: Callable[P, R]) -> Callable[P, R]:
    with _lock:
        cache.target_bundled_cpu()
        import numba
        from numba.extending import register_jitable

        from game.jit.linking import HelperCompiler, KernelCompiler

        while _unregistered:
            # Helpers never allocate, so they can skip reference counting on every array.
            register_jitable(_nrt=False, pipeline_class=HelperCompiler, **_OPTIONS)(
                _unregistered.pop()
            )
        compiled: Callable[P, R] = numba.njit(function, pipeline_class=KernelCompiler, **_OPTIONS)
        if compiled is not function:
            compiled._cache = cache.KernelCache(function, cache.cache_folder(), _OPTIONS)  # type: ignore[attr-defined]
        return compiled
