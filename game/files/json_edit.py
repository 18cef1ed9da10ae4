"""Changes one value in the text of a JSON file, and leaves its comments and layout as they are.

The text has line feeds, and must read without a fault.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.files import jsonc
from game.files.jsonc import Document, Route

_TOKEN = re.compile(
    r"""(?P<comment> (?://|\#)[^\n]* | /\*.*?\*/ )
    | "(?:[^"\\\n]|\\.)*+" | [\[\]{},:] | [^\s\ufeff\u200b\x1a\[\]{},:"/\#]+""",
    re.DOTALL | re.VERBOSE,
)
_REST_OF_LINE = re.compile(r"(?:[ \t]|/\*.*?\*/)*+(?:(?://|#)[^\n]*)?", re.DOTALL)
_INDENT = "  "
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252")


@dataclass(frozen=True, slots=True)
class _Item:
    """Where a member or an item stands, key included, and where the comma after it does."""

    start: int
    end: int
    comma: int | None


def value_at(value: Any, route: Route) -> Any:
    """None where there is nothing."""
    for step in route:
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def put(text: str, route: Route, value: object) -> str:
    """Replace a value, or add it with any parents that it lacks. A new index appends."""
    document = jsonc.parse(text)
    if route in document.values:
        start = document.values[route]
        return text[:start] + _written(value, _indent_at(text, start)) + text[_end(text, start) :]
    owner, step = route[:-1], route[-1]
    if not isinstance(value_at(document.value, owner), dict if isinstance(step, str) else list):
        return put(text, owner, {step: value} if isinstance(step, str) else [value])
    key = f"{_written(step, '')}: " if isinstance(step, str) else ""
    items, opening = _items(document, owner), document.values[owner]
    if not items:
        outer, inside = _indent_at(text, opening), opening + 1
        if not isinstance(value, dict):
            return text[:inside] + key + _written(value, outer) + text[inside:]
        line = f"\n{outer}{_INDENT}{key}{_written(value, outer + _INDENT)}\n{outer}"
        return text[:inside] + line + text[inside:]
    last = items[-1]
    indent = _indent_at(text, last.start)
    new = key + _written(value, indent)
    if not _starts_line(text, last.start):
        return f"{text[: last.end]}, {new}{text[last.end :]}"
    # On a line of its own, below any comment on the last item, and with a comma if that has one.
    after = last.end if last.comma is None else last.comma + 1
    rest = _REST_OF_LINE.match(text, after)
    at = after + len(rest[0].rstrip(" \t")) if rest else after
    parting, trailing = (",", "") if last.comma is None else ("", ",")
    return f"{text[:after]}{parting}{text[after:at]}\n{indent}{new}{trailing}{text[at:]}"


def remove(text: str, route: Route) -> str:
    """Take out a member or an item, if it is there. Only the comments inside it go with it."""
    document = jsonc.parse(text)
    if route not in document.values:
        return text
    items, start = _items(document, route[:-1]), document.keys.get(route, document.values[route])
    index = [item.start for item in items].index(start)
    item = items[index]
    if item.comma is not None:
        return _cut(text[: item.comma] + text[item.comma + 1 :], item.start, item.end)
    text = _cut(text, item.start, item.end)
    comma = items[index - 1].comma if index else None
    return text if comma is None else text[:comma] + text[comma + 1 :]


def encoded_like(original: bytes, text: str) -> bytes:
    """`text` in the encoding and line ending of `original`: or else in UTF-8, with line feeds."""
    old = jsonc.decode(original)
    for encoding, mark, ending in itertools.product(_ENCODINGS, ("", "\ufeff"), ("\n", "\r\n")):
        try:
            if (mark + old.replace("\n", ending)).encode(encoding) == original:
                return (mark + text.replace("\n", ending)).encode(encoding)
        except UnicodeError:
            continue
    return text.encode()


def _written(value: object, indent: str) -> str:
    return jsonc.dumps(value).rstrip("\n").replace("\n", f"\n{indent}")


def _tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    return (token for token in _TOKEN.finditer(text, start) if not token["comment"])


def _end(text: str, start: int) -> int:
    """Just past the value that starts here."""
    depth = 0
    for token in _tokens(text, start):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth == 0:
            return token.end()
    raise ValueError("the value is not closed")


def _items(document: Document, owner: Route) -> list[_Item]:
    container, items = value_at(document.value, owner), []
    for step in container if isinstance(container, dict) else range(len(container)):
        start = document.values[(*owner, step)]
        end = _end(document.text, start)
        following = next(_tokens(document.text, end))
        comma = following.start() if following[0] == "," else None
        items.append(_Item(document.keys.get((*owner, step), start), end, comma))
    return items


def _line_before(text: str, at: int) -> str:
    return text[text.rfind("\n", 0, at) + 1 : at]


def _indent_at(text: str, at: int) -> str:
    line = _line_before(text, at)
    return line[: len(line) - len(line.lstrip(" \t"))]


def _starts_line(text: str, at: int) -> bool:
    return not _line_before(text, at).strip(" \t")


def _cut(text: str, start: int, end: int) -> str:
    """Without this span and the space that set it off, nor its line if that is left bare."""
    before, after = text[:start], text[end:].lstrip(" \t")
    if _starts_line(text, start):
        return before.rstrip(" \t") + after[1:] if after.startswith("\n") else before + after
    if after[:1] in ("\n", "]", "}"):
        return before.rstrip(" \t") + text[end:]
    return before + after
