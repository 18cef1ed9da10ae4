"""What `check` says about a pack, for people and for programs."""

import dataclasses
from collections import Counter
from pathlib import Path
from typing import Any

from game.files.jsonc import plain, printable
from game.level import Problem
from game.level.packs.pack import Entry, Pack
from game.runs.medals import proof_of
from game.runs.verify import verify


def as_data(pack: Pack) -> dict[str, Any]:
    """It has the keys that a level's report has, and more."""

    def shown(file: str | Path) -> str:
        """A file of a zip is named by the zip, and not by the place where it was unpacked."""
        unpacked = pack.source.is_file() and Path(file).is_relative_to(pack.root)
        return str(pack.source / Path(file).relative_to(pack.root) if unpacked else file)

    problems = [dataclasses.replace(p, file=shown(p.file)) for p in pack.all_problems()]
    return {
        "ok": bool(pack.entries) and all(problem.severity != "error" for problem in problems),
        "problems": [dataclasses.asdict(problem) for problem in problems],
        "bodies": [],
        "ideal_delta_v": None,
        "title": pack.title,
        "author": pack.author,
        "description": pack.description,
        "levels": [
            {
                "file": shown(entry.path),
                "title": entry.title,
                "ok": entry.level is not None,
                "proved": is_proved(entry),
            }
            for entry in pack.entries
        ],
    }


def as_text(name: str, report: dict[str, Any]) -> str:
    problems = [Problem(**problem) for problem in report["problems"]]
    lines = [str(problem) for problem in problems]
    if report["levels"]:
        lines += [""] * bool(lines) + [plain(report["title"])]
    for number, level in enumerate(report["levels"], start=1):
        state = "proved" if level["proved"] else "no proof" if level["ok"] else "has errors"
        lines.append(f"{number:>3}  {level['title']} ({state})")
    counts = Counter(problem.severity for problem in problems)
    verdict = ["ok"] if report["ok"] else [] if counts["error"] else ["no levels"]
    verdict += [f"{count} {kind}{'s' * (count > 1)}" for kind, count in sorted(counts.items())]
    return "\n".join([*lines, f"{printable(name)}: {', '.join(verdict)}"])


def is_proved(entry: Entry) -> bool:
    """Whether a replay beside the level wins it, when flown again."""
    proof = proof_of(entry.level) if entry.level else None
    return proof is not None and verify(proof).ok
