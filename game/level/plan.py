"""Plan files: burns to fly, in a level's own units."""

from pathlib import Path

from game.files import jsonc
from game.level.checks.validation import validated
from game.level.files import opened
from game.level.level import Burn, Level
from game.level.problems import LevelError, Report
from game.level.schema import PlanSpec


def load_plan(path: str | Path, level: Level) -> tuple[Burn, ...]:
    """The burns of a plan file, in order of time. Raises LevelError."""
    report, plan = Report(), None
    try:
        document = jsonc.read(Path(path))
        keys = document.value if isinstance(document.value, dict) else {}
        if keys.get("kind") == "replay":
            raise document.error(0, "This is a replay, not a plan. Open it with `watch`.")
        if "burns" in keys and keys.keys() & {"outcome", "arrival"}:  # From `solve` or `windows`.
            document.value = {"burns": keys["burns"]}
        top = opened(document, report)
        plan = validated(PlanSpec, top, level.si)
        for node, burn in zip(top["burns"].items(), plan.burns if plan else (), strict=False):
            on_surface = burn.up or burn.east or burn.north
            if on_surface and (burn.prograde or burn.radial or burn.normal):
                node.error(
                    'A burn is "up", "east" and "north", or else "prograde", "radial" and '
                    '"normal". Keep one kind, or make two burns.'
                )
    except jsonc.ReadError as error:
        report.unreadable(error)
    if plan is None or report.failed:
        raise LevelError(report.problems)
    return tuple(sorted((Burn(**dict(burn)) for burn in plan.burns), key=lambda burn: burn.at))
