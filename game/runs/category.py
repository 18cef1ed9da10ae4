"""What helped a pilot, and the category of run that follows from it."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from pydantic import Field

from game.runs.stored import Count, Flag, Stored

Category = Literal["pure", "open", "guided", "tool"]
CATEGORIES: Final[tuple[Category, ...]] = ("pure", "open", "guided", "tool")  # strictest first

ROUTE_SHOWN, CUES_SHOWN = 2, 3  # levels of `hint`


class Aids(Stored):
    """`pauses`, `planner` and `assists` count from the start of the timer.

    `hint` is the most that the guide showed: 1 a sentence, 2 the route, 3 the cues. A sentence
    that was read only before the start is not counted.
    """

    pauses: Count = 0
    planner: Flag = False
    assists: Flag = False
    hint: Annotated[Count, Field(le=CUES_SHOWN)] = 0

    @property
    def category(self) -> Category:
        if self.hint >= ROUTE_SHOWN:
            return "guided"
        return "open" if self.used else "pure"

    @property
    def used(self) -> list[str]:
        """Each aid, in a word or two."""
        words = {
            f"{self.pauses} pause{'s' * (self.pauses != 1)}": self.pauses,
            "planner": self.planner,
            "assists": self.assists,
            ("", "hint", "route shown", "cues shown")[self.hint]: self.hint,
        }
        return [word for word, applies in words.items() if applies]


def loosest(categories: Iterable[Category]) -> Category:
    """The category of a run that is made of these."""
    return max(categories, key=CATEGORIES.index, default="pure")
