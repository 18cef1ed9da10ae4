"""What the game keeps about runs from one scene to the next."""

from collections.abc import Callable

from game.level import Level
from game.runs.livesplit import LiveSplit
from game.runs.medals import proof_of
from game.runs.records import Records, key_of
from game.runs.replay import Replay
from game.runs.saves import Saves
from game.runs.stored import Refused

FASTEST, CHEAPEST, RIVAL, PROOF, NOBODY = "Your fastest", "Your cheapest", "Replay", "Proof", "Off"
HIGHEST = "Your best"


class Keeper:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.records = Records(complain)
        self.saves = Saves(complain)
        self.livesplit: LiveSplit | None = None
        self._ghost = FASTEST
        self._rivals: dict[str, Replay] = {}  # by the level's key

    def race(self, level: Level, replay: Replay) -> None:
        """Make any replay the level's ghost."""
        self._rivals[key_of(level)], self._ghost = replay, RIVAL

    def next_ghost(self, level: Level) -> str:
        """Go round the ghosts that the level has, and say which it is now."""
        names = [*self._ghosts(level), NOBODY]
        self._ghost = names[(names.index(self._chosen(level)) + 1) % len(names)]
        return self._ghost

    def ghost(self, level: Level) -> tuple[str, Replay] | None:
        name = self._chosen(level)
        try:
            replay = self._ghosts(level).get(name, lambda: None)()
        except Refused:  # The record stands, though its replay has been deleted.
            return None
        return (name, replay) if replay else None

    def _chosen(self, level: Level) -> str:
        offered = [*self._ghosts(level), NOBODY]
        return next(name for name in (self._ghost, FASTEST, HIGHEST, NOBODY) if name in offered)

    def _ghosts(self, level: Level) -> dict[str, Callable[[], Replay]]:
        book, ghosts = self.records.book(level), dict[str, Callable[[], Replay]]()
        if front := book.history.front:
            ghosts[FASTEST] = lambda: book.replay_of(front[0])
        if len(front) > 1:
            ghosts[CHEAPEST] = lambda: book.replay_of(front[-1])
        if highest := book.history.highest:
            ghosts[HIGHEST] = lambda: book.replay_of(highest)
        if rival := self._rivals.get(key_of(level)):
            ghosts[RIVAL] = lambda: rival
        if proof := proof_of(level):
            ghosts[PROOF] = lambda: proof
        return ghosts

    def close(self) -> None:
        self.records.refresh()
        if self.livesplit:
            self.livesplit.close()
