import importlib
import os
import sys
import time

import pytest

from game.app.platform.kernels import LESSON, Kernels, _compiler
from game.jit import Kernel

SLOW = """
import os, pathlib, time
from game.jit import cache

def warm_up():
    here = pathlib.Path(__file__).parent
    if getattr(cache._thread, "loading_only", False) and not (here / "callers").exists():
        raise cache.NotCached
    while not (here / "go").exists():
        time.sleep(0.01)
    with (here / "callers").open("a") as callers:
        print(os.getpid(), file=callers)
"""


@pytest.fixture
def slow(tmp_path, monkeypatch):
    """A module that compiles, into a cold cache, until the file `go` appears."""
    (tmp_path / "slow_kernels.py").write_text(SLOW)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delitem(sys.modules, "slow_kernels", raising=False)
    yield ("slow_kernels",)
    (tmp_path / "go").touch()


def test_a_cold_cache_is_filled_by_a_child_while_the_window_lives(start, slow, tmp_path):
    player = start()
    modules, menu = slow, player.scene
    player.app.push_when_ready(lambda: menu, modules)
    while not player.app.kernels(modules).compiling:
        player.wait(1)
    assert "This happens only once" in " ".join(player.look())
    (tmp_path / "go").touch()
    player.app.kernels(modules).wait()
    player.wait(1)
    assert player.scene is menu
    Kernels(modules).wait()
    child, *others = map(int, (tmp_path / "callers").read_text().split())
    assert child != os.getpid()
    assert others == [os.getpid()] * 2


def test_quitting_stops_the_compiler_and_leaves_the_cache_cold(slow, tmp_path):
    kernels = Kernels(slow)
    kernels.cancel()
    kernels.wait()
    assert not (tmp_path / "callers").exists()


def test_the_progress_bar_is_not_full_however_long_the_compiler_takes(slow, monkeypatch):
    compiling = Kernels(slow)
    monkeypatch.setattr(compiling, "_began", -1e9)
    assert 0.9 < compiling.progress < 0.99
    compiling.cancel()


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="POSIX priorities")
def test_kernels_behind_the_lesson_have_the_lowest_priority_until_they_are_waited_for(slow):
    behind, compiler = Kernels(slow, after=Kernels(())), _compiler(slow[0])
    while not behind.compiling:
        time.sleep(0.01)
    assert os.getpriority(os.PRIO_PROCESS, compiler.process.pid) == 19
    behind.hurry()
    assert os.getpriority(os.PRIO_PROCESS, compiler.process.pid) == os.nice(0)
    behind.cancel()


def test_the_first_lesson_calls_no_kernel_that_is_compiled_behind_it(start, monkeypatch):
    player, called, call = start(first=True), set(), Kernel.__call__

    def noted(kernel, *arguments):
        called.add(kernel.python.__name__)
        return call(kernel, *arguments)

    monkeypatch.setattr(Kernel, "__call__", noted)
    for module in LESSON:
        importlib.import_module(module).warm_up()
    ready = {*called, "_paint"}  # The first warm-up painted its face, which is kept.
    player.hold("W")
    for key in ("TAB", "MINUS", "EQUALS", "I", "I", "H", "ESCAPE", "ESCAPE"):
        player.wait(5)
        player.tap(key)
        player.look()
    assert called <= ready
