"""Plan files: burns to fly, in a level's own units."""

from pathlib import Path

from game import jsonc
from game.level.files import opened
from game.level.level import Burn, Level
from game.level.problems import LevelError, Report
from game.level.schema import PlanSpec
from game.level.validation import validated


def load_plan(path: str | Path, level: Level) -> tuple[Burn, ...]:
    """The burns of a plan file, in order of time. Raises LevelError."""
    report, plan = Report(), None
    try:
        plan = validated(PlanSpec, opened(jsonc.read(Path(path)), report), level.si)
    except jsonc.ReadError as error:
        report.unreadable(error)
    if plan is None or report.failed:
        raise LevelError(report.problems)
    return tuple(sorted((Burn(**dict(burn)) for burn in plan.burns), key=lambda burn: burn.at))
