"""Reads Orbit Mean-Elements Messages, as JSON, XML, CSV or lines of KEY = value."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial

from sgp4 import omm
from sgp4.api import Satrec

from game import units
from game.files.jsonc import ReadError, quoted
from game.level.importers.ephemerides.satellite import listed
from game.level.importers.ephemerides.tracked import Listed
from game.level.importers.names import tidy_name
from game.level.importers.xml_file import parse_xml

# The least and the most that each figure may be.
_ELEMENTS = {
    "MEAN_MOTION": (0.01, 20),  # laps a day
    "ECCENTRICITY": (0, 0.9999999),
    "INCLINATION": (0, 180),
    "RA_OF_ASC_NODE": (-360, 360),
    "ARG_OF_PERICENTER": (-360, 360),
    "MEAN_ANOMALY": (-360, 360),
}
# SGP4 asks for these, but none of them moves a satellite at its epoch.
_UNUSED = {"CLASSIFICATION_TYPE": "U", "OBJECT_ID": ""} | dict.fromkeys(
    ("EPHEMERIS_TYPE", "ELEMENT_SET_NO", "REV_AT_EPOCH", "NORAD_CAT_ID", "BSTAR"), "0"
)
_UNUSED |= {"MEAN_MOTION_DOT": "0", "MEAN_MOTION_DDOT": "0"}
_FIT_FOR_SGP4 = {"CENTER_NAME": "EARTH", "REF_FRAME": "TEME", "MEAN_ELEMENT_THEORY": "SGP"}
_KEY_AND_VALUE = re.compile(r"\s*(\w+)\s*=([^\[]*)")  # A unit may follow, in brackets.

Record = tuple[int, Mapping[str, object]]  # Its line in the file, if known, and its values by key.


def read_omm(text: str, file: str) -> list[Listed]:
    """Raises ReadError."""
    if text.lstrip().startswith("<"):
        records = _of_xml(text, file)
    elif re.search(r'(?i)"MEAN_MOTION"\s*:', text):
        records = _of_json(text, file)
    elif re.search(r"(?i)\b(MEAN_MOTION|CCSDS_OMM_VERS)[ \t]*=", text):
        records = _of_keys(text, file)
    else:
        records = _of_table(text, file)
    listing = []
    for line, record in records:
        values = {k.strip().upper(): str(v).strip() for k, v in record.items() if v is not None}
        name, number = (tidy_name(values.get(key, "")) for key in ("OBJECT_NAME", "NORAD_CAT_ID"))
        propagator = partial(_propagator, values, file, line)
        listing.append(listed(name, number.removesuffix(".0"), propagator, file, line))
    if not listing:
        raise ReadError(file, "There is no set of elements in this file. Download it again.")
    return listing


def _of_json(text: str, file: str) -> Iterator[Record]:
    try:
        value = json.loads(text)  # A whole catalogue has too many values for the reader of levels.
    except json.JSONDecodeError as error:
        reason = f"This is not JSON: {error.msg}. Download it again."
        raise ReadError(file, reason, error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        value = None
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise ReadError(file, "Expected a list of sets of elements: [{ ... }].")
        yield 1, item


def _of_xml(text: str, file: str) -> Iterator[Record]:
    for segment in parse_xml(text, file).iter("segment"):
        yield 1, {part.tag: part.text for part in segment.iter()}


def _of_keys(text: str, file: str) -> Iterator[Record]:
    """A key that comes again starts the next set."""
    start, record = 1, dict[str, str]()
    for at, line in enumerate(text.split("\n"), start=1):
        if (found := _KEY_AND_VALUE.match(line)) and (key := found[1].upper()) != "COMMENT":
            if key in record:
                yield start, record
                start, record = at, {}
            record[key] = found[2]
    yield start, record


def _of_table(text: str, file: str) -> Iterator[Record]:
    lines = [f"{line}\n" for line in text.split("\n")]
    top = next((at for at, line in enumerate(lines) if "MEAN_MOTION" in line.upper()), 0)
    delimiter = max(",;\t|", key=lines[top].count)
    rows = csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True)
    try:
        columns = [cell.strip().upper() for cell in next(rows)]
        if twice := [key for key in (*_ELEMENTS, "EPOCH") if columns.count(key) > 1]:
            raise ReadError(file, f'There are two columns "{twice[0]}". Remove one.', top + 1)
        for cells in rows:
            tidy = [cell.strip().upper() for cell in cells]
            figures = sum(bool(re.search(r"\d", cell)) for cell in tidy)
            if figures < 3 or tidy[0].startswith("#"):
                continue  # Blank, a footnote, a comment, units or the header again.
            if any(tidy[len(columns) :]) or any(columns[len(cells) :]):
                reason = f"This row has {len(cells)} cells, but the header has {len(columns)}."
                raise ReadError(file, f"{reason} Download it again.", top + rows.line_num)
            yield top + rows.line_num, dict(zip(columns, cells, strict=False))
    except csv.Error:
        reason = "A quoted cell is never closed, or is far too long."
        raise ReadError(file, reason, top + rows.line_num) from None


def _propagator(values: dict[str, str], file: str, line: int) -> Satrec:
    fields: dict[str, object] = {**_UNUSED}
    try:
        for key, expected in _FIT_FOR_SGP4.items():
            if not (values.get(key) or expected).upper().startswith(expected):
                raise ValueError(f"{quoted(values[key])} is not read. Download a set for SGP4.")
        for key in ("EPOCH", *_ELEMENTS):
            if not values.get(key):
                raise ValueError("It is missing. Download the set with all of its fields.")
            fields[key] = _epoch(values[key]) if key == "EPOCH" else _figure(key, values[key])
    except ValueError as error:
        raise ReadError(file, f"In {key}: {error}", line) from None
    satellite = Satrec()
    omm.initialize(satellite, fields)
    return satellite


def _figure(key: str, text: str) -> float:
    (least, most), figure = _ELEMENTS[key], units.parse(text, "number")
    if not least <= figure <= most:
        raise ValueError(f"Expected a figure from {least} to {most}, not {quoted(text)}.")
    return figure


def _epoch(text: str) -> str:
    """In the one form that SGP4's reader takes. The standard also allows a day of the year."""
    try:
        if by_day := re.fullmatch(r"(\d{4})-(\d{3})(T.*)", text):
            date = datetime.fromisoformat(f"{by_day[1]}-01-01{by_day[3]}")
            date += timedelta(int(by_day[2]) - 1)
        else:
            date = datetime.fromisoformat(text)
        date = date.astimezone(UTC).replace(tzinfo=None) if date.tzinfo else date
    except (ValueError, OverflowError):
        raise ValueError(f"Write the date as 2020-10-13T04:52:48, not {quoted(text)}.") from None
    return date.isoformat(timespec="microseconds")
