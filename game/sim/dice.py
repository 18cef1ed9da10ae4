"""A small random generator on integers, so that a seed means the same for ever."""

from collections.abc import Sequence
from typing import TypeVar

from game.orbit import exact

T = TypeVar("T")
_MASK = (1 << 64) - 1
_ONSETS = ("B", "C", "D", "H", "K", "L", "M", "N", "P", "R", "S", "T", "V", "Th", "Br", "Kr")
_MIDDLES = ("al", "ar", "el", "en", "er", "il", "in", "ol", "or", "ul", "un", "yr")
_ENDINGS = ("a", "is", "on", "us", "ia", "os", "ea", "eth", "im", "une")


class Dice:
    """Steele, Lea and Flood's SplitMix64."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def roll(self) -> int:
        """The next 64 bits."""
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll() % len(choices)]

    def between(self, low: float, high: float) -> float:
        return tidy(low + (high - low) * (self.roll() >> 11) / (1 << 53))

    def scale(self, low: float, high: float) -> float:
        """Even in the logarithm."""
        return tidy(low * exact.power(high / low, self.between(0.0, 1.0)))

    def angle(self) -> int:
        """In degrees."""
        return self.roll() % 360

    def name(self) -> str:
        """For an invented world."""
        return "".join(self.pick(part) for part in (_ONSETS, _MIDDLES, _ENDINGS))


def tidy(value: float, figures: int = 5) -> float:
    """To the few figures that an author might write."""
    return float(f"{value:.{figures}g}")
