"""Shares the parts of a force pass among the cores.

Helpers sleep between passes and claim parts one at a time, and the caller claims them too. So on
a busy machine a helper that is not scheduled holds nothing up: the caller does its share.
"""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait


def usable_cores() -> int:
    """How many cores this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@functools.cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """One pool a process, since threads do not survive a fork."""
    return ThreadPoolExecutor(thread_name_prefix=f"nbody-{process}")


def share(work: Callable[[int], None], parts: int, threads: int) -> None:
    """Call `work(part)` once for every part, on up to `threads` threads."""
    unclaimed = list(range(parts))

    def claim() -> None:
        while True:
            try:
                part = unclaimed.pop()
            except IndexError:
                return
            work(part)

    helpers = [_helpers(os.getpid()).submit(claim) for _ in range(min(threads, parts) - 1)]
    try:
        claim()
    except BaseException:
        unclaimed.clear()
        wait([helper for helper in helpers if not helper.cancel()])
        raise
    for helper in helpers:
        if not helper.cancel():
            helper.result()
