"""Reads text and JSON as people save them, and remembers where each value stood.

Any common encoding and line ending, comments and trailing commas read like a clean file.
"""

import bisect
import codecs
import json
import math
import re
import stat
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import charset_normalizer

from game.errors import UserError

MAX_BYTES = 4_000_000
MAX_DEPTH = 32
MAX_VALUES = 150_000

Route = tuple[str | int, ...]  # Keys and indices from the top of a document down to a value.

_LINE = 100
# Controls, lone surrogates, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_GAP = re.compile(r"(?:[\s\ufeff\u200b\x1a]++|(?://|#)[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_WORD = re.compile(r'[^\s,:\[\]{}"/#\x1a]*+')
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_TEXT_OR_COMMENT = re.compile(rf"{_STRING.pattern}?|(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TOO_MANY = f"The file holds more than {MAX_VALUES:,} values."
_LITERALS = {"true": True, "false": False, "null": None}


class ReadError(UserError):
    """A file that cannot be read, with the place where reading stopped."""

    def __init__(self, file: str, reason: str, line: int = 1, column: int = 1) -> None:
        super().__init__(f"{printable(file)}:{line}:{column}: error: {reason}")
        self.file, self.reason, self.line, self.column = file, reason, line, column


class Unreadable(ReadError):
    """A file that may be sound, but is absent, locked or too large."""


@dataclass
class Document:
    """A JSON value, the offsets of its parts, and the faults that reading could get past."""

    value: Any
    file: str = ""
    text: str = ""
    values: dict[Route, int] = field(default_factory=dict)
    keys: dict[Route, int] = field(default_factory=dict)
    faults: list[tuple[Route, int, str]] = field(default_factory=list)

    def offset(self, route: Route) -> int:
        """Where the value at `route` starts; for a missing one, where its nearest parent does."""
        while route and route not in self.values:
            route = route[:-1]
        return self.values.get(route, 0)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def error(self, offset: int, reason: str) -> ReadError:
        return ReadError(self.file, reason, *self.line_and_column(offset))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


def printable(text: str) -> str:
    """`text` with everything that a terminal would act on written as an escape."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def plain(text: str) -> str:
    """`text` on one line, without anything that a terminal would act on."""
    return _UNPRINTABLE.sub("", re.sub("[\t-\r\u2028\u2029]+", " ", text)).strip()


def quoted(value: object) -> str:
    """A value from a file, short and safe enough to show in a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str) and len(value) > 60:
        value = value[:57] + "..."
    return printable(json.dumps(value, ensure_ascii=False, default=repr))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with every line ending a line feed.

    Bytes that are none of these give text with a NUL in it.
    """
    readings = charset_normalizer.from_bytes(
        data.removeprefix(codecs.BOM_UTF8),
        cp_isolation=[json.detect_encoding(data).removesuffix("-sig"), "cp1252"],
        threshold=math.inf,  # Its sense of what looks like text misreads short files.
        preemptive_behaviour=False,
        steps=1,
        chunk_size=16,
    )
    text = str(min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0."))
    return text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a file of at most `limit` bytes. Raises ReadError."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unreadable(str(path), "This is a folder or a device. Name a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, ValueError):
        raise Unreadable(str(path), "There is no such file.") from None
    except OSError as error:
        raise Unreadable(str(path), f"The file cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise Unreadable(str(path), f"The file is larger than the limit of {limit / 1e6:g} MB.")
    text = decode(data)
    if "\0" in text or data.startswith((b"\x1f\x8b", b"PK\3\4")):
        raise ReadError(str(path), "This is not a text file. Unpack it, or save it as plain text.")
    return text


def parse(text: str, file: str = "") -> Document:
    """Read JSON. Raises ReadError where it cannot go on; lesser faults are in `.faults`."""
    return _Parser(Document(None, file, text)).document()


def read(path: Path) -> Document:
    return parse(read_text(path), str(path))


def load(path: Path) -> Any:
    """The value in a JSON file. Raises ReadError for the first fault of any kind."""
    document = read(path)
    for _, offset, reason in document.faults:
        raise document.error(offset, reason)
    return document.value


def dumps(value: object) -> str:
    """JSON for people to edit: what fits on a line stays on one."""
    return _laid_out(value, "") + "\n"


def _laid_out(value: object, indent: str) -> str:
    line = printable(json.dumps(value, ensure_ascii=False, allow_nan=False))
    if not isinstance(value, dict | list) or len(indent) + len(line) <= _LINE:
        return line
    inner = indent + "  "
    if isinstance(value, list):
        items = [_laid_out(item, inner) for item in value]
    else:
        items = [f"{_laid_out(key, '')}: {_laid_out(item, inner)}" for key, item in value.items()]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{line[-1]}"


class _Parser:
    def __init__(self, document: Document) -> None:
        self.found = document
        self.text = document.text
        self.at = 0
        self.count = 0

    def document(self) -> Document:
        if not self._peek():
            raise self.found.error(0, "The file is empty. It should hold JSON: { ... }.")
        # A comma follows a value. Counting them refuses a huge file far sooner than reading it.
        if self.text.count(",") > MAX_VALUES < _TEXT_OR_COMMENT.sub("", self.text).count(","):
            raise self.found.error(self.at, _TOO_MANY)
        self.found.value = self._value(())
        if self._peek():
            raise self.found.error(
                self.at, "There is more text after the end. Remove it, or an earlier } or ]."
            )
        return self.found

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        if match is None:
            return ""
        self.at = match.end()
        return match[0]

    def _peek(self) -> str:
        """The next character that is neither space nor comment; empty at the end."""
        self._take(_GAP)
        return self.text[self.at : self.at + 1]

    def _value(self, route: Route) -> Any:
        first = self._peek()
        self.found.values[route] = self.at
        self.count += 1
        if self.count > MAX_VALUES:
            raise self.found.error(self.at, _TOO_MANY)
        if first == '"':
            return self._string()
        if first not in ("{", "["):
            return self._word(route)
        if len(route) >= MAX_DEPTH:
            raise self.found.error(self.at, f"Brackets are nested more than {MAX_DEPTH} deep.")
        opened = self.at
        self.at += 1
        if first == "[":
            items: list[Any] = []
            while self._goes_on(route, opened, "]", bool(items)):
                items.append(self._value((*route, len(items))))
            return items
        members: dict[str, Any] = {}
        while self._goes_on(route, opened, "}", bool(members)):
            self._member(route, members)
        return members

    def _goes_on(self, route: Route, opened: int, closer: str, comma_due: bool) -> bool:
        """Step over a comma or the closing bracket, and say whether an item follows."""
        after_value = self.at
        following = self._peek()
        if comma_due and following == ",":
            self.at += 1
            following, comma_due = self._peek(), False
        if following == closer:
            self.at += 1
            return False
        if following in ("", "]", "}"):
            line, _ = self.found.line_and_column(opened)
            raise self.found.error(
                self.at, f"The {self.text[opened]} on line {line} is not closed. Add {closer}."
            )
        if comma_due and following not in '"{[':
            raise self._unexpected(
                f'a comma or {closer}. A number with a unit goes in quotes, as in "6371 km"'
            )
        if comma_due:
            self.found.faults.append((route, after_value, "A comma is missing here."))
        return True

    def _member(self, route: Route, members: dict[str, Any]) -> None:
        start = self.at
        if self.text[start] != '"':
            hint = ". A bare number takes no comma inside it" if self.text[start].isdigit() else ""
            raise self._unexpected(f"a key in double quotes{hint}")
        key = self._string()
        route = (*route, key)
        if self._peek() != ":":
            raise self._unexpected(f"a colon after {quoted(key)}")
        self.at += 1
        if key in members:
            line, _ = self.found.line_and_column(self.found.keys[route])
            reason = f"Duplicate key: {quoted(key)} is on line {line} too. Keep one of them."
            self.found.faults.append((route, start, reason))
        self.found.keys[route] = start
        members[key] = self._value(route)

    def _string(self) -> str:
        start = self.at
        source = self._take(_STRING)
        if not source:
            reason = 'This text is not closed on its line. Add ", or write a line break as \\n.'
            raise self.found.error(start, reason)
        if "\\" not in source:
            return source[1:-1]
        try:
            text: str = json.loads(source, strict=False)
        except json.JSONDecodeError as error:
            reason = "A backslash starts an escape. Write \\\\ for one, or / in a path."
            raise self.found.error(start + error.pos, reason) from None
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _word(self, route: Route) -> Any:
        start = self.at
        word = self._take(_WORD).replace("−", "-")
        if word in _LITERALS:
            return _LITERALS[word]
        if not _NUMBER.fullmatch(word) and word.lower().lstrip("+-") not in (
            "nan",
            "inf",
            "infinity",
        ):
            self.at = start
            raise self._unexpected("a value. Text, and a number with a unit, go in double quotes")
        if len(word) < 40 and word.lstrip("+-").isdigit():
            return int(word)
        number = float(word)
        if not math.isfinite(number):
            reason = f"{quoted(word)} is not a finite number. NaN and infinity are refused."
            self.found.faults.append((route, start, reason))
        return number

    def _unexpected(self, wanted: str) -> ReadError:
        start = self.at
        first = self.text[start : start + 1]
        if not first:
            reason = f"The file ends too soon. Expected {wanted}."
        elif first in "“”„‘’«»'":
            reason = f'JSON needs straight double quotes. Replace {first} with ".'
        elif self.text.startswith("```", start):
            reason = "This is a Markdown fence, not JSON. Remove the lines that start with ```."
        elif self.text.startswith("/*", start):
            reason = "This comment is not closed. Add */."
        else:
            reason = f"Found {quoted(self._take(_WORD) or first)} but expected {wanted}."
        return self.found.error(start, reason)
