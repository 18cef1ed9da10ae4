import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.render.draw.paint_queue import PaintQueue


@given(st.lists(st.sampled_from(["add", "hand_over"]), max_size=12), st.booleans())
def test_every_step_is_taken_once_and_in_order(calls, deferring):
    queue, taken, asked = PaintQueue(deferring), [], []
    for number, call in enumerate(calls):
        if call == "add":
            queue.add(taken.append, number)
            asked.append(number)
        else:
            queue.hand_over()
    queue.finish()
    assert taken == asked


def test_a_step_that_fails_on_the_second_core_fails_the_picture():
    queue, tried = PaintQueue(deferring=True), threading.Event()
    queue.add(lambda: tried.set() or 1 / 0)
    queue.hand_over()
    assert tried.wait(10)
    with pytest.raises(ZeroDivisionError):
        queue.finish()
