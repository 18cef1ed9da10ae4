"""One job for each of many items, on every core."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_ITEMS_PER_WORKER = 24  # For fewer, a process takes longer to start than to work.
_COLLECT_AFTER = 50_000  # new objects; Python's 700 has it search numba's objects over and over


class Workers:
    """Processes that start when first needed, and keep their kernels and levels between jobs."""

    def __init__(self, cores: int | None = None) -> None:
        self._cores = cores or _cores()
        self._pool: ProcessPoolExecutor | None = None

    def map(self, job: Callable[[T], R], items: Sequence[T]) -> Iterator[R | None]:
        """In order. An item that takes its process down, even when tried alone, gives None."""
        count, done, alone = min(self._cores, len(items) // _ITEMS_PER_WORKER), 0, False
        if count < 2 and not self._pool:
            yield from map(job, items)
            return
        while done < len(items):
            self._pool = self._pool or ProcessPoolExecutor(
                max(count, 1),
                multiprocessing.get_context("spawn"),
                gc.set_threshold,
                (_COLLECT_AFTER,),
            )
            try:
                for result in self._pool.map(job, items[done : done + 1 if alone else None]):
                    done += 1
                    yield result
                alone = False
            except BrokenProcessPool:
                self.close()
                if alone:
                    done += 1
                    yield None
                alone = not alone

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
