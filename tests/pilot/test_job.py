import threading

import pytest

from game.pilot.job import Job


def test_a_job_works_only_while_it_is_run():
    done = []

    def count(progress):
        for step in range(3):
            done.append(step)
            progress((step + 1) / 4)
        return "end"

    job = Job(count)
    assert (done, job.run(-1), done[:], job.progress) == (done, False, [0], 0.25)
    assert (job.run(60), job.result, done) == (True, "end", [0, 1, 2])


def test_what_a_search_raises_is_raised_by_run():
    with pytest.raises(ZeroDivisionError):
        Job(lambda progress: 1 / 0).run()


def test_a_job_that_is_dropped_stops():
    stopped = threading.Event()

    def endless(progress):
        try:
            while True:
                progress(0.0)
        finally:
            stopped.set()

    Job(endless).run(-1)
    assert stopped.wait(10)
