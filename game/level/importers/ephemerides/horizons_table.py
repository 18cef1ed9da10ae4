"""The text of a JPL Horizons table: its header's fields, and the figures of its first date."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from game import units
from game.files.jsonc import ReadError
from game.level.dates import J2000
from game.level.importers.ephemerides.tracked import J2000_JULIAN_DAY

ASK = (
    'Ask Horizons for "Osculating Orbital Elements", or for a "Vector Table" with position and '
    "velocity (EPHEM_TYPE=ELEMENTS or VECTORS), and save all that it gives."
)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_CALENDAR = re.compile(
    r"(A\.D\.|B\.C\.) *(\d{4})-([a-z]{3})-(\d\d) +(\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)(?: [a-z]+\b)?",
    re.IGNORECASE,
)
_JULIAN_DAY = re.compile(r"\s{0,40}(\d{7}(?:\.\d+|,\d+(?=\s*[;\t=]))?)(?![\dE.])")
_FIELD = re.compile(r"([a-z][a-z /-]{0,20}?)\s*:(.*)", re.IGNORECASE)
_LABELLED = re.compile(r"\b([a-z_]{1,12}) *=\s*([^\s=]+)", re.IGNORECASE)
_DATE_COLUMN = re.compile(r"JD\w*|Calendar Date *\(\w+ *\)", re.IGNORECASE)
_FIRST_GREGORIAN_YEAR = 1583  # Before it, Horizons gives dates of the Julian calendar.


@dataclass(frozen=True, slots=True)
class Table:
    """`head` is the lines before $$SOE and `rows` those after it, which start on line `line`."""

    file: str
    head: list[str]
    rows: list[str]
    line: int
    closed: bool  # Whether $$EOE was seen.

    def error(self, reason: str, row: int = -1) -> ReadError:
        return ReadError(self.file, reason, self.line + row)

    def field(self, *names: str) -> str:
        """What follows the colon on the header's lines of these names, less any {remark}."""
        found = (match for line in self.head if (match := _FIELD.match(line.strip())))
        values = {" ".join(match[1].lower().split()): match[2] for match in found}
        return " ".join(values.get(name, "").partition("{")[0].strip() for name in names).strip()

    def first_record(self) -> tuple[datetime, dict[str, float]]:
        """The earliest date, and its figures by their labels in upper case. Raises ReadError."""
        starts = [at for at, row in enumerate(self.rows) if _is_dated(row)]
        if not starts:
            raise self.error(f"The table has no row with a date. {ASK}")
        dates = [self._date(at) for at in starts]
        first = dates.index(min(dates))
        at, end = starts[first], [*starts, len(self.rows)][first + 1]
        if end == len(self.rows) and not self.closed:
            raise self.error("The table is cut short: there is no $$EOE. Save all of it.", at)
        row = self.rows[at]
        date = _CALENDAR.search(row) or _JULIAN_DAY.match(row)
        assert date is not None
        text = "\n".join([row[date.end() :], *self.rows[at + 1 : end]])
        try:
            return dates[first], {k.upper(): units.parse(v, "number") for k, v in self._cells(text)}
        except ValueError as error:
            raise self.error(str(error), at) from None

    def _cells(self, text: str) -> list[tuple[str, str]]:
        """Figures have labels of their own, or else the columns above the table name them."""
        if re.search(r"\b(X|VX|EC|LT) *=", text, re.IGNORECASE):
            return _LABELLED.findall(text)
        above = [line for line in self.head if line.strip()][-12:]
        top = max((at for at, line in enumerate(above) if _DATE_COLUMN.search(line)), default=None)
        names = _DATE_COLUMN.sub("", " ".join(above[top:] if top is not None else ()))
        columns = re.findall(r"[A-Za-z][\w-]*", names)
        # A comma marks decimals where a spreadsheet has parted the cells by something else.
        cells = re.findall(r"[^\s;]+" if re.search("[;\t]", text) else r"[^\s,]+", text)
        if len(cells) != len(columns):
            raise ValueError(
                f"This row has {len(cells)} figures, but the header names {len(columns)}. "
                "Save the table again, with the lines above $$SOE."
            )
        return list(zip(columns, cells, strict=True))

    def _date(self, at: int) -> datetime:
        calendar, julian = _CALENDAR.search(self.rows[at]), _JULIAN_DAY.match(self.rows[at])
        try:
            if calendar and calendar[1][0] in "Aa" and int(calendar[2]) >= _FIRST_GREGORIAN_YEAR:
                month = _MONTHS.index(calendar[3].lower()) + 1
                day = f"{calendar[2]}-{month:02}-{calendar[4]}"
                return datetime.fromisoformat(f"{day}T{calendar[5]}")
            if julian:
                return J2000 + timedelta(float(julian[1].replace(",", ".")) - J2000_JULIAN_DAY)
        except (ValueError, OverflowError):
            pass
        reason = "This date cannot be read. Ask for a year from 1 to 9999, with its Julian day."
        raise self.error(reason, at)


def tables_in(text: str, file: str) -> list[Table]:
    """One for each $$SOE. Raises ReadError if there is none."""
    # A spreadsheet puts some lines in quotes, and pads them all with empty cells.
    text = text.replace('"', "").replace("\xa0", " ")
    lines = [line.rstrip(",; \t") for line in text.split("\n")]
    marks = [(at, line.strip().upper()) for at, line in enumerate(lines) if "$$" in line]
    marks = [(at, mark) for at, mark in marks if mark in ("$$SOE", "$$EOE")]
    tables, top = [], 0
    for (at, mark), (end, following) in zip(marks, [*marks[1:], (len(lines), "")], strict=False):
        if mark == "$$SOE":
            closed = following == "$$EOE"
            tables.append(Table(file, lines[top:at], lines[at + 1 : end], at + 2, closed))
            top = end
    if not tables:
        raise ReadError(file, f"This answer from Horizons holds no table: there is no $$SOE. {ASK}")
    return tables


def _is_dated(row: str) -> bool:
    return bool(_CALENDAR.search(row) or _JULIAN_DAY.match(row))
