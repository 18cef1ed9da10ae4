"""Painting that is put off, so that a second core can do some of it while the first works out more.

Each call that the second core makes has to win the interpreter back, which stalls the first. So it
is handed only the few long calls, and the many short ones are made when the picture is finished.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

Step = Callable[[], object]

_second_core = ThreadPoolExecutor(1, thread_name_prefix="paint")


class PaintQueue:
    """Steps take effect in order, by `finish`. What is passed to one must not change until then.

    One that is not `deferring` takes each step at once.
    """

    def __init__(self, deferring: bool = False) -> None:
        self._deferring = deferring
        self._steps: list[Step] = []

    def add(self, paint: Callable[..., object], *arguments: object) -> None:
        if self._deferring:
            self._steps.append(partial(paint, *arguments))
        else:
            paint(*arguments)

    def hand_over(self) -> None:
        """Let the second core start on the steps so far."""
        if self._steps:
            self._steps = [_Batch(self._steps)]

    def finish(self) -> None:
        """Take every step, and put off no more: the caller may go on to paint by other means."""
        steps, self._steps, self._deferring = self._steps, [], False
        for step in steps:
            step()


class _Batch:
    """Steps for whichever core comes to them first. A call returns when all have been taken."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps, self._lock = deque(steps), threading.Lock()
        _second_core.submit(self)

    def __call__(self) -> None:
        with self._lock:
            while self._steps:
                self._steps[0]()
                self._steps.popleft()  # One that fails is left, to fail where it will be seen.
