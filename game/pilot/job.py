"""Runs a long search a little in each frame, so that the window never waits for it."""

import threading
import time
import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

# A search calls this often, with the share that it has done. It is paused inside the call.
Progress = Callable[[float], None]

_SLICE = 0.012  # s


def unwatched(share: float) -> None:
    """The Progress of a search that runs straight through."""


class Job(Generic[T]):
    """The search has a thread, but runs only while its caller waits in `run`: never both at once.

    A job that is dropped stops its search.
    """

    def __init__(self, search: Callable[[Progress], T]) -> None:
        self._worker = _Worker(search)
        weakref.finalize(self, self._worker.cancel)

    @property
    def progress(self) -> float:
        return self._worker.progress

    @property
    def result(self) -> T:
        """Once `run` has said that it has ended."""
        return self._worker.results[0]

    def run(self, seconds: float = _SLICE) -> bool:
        """Work for about so long, and say whether it has ended. Raises what the search raised."""
        worker = self._worker
        if not worker.results and worker.error is None:
            worker.until = time.perf_counter() + seconds
            worker.resumed.release()
            worker.paused.acquire()
        if worker.error:
            raise worker.error
        return bool(worker.results)


class _Cancelled(BaseException):
    """Unwinds a search whose job was dropped."""


class _Worker(Generic[T]):
    def __init__(self, search: Callable[[Progress], T]) -> None:
        self.progress = self.until = 0.0
        self.results: list[T] = []
        self.error: Exception | None = None
        self.resumed, self.paused = threading.Semaphore(0), threading.Semaphore(0)
        self._cancelled = False
        threading.Thread(target=self._work, args=(search,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        self.resumed.release()

    def _work(self, search: Callable[[Progress], T]) -> None:
        try:
            self._wait()
            self.results.append(search(self._report))
        except _Cancelled:
            return
        except Exception as error:  # `run` raises it in the caller's thread.
            self.error = error
        self.paused.release()

    def _report(self, share: float) -> None:
        self.progress = max(self.progress, share)
        if time.perf_counter() > self.until:
            self.paused.release()
            self._wait()

    def _wait(self) -> None:
        self.resumed.acquire()
        if self._cancelled:
            raise _Cancelled
