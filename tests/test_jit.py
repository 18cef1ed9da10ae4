import numba
import pytest

from game import jit
from game.jit import cache
from game.orbit import dop853, exact
from game.sim.physics import gravity, integrator, segments


@pytest.mark.parametrize(
    ("module", "name", "value", "compiled_in"),
    [
        (gravity, "_GENTLE", 0.17, True),
        (segments, "SPAN", 7, True),
        (integrator, "WEIGHTS", 2 * dop853.WEIGHTS, True),
        (exact, "sincos", lambda angle: (0.0, 1.0), True),
        (segments, "knots", None, False),
    ],
)
def test_a_kernel_is_named_for_whatever_is_compiled_in(
    monkeypatch, module, name, value, compiled_in
):
    before = cache.fingerprint(integrator.extend.python)
    monkeypatch.setattr(module, name, value)
    assert (cache.fingerprint(integrator.extend.python) != before) == compiled_in


def double(x):
    return 2 * x


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    assert jit.kernel(double)(2) == 4
    (path,) = tmp_path.glob("*.kernel")
    return path


def is_cached():
    try:
        with cache.loading_only():
            return jit.kernel(double)(3) == 6
    except cache.NotCached:
        return False


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-99], lambda data: data[:99] + bytes(4096) + data[4195:]],
    ids=["emptied", "cut short", "zeros"],
)
def test_a_damaged_kernel_is_compiled_again(stored, damage):
    stored.write_bytes(damage(stored.read_bytes()))
    assert not is_cached()
    assert jit.kernel(double)(4) == 8
    assert is_cached()


def test_another_numba_starts_as_a_first_launch_does(stored, monkeypatch):
    assert is_cached()
    monkeypatch.setattr(numba, "__version__", "99")
    assert not is_cached()
