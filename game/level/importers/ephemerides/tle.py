"""Reads two-line element sets, with or without a line for the name."""

import re
from functools import partial

from sgp4 import io
from sgp4.api import Satrec
from sgp4.earth_gravity import wgs72

from game.files.jsonc import ReadError
from game.level.importers.ephemerides.satellite import listed
from game.level.importers.ephemerides.tracked import Listed
from game.level.importers.names import tidy_name

_DATA_LINE = re.compile(r"[12]\s+([\dA-Z]\d{0,4})[UCS]?\s.*\d\.\d")
_WIDTH = 69

Line = tuple[int, str]  # Its number in the file, and its text.


def read_tle(text: str, file: str) -> list[Listed]:
    """Raises ReadError for lines that do not pair up."""
    listing, title = [], ""
    numbered = enumerate(text.replace("\xa0", " ").split("\n"), start=1)
    lines = ((at, line.strip()) for at, line in numbered if line.strip()[:1] not in ("", "#"))
    for first in lines:
        if (found := _DATA_LINE.match(first[1][:200])) is None:
            title = tidy_name(first[1].removeprefix("0 "))
            continue
        second = next(lines, (first[0], ""))
        if not (first[1].startswith("1") and second[1].startswith("2")):
            reason = "A set is a line that starts with 1, and then one that starts with 2."
            raise ReadError(file, f"{reason} Copy both lines again.", first[0])
        propagator = partial(_propagator, first, second, file)
        listing.append(listed(title, found[1], propagator, file, first[0]))
        title = ""
    if not listing:
        raise ReadError(file, "There is no whole line of a two-line set. Copy the set again.")
    return listing


def _propagator(first: Line, second: Line, file: str) -> Satrec:
    one, two = first[1][:_WIDTH], second[1][:_WIDTH]
    for (at, _), line in ((first, one), (second, two)):
        if len(line) < _WIDTH - 1:
            reason = f"This line has {len(line)} of its {_WIDTH} characters."
            raise ReadError(file, f"{reason} Copy it again, with all of its spaces.", at)
        if line.isascii() and line[68:].isdigit() and int(line[68]) != io.compute_checksum(line):
            reason = "This line does not fit its checksum, so a digit is wrong. Copy it again."
            raise ReadError(file, reason, at, _WIDTH)
    try:
        io.twoline2rv(one, two, wgs72)  # The compiled reader is quicker, but checks nothing.
    except (ValueError, ArithmeticError, TypeError):
        reason = "These two lines are not of one object, or their figures are out of their columns."
        raise ReadError(file, f"{reason} Copy them again, with all spaces.", first[0]) from None
    return Satrec.twoline2rv(one, two)
