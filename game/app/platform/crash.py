"""Writes a report of an unexpected error, for the player to send in."""

import platform
import secrets
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata

from game.errors import UserError
from game.files import paths, storage

_PACKAGES = ("twoburn", "pygame-ce", "numpy", "numba", "pydantic")


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Turn any other error into a UserError that says where its report is.

    The App has closed its scenes by then, which saves the flight.
    """
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
        path, report = paths.saves() / "reports" / name, _report(error)
        try:
            storage.write_whole(path, report.encode(errors="backslashreplace"))
            where = f"The report is in {path}"
        except OSError:
            where = f"The report could not be stored, so here it is:\n\n{report}"
        raise UserError(
            f"Twoburn met an unexpected error and has closed ({type(error).__name__}).\n"
            f"A flight that was under way is offered at the next start. {where}"
        ) from error


def _report(error: Exception) -> str:
    versions = ", ".join(f"{name} {_version(name)}" for name in _PACKAGES)
    system = f"Python {platform.python_version()} on {platform.platform()}"
    lines = (versions, system, f"Command: {' '.join(sys.argv)}", "")
    return "\n".join((*lines, "".join(traceback.format_exception(error))))


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "(not installed)"
