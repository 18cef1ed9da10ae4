"""Picking one thing by name out of a file that holds several."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from game import spelling
from game.errors import UserError
from game.files.jsonc import plain, printable, quoted

_MOST_OFFERED = 20
_MOST_COMPARED = 20_000


def tidy_name(text: str) -> str:
    return " ".join(plain(unicodedata.normalize("NFC", text)).split())[:80]


def name_key(name: str) -> str:
    """The same for "TRAPPIST-1" and "trappist 1"."""
    return re.sub(r"[\s_\-–]", "", name.casefold())


def matching(aliases: Mapping[str, Collection[str]], wanted: str) -> list[str]:
    """The names that `wanted` is, or is another name for."""
    key = name_key(wanted)
    return [name for name, others in aliases.items() if key in map(name_key, (name, *others))]


def choice_needed(file: str, names: list[str], things: str, option: str) -> UserError:
    listed = ", ".join(map(quoted, names[:_MOST_OFFERED]))
    listed += ", ..." if len(names) > _MOST_OFFERED else "."
    count = f"There are {len(names):,} {things}"
    return UserError(f"{printable(file)}: {count}. Choose one with {option}: {listed}")


def no_such_name(file: str, wanted: str, names: list[str], thing: str) -> UserError:
    containing = [name for name in names if name_key(wanted) in name_key(name)]
    fix = spelling.suggestion(wanted, containing or names[:_MOST_COMPARED])
    return UserError(f"{printable(file)}: There is no {thing} {quoted(wanted)}. {fix}")
