import os
import sys

import pytest

from game.app.platform.kernels import Kernels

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
