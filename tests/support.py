"""What tests of several layers share."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli import twoburn

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def shared(name):
    """The path of an outside data file. The test skips where that folder is absent."""
    if not SHARED.is_dir():
        pytest.skip("the folder of outside data is absent", allow_module_level=True)
    return SHARED / name


def run(*arguments):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(twoburn, [str(word) for word in arguments], catch_exceptions=False)


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)
