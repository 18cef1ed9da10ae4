"""The last release, unpacked from git, as a peer to time in the same run."""

import io
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

RELEASE = "0685e61"
ROOT = Path(__file__).parent.parent


def unpacked() -> Path:
    """Its files. The folder is kept, so that its kernels are compiled only once."""
    folder = Path(tempfile.gettempdir()) / f"twoburn-{RELEASE}"
    if not (folder / "pyproject.toml").exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
    return folder


def environment(tree: Path) -> dict[str, str]:
    """For a Python that is to import the game from `tree`."""
    return {**os.environ, "PYTHONPATH": str(tree)}
