import shutil

import pytest

from game import jit
from game.files import paths


@pytest.mark.parametrize(
    ("edited", "compiled_in"),
    [("sim/gravity.py", True), ("orbit/dop853.py", True), ("app/scenes/help.py", False)],
)
def test_the_cache_changes_with_whatever_is_compiled_in(tmp_path, monkeypatch, edited, compiled_in):
    package = shutil.copytree(
        paths.PACKAGE, tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(paths, "PACKAGE", package)
    monkeypatch.setenv("TWOBURN_CACHE", str(tmp_path / "cache"))
    before = jit.cache_folder.__wrapped__()
    with (package / edited).open("ab") as source:
        source.write(b"\n")
    assert (jit.cache_folder.__wrapped__() != before) == compiled_in
