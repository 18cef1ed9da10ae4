"""Dates, as seconds from J2000 in TDB, which has no leap seconds."""

import re
from datetime import datetime, timedelta

from game.files.jsonc import quoted

J2000 = datetime(2000, 1, 1, 12)
_DATE = re.compile(r"\s*\d{1,4}[-/.–]\w{1,9}[-/.–]\d{1,4}(?![\d.])")
_EXAMPLE = 'Write year, month and day, as in "1977-08-20" or "1977-08-20T14:29".'


class Date(float):
    """Seconds from J2000, where a plain float is a time on the rails' own clock."""


def looks_like_date(value: object) -> bool:
    return isinstance(value, str) and bool(_DATE.match(value))


def parse_date(value: object) -> Date:
    """An ISO 8601 date, with or without a time. Raises ValueError."""
    text = re.sub(r"\s*(TDB|TT|UTC?)$", "", str(value).strip().upper().replace("–", "-"))
    try:
        moment = datetime.fromisoformat(text if isinstance(value, str) else "")
    except ValueError:
        raise ValueError(f"{quoted(value)} is not a date. {_EXAMPLE}") from None
    offset = moment.utcoffset() or timedelta()
    return Date((moment.replace(tzinfo=None) - J2000 - offset).total_seconds())


def calendar_date(seconds: float) -> datetime | None:
    """None outside the years 1 to 9999."""
    try:
        return J2000 + timedelta(seconds=seconds)
    except OverflowError:
        return None
