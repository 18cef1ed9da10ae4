"""Reads the universe files of the Programming for Lovers gravity simulator.

The first line is the width of a square with a corner at the origin, and the second is G. Each
body then has six lines: `>Name`, `r, g, b`, mass, radius, `x, y` and `vx, vy`.
"""

import re
from collections import deque
from typing import NamedTuple

from game import units
from game.files.jsonc import ReadError, quoted
from game.level.fields import SMALLEST, as_name
from game.level.schema import MAX_BODIES
from game.sandbox.scenario import Scenario, named_apart
from game.sandbox.scenario_file import particles
from game.sandbox.schema import ParticleSpec

# In order of trust: a bare comma may be a decimal mark, and a space may group thousands.
_SEPARATORS = (r"\s*;\s*", r"\s*,\s+", r"\s*\t\s*", r",", r"\s+")


class _Line(NamedTuple):
    number: int
    text: str


def read_universe(text: str, file: str, name: str) -> Scenario:
    """Raises ReadError at the first bad line. Blank lines and comments are skipped."""
    reader = _Reader(text, file)
    width = reader.amount("the width of the universe", zero=False)
    G = reader.amount("the constant of gravity", zero=False)
    bodies = [reader.body()]
    while reader.lines:
        if len(bodies) == MAX_BODIES:
            raise ReadError(file, f"The limit is {MAX_BODIES:,} bodies.", reader.lines[0].number)
        bodies.append(reader.body())
    centre = (width / 2, width / 2, 0.0)
    return Scenario(name, named_apart(particles(bodies, G)), G, width=width, centre=centre)


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.lines = deque(
            _Line(number, line)
            for number, raw in enumerate(text.split("\n"), 1)
            if (line := raw.strip().strip("\ufeff\u200b")) and not line.startswith(("#", "//"))
        )
        self.line = _Line(1, "")

    def body(self) -> ParticleSpec:
        wanted = 'a body\'s name after ">", as in ">Io"'
        if not self._next(wanted).startswith(">"):
            raise self._error(f"Expected {wanted}, not {quoted(self.line.text)}.")
        try:
            name = as_name(self.line.text[1:])
        except ValueError as error:
            raise self._error(str(error)) from None
        colour = self._numbers(f"the colour of {quoted(name)}: red, green, blue", 3)
        if not all(0 <= part <= 255 and part.is_integer() for part in colour):
            raise self._error("A colour is three whole numbers from 0 to 255.")
        return ParticleSpec.model_construct(
            name=name,
            color=tuple(map(int, colour)),
            mass=self.amount(f"the mass of {quoted(name)}", zero=True),
            radius=self.amount(f"the radius of {quoted(name)}", zero=True),
            position=(*self._numbers(f"the position of {quoted(name)}: x, y", 2), 0.0),
            velocity=(*self._numbers(f"the velocity of {quoted(name)}: vx, vy", 2), 0.0),
        )

    def amount(self, wanted: str, zero: bool) -> float:
        value = self._number(self._next(wanted), wanted)
        if value < SMALLEST and not (zero and value == 0):
            least = f"{'0, or ' if zero else ''}{SMALLEST:g} or more"
            raise self._error(f"Expected {wanted}, which is {least}, not {quoted(self.line.text)}.")
        return value

    def _numbers(self, wanted: str, count: int) -> list[float]:
        text = self._next(wanted)
        for separator in _SEPARATORS:
            if len(words := re.split(separator, text[:500])) == count and len(text) <= 500:
                return [self._number(word, wanted) for word in words]
        raise self._error(f"Expected {wanted}, not {quoted(text)}.")

    def _number(self, word: str, wanted: str) -> float:
        try:
            return units.parse(word, "number")
        except units.QuantityError as error:
            raise self._error(f"This line should be {wanted}. {error}") from None

    def _next(self, wanted: str) -> str:
        if not self.lines:
            raise self._error(f"The file ends too soon. Add a line with {wanted}.")
        self.line = self.lines.popleft()
        return self.line.text

    def _error(self, reason: str) -> ReadError:
        return ReadError(self.file, reason, self.line.number)
