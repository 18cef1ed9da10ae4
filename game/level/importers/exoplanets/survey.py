"""What a catalogue knows of one planetary system. Figures are SI, and None where unknown."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

from game import spelling, units
from game.errors import UserError
from game.files.jsonc import plain, printable, quoted

MAX_PLANETS = 100

_BLANKS = {"", "-", "--", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}


@dataclass(slots=True)
class Observed:
    """A star or a planet. The orbit of the second star of a pair is that of the pair."""

    name: str
    mass: float | None = None
    radius: float | None = None
    temperature: float | None = None
    period: float | None = None
    axis: float | None = None
    eccentricity: float | None = None
    separation: float | None = None  # As seen on the sky, so at most the true distance.

    @property
    def placed(self) -> bool:
        """Whether anything tells the size of its orbit."""
        return any((self.period, self.axis, self.separation))


@dataclass(slots=True)
class Host:
    """One star, or a pair, with the planets around it. `notes` are for the user."""

    name: str
    credit: str
    stars: list[Observed]
    planets: list[Observed]
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # For each such planet, the reason.


def tidy_name(text: str) -> str:
    return " ".join(plain(unicodedata.normalize("NFC", text)).split())[:80]


def name_key(name: str) -> str:
    """The same for "TRAPPIST-1" and "trappist 1"."""
    return re.sub(r"[\s_\-–]", "", name.casefold())


def is_blank(text: str) -> bool:
    return text.strip().lower() in _BLANKS


def figure(text: str, field_name: str, unit: float) -> float | None:
    """A cell as a figure, or None if it is blank. Raises ValueError."""
    if is_blank(text):
        return None
    number = units.parse(text, "number")
    if field_name == "eccentricity":
        if not 0 <= number < 1:
            raise ValueError(f"An eccentricity is from 0 to below 1, not {quoted(text)}.")
    elif not 1e-9 < number < 1e12:
        raise ValueError(f"Expected a positive figure of a likely size, not {quoted(text)}.")
    return number * unit


def choose(
    hosts: dict[str, Collection[str]], usable: Collection[str], wanted: str | None, file: str
) -> str:
    """The host that `wanted` names, given each one's other names. Raises UserError.

    Only `usable` hosts are offered. With none, the first is taken, and reading it says why not.
    """
    file = printable(file)
    if not hosts:
        raise UserError(f"{file}: There are no planets around a star in this file.")
    if wanted is None:
        offered = [host for host in hosts if host in usable]
        if len(offered) <= 1:
            return next(iter(offered or hosts))
        listed = ", ".join(map(quoted, offered[:20])) + (", ..." if len(offered) > 20 else ".")
        raise UserError(
            f"{file}: There are {len(offered):,} stars with planets. "
            f"Choose one with --star: {listed}"
        )
    for host, aliases in hosts.items():
        if name_key(wanted) in map(name_key, (host, *aliases)):
            return host
    raise UserError(
        f"{file}: There is no star {quoted(wanted)}. {spelling.suggestion(wanted, hosts)}"
    )
