"""Numbers as the player reads them."""

import math
from dataclasses import dataclass

from game.orbit.sol import AU, DAY, YEAR
from game.sim.components import TICKS_PER_SECOND

NONE = "–"


def run_time(seconds: float) -> str:
    """The run timer: 0:06.42, and 1:00:06.42 past the hour."""
    whole, hundredths = divmod(round(seconds * 100), 100)
    return f"{_clock(whole)}.{hundredths:02}"


def number(value: float) -> str:
    """At least four significant digits, with thousands marked."""
    size = abs(value)
    if not math.isfinite(value):
        return "∞" if value > 0 else NONE
    if size >= 1e8 or 0 < size < 1e-4:
        return f"{value:.3e}"
    decimals = max(0, 3 - math.floor(math.log10(size) + 3e-5)) if size else 0
    return f"{value:,.{decimals}f}"


@dataclass(frozen=True, slots=True)
class Figures:
    """Quantities with their units or, in a system that has its own G, as bare numbers."""

    si: bool

    def distance(self, value: float) -> str:
        size = abs(value)
        if not self.si or not math.isfinite(value):
            return number(value)
        if size < 9_999.5:
            return f"{round(value):,} m"
        if size < 1e10:
            return f"{round(value / 1e3):,} km"
        return f"{number(value / AU)} AU"

    def speed(self, value: float) -> str:
        unit = " m/s" if self.si and math.isfinite(value) else ""
        return self.bare_speed(value) + unit

    def bare_speed(self, value: float) -> str:
        if not self.si or not abs(value) < 1e8:
            return number(value)
        return f"{value:,.0f}" if abs(value) >= 99.95 or value == 0 else f"{value:.1f}"

    def duration(self, value: float) -> str:
        if not math.isfinite(value):
            return number(value)
        value = max(value, 0.0)
        if not self.si:
            return f"{value:,.1f}" if 1 <= value < 1e7 else number(round(value, 4))
        if value < DAY:
            return _clock(int(value))
        if value < 1000 * DAY:
            days, rest = divmod(int(value), int(DAY))
            return f"{days} d {rest // 3600:02}:{rest // 60 % 60:02}"
        return f"{number(value / YEAR)} yr"


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else f"{minutes}") + f":{seconds % 60:02}"


def timer_text(ticks: int) -> str:
    return run_time(ticks / TICKS_PER_SECOND)


def lead_text(ticks: int) -> str:
    """Seconds behind (+) or ahead (−)."""
    return f"{ticks / TICKS_PER_SECOND:+.2f}".replace("-", "−")
