import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.errors import UserError
from game.files import storage
from tests.support import ROOT

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@posix_only
def test_a_link_is_written_through(tmp_path):
    (real := tmp_path / "real").write_bytes(b"old")
    (link := tmp_path / "link").symlink_to(real)
    storage.write_output(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(UserError, match="folder or a device"):
        storage.write_output(pipe, b"new")
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000], ids=["none", "null", "long"])
def test_a_name_that_no_file_can_have_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="Cannot write"):
        storage.write_output(tmp_path / name, b"new")


def test_a_file_that_another_program_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    storage.write_whole(tmp_path / "file", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


@posix_only
def test_what_a_killed_writer_left_is_cleared_and_a_live_writer_is_spared(tmp_path):
    code = "import os, sys, pathlib; from game.files.storage import replacing\n"
    code += "with replacing(pathlib.Path(sys.argv[1])): os._exit(1)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "deep/lost"], cwd=ROOT)
    (tmp_path / "deep/.0123456789abcdef.part").touch()
    (tmp_path / "deep/mine.part").touch()
    assert len(list(tmp_path.rglob("*.part"))) == 3
    with storage.replacing(tmp_path / "kept") as file:
        storage.clear_drafts(tmp_path, below=True)
        file.write(b"whole")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["deep", "kept", "mine.part"]
