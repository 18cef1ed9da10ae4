"""Whether the level in a replay is one of the game's own."""

import functools
import itertools
import re
from datetime import date
from typing import Literal, NamedTuple

from game.errors import UserError
from game.level import Level, level_from_document, load_level
from game.modes import courier, daily, tours
from game.runs.identity import level_hash
from game.runs.replay import Replay
from game.runs.verify import bundled_name

Kind = Literal["mission", "marathon", "daily", "tour", "courier", "other"]


class Origin(NamedTuple):
    """`name` is a bundled level's or pack's, a Daily's date or a tour's or route's number.

    The `title` of one of the game's own is the game's, whatever the file says.
    """

    kind: Kind
    name: str
    title: str


_known: dict[tuple[str, str, str], Origin] = {}


def origin_of(replay: Replay, level: Level) -> Origin:
    """`level` is the one that the replay holds."""
    key = (replay.hash, replay.name, level.title)
    if key not in _known:
        _known[key] = _look_up(replay, level)
    return _known[key]


def _look_up(replay: Replay, level: Level) -> Origin:
    if tour := tours.tour_of(replay):
        return Origin("tour", str(tour), tours.tour_level(tour).title)
    if route := courier.route_of(replay):
        return Origin("courier", str(route), courier.courier_level(route).title)
    if (day := _date_in(f"{replay.name} {level.title}")) and _is_daily(day, replay.hash):
        return Origin("daily", str(day), f"Daily {day}")
    if name := bundled_name(replay):
        return Origin("mission", name, load_level(name).title)
    return Origin("other", "", level.title)


def _date_in(text: str) -> date | None:
    found = re.search(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text)
    try:
        return date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None


@functools.cache
def _is_daily(day: date, wanted: str) -> bool:
    """Drafts are cheap to make. Which of them is the Daily takes a proof."""
    drafts = itertools.islice(daily.drafts(day), daily.MOST_DRAFTS)
    if all(level_hash(level_from_document(draft).document) != wanted for draft in drafts):
        return False
    try:
        return daily.prove(day).hash == wanted
    except UserError:
        return False
