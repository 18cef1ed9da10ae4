"""What `check` says about a file, for people and for programs."""

import dataclasses
import math
import unicodedata
from typing import Any

from game import units
from game.files.jsonc import printable
from game.level.ideal import ideal_delta_v
from game.level.level import Level
from game.level.loader import Checked
from game.sim import Body, Kepler


def as_data(checked: Checked, time: float) -> dict[str, Any]:
    """Figures are in the level's own units."""
    level = checked.level
    return {
        "ok": level is not None,
        "problems": [dataclasses.asdict(problem) for problem in checked.problems],
        "bodies": _bodies(level, time) if level else [],
        "ideal_delta_v": ideal_delta_v(level) if level else None,
    }


def as_text(file: str, checked: Checked, time: float | None) -> str:
    """The problems, then the bodies of a file that loads. Their positions need a `time`."""
    lines, level = [str(problem) for problem in checked.problems], checked.level
    if level is not None:
        lines += [""] * bool(lines) + _table(level, time)
        if (ideal := ideal_delta_v(level)) is not None:
            lines.append(f"Ideal delta-v: {units.describe(ideal, 'speed', level.si)}")
    verdict = ["ok"] if level else []
    for severity in ("error", "warning"):
        if count := [problem.severity for problem in checked.problems].count(severity):
            verdict.append(f"{count} {severity}{'s' * (count > 1)}")
    return "\n".join([*lines, f"{printable(file)}: {', '.join(verdict)}"])


def _bodies(level: Level, time: float) -> list[dict[str, Any]]:
    world = level.blueprint.draft
    rails = world.rails
    return [
        {
            "name": body.name,
            "around": rails.name(kepler.primary)
            if (kepler := world.find(entity, Kepler))
            else None,
            "mu": rails.mu(entity),
            "radius": body.radius,
            "period": rails.period(entity),
            "soi": rails.soi(entity),
            "position": rails.state(entity, time).position,
        }
        for entity, body in world.each(Body)
    ]


def _table(level: Level, time: float | None) -> list[str]:
    def show(value: float, dimension: units.Dimension = "length") -> str:
        return "-" if value == math.inf else units.describe(value, dimension, level.si)

    rows = [["Body", "Around", "Radius", "Period", "Sphere of influence", "Position"]]
    rows += [
        [
            body["name"],
            body["around"] or "-",
            show(body["radius"]),
            show(body["period"], "time"),
            show(body["soi"] or math.inf),
            ", ".join(map(show, body["position"])),
        ]
        for body in _bodies(level, time or 0.0)
    ]
    widths = [max(_width(row[column]) for row in rows) for column in range(5 + (time is not None))]
    return [
        "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=False)).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    """In a terminal's cells."""
    wide = [unicodedata.east_asian_width(c) in "WF" for c in text if not unicodedata.combining(c)]
    return len(wide) + wide.count(True)
