"""One job for each of many items, on every core."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_ITEMS_PER_WORKER = 24  # For fewer, a process takes longer to start than to work.


def in_parallel(
    job: Callable[[T], R], items: Sequence[T], cores: int | None = None
) -> Iterator[R | None]:
    """In order. An item that takes its process down, even when it is tried alone, gives None."""
    workers, done, alone = min(cores or _cores(), len(items) // _ITEMS_PER_WORKER), 0, False
    if workers < 2:
        yield from map(job, items)
        return
    while done < len(items):
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
        try:
            for result in pool.map(job, items[done : done + 1] if alone else items[done:]):
                done += 1
                yield result
            alone = False
        except BrokenProcessPool:
            if alone:
                done += 1
                yield None
            alone = not alone
        finally:
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
