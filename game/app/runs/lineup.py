"""Which runs fly as ghosts."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.files import jsonc
from game.level import Level
from game.runs.history import Run
from game.runs.medals import author_runs, proof_of
from game.runs.records import Records, key_of
from game.runs.replay import Replay, Result
from game.runs.stored import Refused

MOST_GHOSTS = 5
FASTEST, CHEAPEST, HIGHEST, PROOF = "Your fastest", "Your cheapest", "Your best", "Proof"

_LONGEST_NAME = 20


class Offer(NamedTuple):
    """`load` raises Refused if the replay's file is gone."""

    result: Result
    load: Callable[[], Replay]


class Lineup:
    """Ghosts are chosen by name, so a choice holds from level to level. The first is the rival."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._chosen = [FASTEST, HIGHEST]
        self._invited: dict[str, dict[str, Replay]] = {}  # by the level's key, and by name

    def offered(self, level: Level) -> dict[str, Offer]:
        book = self._records.book(level)
        history = book.history
        own: dict[str, Run | None] = {FASTEST: history.fastest, HIGHEST: history.highest}
        own[CHEAPEST] = history.cheapest if len(history.front) > 1 else None
        for category, runs in history.by_category.items():
            if runs.fastest not in own.values():
                own[f"{FASTEST}, {category}"] = runs.fastest
        others = self._invited.get(key_of(level), {}) | author_runs(level)
        if proof := proof_of(level):
            others[PROOF] = proof
        offers = {
            n: Offer(run.result, partial(book.replay_of, run)) for n, run in own.items() if run
        }
        return offers | {name: _at_hand(replay) for name, replay in others.items()}

    def chosen(self, level: Level) -> list[str]:
        offered = self.offered(level)
        return [name for name in self._chosen if name in offered][:MOST_GHOSTS]

    def replays(self, level: Level, names: list[str] | None = None) -> dict[str, Replay]:
        """Those named, or else those chosen. A record stands though its replay was deleted."""
        offered, found = self.offered(level), {}
        for name in self.chosen(level) if names is None else names:
            with contextlib.suppress(Refused):
                found[name] = offered[name].load()
        return found

    def toggle(self, level: Level, name: str) -> None:
        if name in self.chosen(level):
            self._chosen.remove(name)
        else:
            self._lead_with(level, name)

    def _lead_with(self, level: Level, name: str) -> None:
        """The latest to join is the rival, and a sixth takes the place of the earliest."""
        dropped = [
            name,
            *[other for other in self.chosen(level) if other != name][MOST_GHOSTS - 1 :],
        ]
        self._chosen = [name, *(other for other in self._chosen if other not in dropped)]

    def invite(self, level: Level, replay: Replay) -> None:
        """Make any replay the level's rival."""
        offered = self.offered(level)
        name = next((name for name, offer in offered.items() if offer.result == replay.result), "")
        if not name:
            name = stem = name_of(replay)
            number = 1
            while name in offered or name in (FASTEST, CHEAPEST, HIGHEST):
                name = f"{stem} {(number := number + 1)}"
            self._invited.setdefault(key_of(level), {})[name] = replay
        self._lead_with(level, name)


def name_of(replay: Replay) -> str:
    return jsonc.plain(replay.runner or "")[:_LONGEST_NAME] or "Replay"


def _at_hand(replay: Replay) -> Offer:
    return Offer(replay.result, lambda: replay)
