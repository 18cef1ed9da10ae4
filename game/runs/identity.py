"""Hashes: of any JSON data, and of the part of a level that decides a flight."""

import hashlib
import json
from typing import Any

from game.level.dates import looks_like_date

# Past this, a tool that knows only floats rewrites the digits of a whole number.
_EXACT = 1 << 53
_MOMENTS = ("start_time", "epoch", "time_of_periapsis")
# Keys of a level, or of anything in it, that change what is shown but not what is flown.
_SCENERY = frozenset(
    {"$schema", "title", "author", "briefing", "description", "source", "medals", "prompts"}
    | {"route", "text", "color", "appearance", "debrief", "guided"}
)


def digest(data: object) -> str:
    """A hash of JSON data that layout, the order of keys and `1` for `1.0` do not change."""
    text = json.dumps(whole_numbers(data), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def level_hash(document: dict[str, Any]) -> str:
    """What records are kept under. Rewording or repainting a level does not change it."""
    flown = _without_scenery(document)
    system = flown.get("system", flown)
    if isinstance(system, dict):
        system.pop("name", None)
        epoch = system.pop("epoch", None)
        if _has_dates(flown):  # Otherwise it only labels the clock.
            system["epoch"] = epoch
        if system is not flown:
            system.pop("free_flight", None)
    return digest(flown)


def _has_dates(data: Any) -> bool:
    if isinstance(data, dict):
        dated = any(looks_like_date(data.get(key)) for key in _MOMENTS)
        return dated or _has_dates(list(data.values()))
    return isinstance(data, list) and any(map(_has_dates, data))


def _without_scenery(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_scenery(item) for key, item in data.items() if key not in _SCENERY}
    return [_without_scenery(item) for item in data] if isinstance(data, list) else data


def whole_numbers(data: Any) -> Any:
    """The same JSON data, with 1 for every 1.0."""
    if isinstance(data, dict):
        return {key: whole_numbers(item) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [
            item if type(item) is int and abs(item) <= _EXACT else whole_numbers(item)
            for item in data
        ]
    if isinstance(data, int) and _EXACT < abs(data) < 1 << 1000:
        data = float(data)
    return int(data) if isinstance(data, float) and data.is_integer() else data
