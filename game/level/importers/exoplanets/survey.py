"""What a catalogue knows of one planetary system. Figures are SI, and None where unknown."""

from collections.abc import Collection
from dataclasses import dataclass, field

from game import units
from game.errors import UserError
from game.files.jsonc import printable, quoted
from game.level.importers import names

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
    if not hosts:
        raise UserError(f"{printable(file)}: There are no planets around a star in this file.")
    if wanted is None:
        offered = [host for host in hosts if host in usable]
        if len(offered) > 1:
            raise names.choice_needed(file, offered, "stars with planets", "--star")
        return next(iter(offered or hosts))
    if found := names.matching(hosts, wanted):
        return found[0]
    raise names.no_such_name(file, wanted, list(hosts), "star")
