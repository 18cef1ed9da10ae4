"""A player's whole marathons, pieced together from the runs in each level's records."""

from collections.abc import Iterable

from game.runs.category import CATEGORIES, Category, loosest
from game.runs.history import History, Run

Splits = tuple[int, ...]


class WholeMarathon(Run):
    """Its last run, with a split for each level, and the loosest category of all its attempts."""

    loosest: Category

    @property
    def category(self) -> Category:
        return self.loosest


def marathon_history(course_hash: str, levels: Iterable[History]) -> History:
    """A run's place in a marathon is only a claim. It counts if wins in every level bear it out."""
    reached: dict[Splits, Category] = {(): "pure"}
    runs: list[Run] = []
    for history in levels:
        runs = [*_continued(history, course_hash, reached)]
        loosest_first = sorted(runs, key=lambda run: -CATEGORIES.index(run.category))
        if not (reached := {run.result.splits: run.category for run in loosest_first}):
            break
    return History(tuple(runs), of_marathons=True)


def _continued(
    history: History, course_hash: str, reached: dict[Splits, Category]
) -> Iterable[WholeMarathon]:
    """The marathons that have `reached` this level, up to each win in it."""
    for run in history.wins:
        if (leg := run.marathon) and leg.hash == course_hash and leg.splits in reached:
            ticks = leg.before + run.result.ticks
            whole = {"ticks": ticks, "splits": (*leg.splits, ticks), "delta_v": 0.0}
            result = run.result.model_copy(update=whole)
            category = loosest((reached[leg.splits], leg.category or "pure", run.category))
            yield WholeMarathon.model_validate(dict(run, result=result, loosest=category))
