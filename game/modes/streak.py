"""Which Dailies the player has won, and on how many days running. Both come from stored runs."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal

from game.runs.records import Records

# A win counts toward a streak only if it was flown on the Daily's own date, in UTC.
Standing = Literal["tried", "won later", "won on the day"]
_RANKS: tuple[Standing, ...] = ("tried", "won later", "won on the day")


def standings(records: Records) -> dict[date, Standing]:
    found: dict[date, Standing] = {}
    for book, run in records.every_run():
        if run.counts and run.file.startswith("daily-") and (day := _date_of(book.title)):
            prompt = (run.date or "").startswith(str(day))
            standing = _RANKS[(1 + prompt) * (run.result.outcome == "won")]
            found[day] = max(standing, found.get(day, standing), key=_RANKS.index)
    return found


def _date_of(title: str) -> date | None:
    try:
        return date.fromisoformat(title.removeprefix("Daily "))
    except ValueError:
        return None


def streak(days: Mapping[date, Standing], today: date) -> int:
    """The days running up to today or, while today's is still to be won, up to yesterday."""
    return _running(days, today) or _running(days, today - timedelta(1))


def longest_streak(days: Mapping[date, Standing]) -> int:
    return max((_running(days, day) for day in days), default=0)


def _running(days: Mapping[date, Standing], last: date) -> int:
    count = 0
    while count < last.toordinal() and days.get(last - timedelta(count)) == "won on the day":
        count += 1
    return count
