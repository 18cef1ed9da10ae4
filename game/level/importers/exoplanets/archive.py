"""Reads a CSV table of the NASA Exoplanet Archive, as downloaded or as a spreadsheet saved it."""

import csv
import re
import statistics
from collections.abc import Iterator

from game.errors import UserError
from game.files.jsonc import ReadError, printable, quoted
from game.level.importers.exoplanets.survey import Host, Observed, choose, figure, is_blank
from game.level.importers.names import name_key, tidy_name
from game.orbit import sol

_CREDIT = "NASA Exoplanet Archive (Caltech/IPAC, for NASA)."
_R_EARTH = 6378.1e3  # The archive's unit is the equatorial radius.
# For each figure, the columns that may hold it, best first, with their units.
_PLANET = {
    "period": {"pl_orbper": sol.DAY},
    "axis": {"pl_orbsmax": sol.AU},
    "eccentricity": {"pl_orbeccen": 1.0},
    "mass": {
        "pl_bmasse": sol.M_EARTH,
        "pl_bmassj": sol.M_JUPITER,
        "pl_masse": sol.M_EARTH,
        "pl_massj": sol.M_JUPITER,
        "pl_msinie": sol.M_EARTH,
        "pl_msinij": sol.M_JUPITER,
    },
    "radius": {"pl_rade": _R_EARTH, "pl_radj": sol.R_JUPITER},
    "temperature": {"pl_eqt": 1.0},
}
_STAR = {
    "mass": {"st_mass": sol.M_SUN},
    "radius": {"st_rad": sol.R_SUN},
    "temperature": {"st_teff": 1.0},
}
_SIZES = {*_PLANET["period"], *_PLANET["axis"]}
_HEADER = re.compile(r"^(?![\"' ]*#).*?\b(?:pl_)?hostname\b.*$", re.MULTILINE | re.IGNORECASE)

Row = tuple[int, dict[str, str]]  # Its line in the file, and its cells by column.


def read_archive(text: str, file: str, star: str | None) -> Host:
    """The system of `star`, which may be None in a table of one. Raises UserError."""
    table = _Table(text, file)
    by_host: dict[str, list[tuple[int, list[str]]]] = {}
    names: dict[str, str] = {}
    usable = set()
    sizes = [at for at, column in enumerate(table.columns) if column in _SIZES]
    for line, name, cells in table.rows():
        key = name_key(name)
        kept = by_host.setdefault(names.setdefault(key, name), [])
        if not all(is_blank(cells[at]) for at in sizes if at < len(cells)):
            usable.add(names[key])
        if key == name_key(star) if star is not None else len(usable) <= 1:
            kept.append((line, cells))
    name = choose(dict.fromkeys(by_host, ()), usable, star, file)
    rows = [(line, dict(zip(table.columns, cells, strict=False))) for line, cells in by_host[name]]

    by_planet: dict[str, list[Row]] = {}
    for line, row in rows:
        planet = tidy_name(row.get("pl_name") or f"{name} {row.get('pl_letter', '')}")
        if planet in ("", name):
            raise ReadError(file, 'This row names no planet. Fill in its "pl_name".', line)
        by_planet.setdefault(names.setdefault(name_key(planet), planet), []).append((line, row))
    host = Host(name, _CREDIT, [], [])
    host.stars.append(table.merged(name, rows, _STAR, host.notes))
    for planet in sorted(by_planet):
        host.planets.append(table.merged(planet, by_planet[planet], _PLANET, host.notes))
    if any(re.match("[2-9]", row.get("sy_snum", "").strip()) for _, row in rows):
        host.notes.append(
            f"{name} has a companion star that the table does not describe; left out."
        )
    return host


class _Table:
    def __init__(self, text: str, file: str) -> None:
        header = _HEADER.search(text)
        if header is None:
            raise UserError(
                f'{printable(file)}: There is no header row with a "hostname" column. Give a CSV '
                "table from the NASA Exoplanet Archive, an Open Exoplanet Catalogue XML file, a "
                "JPL Horizons table, or a TLE or OMM set."
            )
        self.file = file
        self._skipped = text.count("\n", 0, header.start())
        self._delimiter = max(",;\t|", key=header[0].count)
        lines = (found[0] for found in re.compile(".*\n?").finditer(text, header.start()))
        self._reader = csv.reader(
            lines, delimiter=self._delimiter, skipinitialspace=True, strict=False
        )
        self.columns = [
            cell.strip().lower().replace("pl_hostname", "hostname") for cell in self._next() or ()
        ]
        used = {"hostname", "pl_name"}.union(*_PLANET.values(), *_STAR.values())
        if twice := [column for column in sorted(used) if self.columns.count(column) > 1]:
            raise self._error(f'There are two columns "{twice[0]}". Remove one.')
        if "hostname" not in self.columns:
            raise self._error("The columns must be separated by commas, semicolons or tabs.")
        if not {"pl_name", "pl_letter"} & set(self.columns):
            raise self._error('There is no column "pl_name". Download the table with it.')
        # Where commas do not separate cells, one that cannot be grouping thousands settles it.
        self._decimal_comma = self._delimiter != "," and bool(
            re.search(r"\d,(?!\d{3}\D)\d+\"?[;\t|\n]", text[header.end() :][:1_000_000])
        )

    def rows(self) -> Iterator[tuple[int, str, list[str]]]:
        """The line, host and cells of each row of data."""
        at, width = self.columns.index("hostname"), len(self.columns)
        while (cells := self._next()) is not None:
            if not any(map(str.strip, cells[1:])) or cells[0].lstrip().startswith("#"):
                continue  # Blank, a comment or a footnote.
            if any(map(str.strip, cells[width:])) or any(self.columns[len(cells) :]):
                raise self._error(
                    f"This row has {len(cells)} cells, but the header has {width}. Put a cell "
                    "that holds a comma in quotes, or download the table again."
                )
            host = tidy_name(cells[at])
            if not host:
                raise self._error('This row names no star. Fill in its "hostname".')
            if host.lower().removeprefix("pl_") != "hostname":
                yield self._skipped + self._reader.line_num, host, cells

    def merged(
        self, name: str, rows: list[Row], figures: dict[str, dict[str, float]], notes: list[str]
    ) -> Observed:
        """The archive's default rows speak first; their blanks take the median of the others."""
        default = [
            row
            for row in rows
            if re.match("1|true|yes", row[1].get("default_flag", "").strip().lower())
        ]
        known, borrowed = {}, []
        for key, columns in figures.items():
            for source in (default, rows):
                values = [v for row in source if (v := self._value(row, key, columns)) is not None]
                if values:
                    known[key] = statistics.median_low(values)
                    borrowed += [key] if default and source is rows else []
                    break
        size = {"period", "axis"}
        if size & set(known) - set(borrowed):  # One study's size is not mixed with another's.
            known = {key: known[key] for key in known if key not in size or key not in borrowed}
            borrowed = [key for key in borrowed if key in known]
        if not default and len(rows) > 1 and figures is _PLANET:
            notes.append(f"{name}: no row is marked as the default; medians of {len(rows)} taken.")
        if borrowed:
            words = ", ".join(borrowed).replace("axis", "semi-major axis")
            notes.append(f"{name}: {words} taken from other rows than the default one.")
        return Observed(name, **known)

    def _value(self, row: Row, key: str, columns: dict[str, float]) -> float | None:
        line, cells = row
        for column, unit in columns.items():
            text = cells.get(column, "").strip()
            if cells.get(f"{column}lim", "").strip() in ("1", "-1", "1.0", "-1.0"):
                continue  # Only a limit, not a measurement.
            if self._decimal_comma and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?|\d+,\d+", text):
                text = text.replace(".", "").replace(",", ".")
            try:
                if (value := figure(text, key, unit)) is not None:
                    return value
            except ValueError as error:
                raise ReadError(self.file, f"In column {quoted(column)}: {error}", line) from None
        return None

    def _next(self) -> list[str] | None:
        try:
            return next(self._reader, None)
        except csv.Error:
            raise self._error("A quoted cell is never closed, or is far too long.") from None

    def _error(self, reason: str) -> ReadError:
        return ReadError(self.file, reason, self._skipped + self._reader.line_num)
