"""What the game keeps about runs from one scene to the next."""

from collections.abc import Callable

from game.app.boards.reader import BoardReader
from game.app.runs.lineup import Lineup
from game.runs.livesplit import LiveSplit
from game.runs.records import Records
from game.runs.saves import Saves


class Keeper:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.records = Records(complain)
        self.saves = Saves(complain)
        self.lineup = Lineup(self.records)
        self.boards = BoardReader()
        self.livesplit: LiveSplit | None = None

    def close(self) -> None:
        self.records.refresh()
        self.boards.close()
        if self.livesplit:
            self.livesplit.close()
