"""Checks that every Daily of a year can be won: python -m scripts.daily_year [FIRST-DAY] [DAYS]"""

import sys
from datetime import date, timedelta
from typing import NamedTuple

from game.modes.daily import daily_level, drafts, prove, today
from game.runs.verify import verify
from scripts.scripted_pilot import fly_by_prompts


class Checked(NamedTuple):
    """`by_prompts` is for a pilot with a person's reactions, at the first try."""

    verified: bool
    first_draft: bool
    by_prompts: bool
    seconds: float


def check(day: date) -> Checked:
    proof = prove(day)
    level = daily_level(proof)
    mission = fly_by_prompts(level, seed=day.toordinal(), patience=150).mission
    return Checked(
        verified=verify(proof).ok and proof.result.outcome == "won" and not level.warnings,
        first_draft=proof.level == next(drafts(day)),
        by_prompts=mission is not None and mission.outcome == "won",
        seconds=proof.result.seconds,
    )


def main(arguments: list[str]) -> int:
    first = date.fromisoformat(arguments[0]) if arguments else today()
    days = [first + timedelta(n) for n in range(int(arguments[1]) if arguments[1:] else 365)]
    found = []
    for day in days:
        found.append(check(day))
        if not all(found[-1]):
            print(day, found[-1], flush=True)
    verified, first_draft, by_prompts, seconds = zip(*found, strict=True)
    print(
        f"{sum(verified)} of {len(days)} proofs verify; {sum(first_draft)} are first drafts; "
        f"{sum(by_prompts)} were won by the prompts. "
        f"They take {min(seconds):.0f} to {max(seconds):.0f} s."
    )
    return 0 if all(verified) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
