"""Checks that every Daily of a year can be won.

python -m scripts.daily_year [FIRST-DAY] [DAYS] [--proofs]

With --proofs, no pilot with a person's reactions tries them, which halves the time.
"""

import sys
from datetime import date, timedelta
from typing import NamedTuple

from game.modes.daily import daily_level, drafts, kind_of, prove, today
from game.runs.verify import verify
from scripts.scripted_pilot import fly_by_prompts


class Checked(NamedTuple):
    """`by_prompts` is for a pilot with a person's reactions, at the first try."""

    verified: bool
    first_draft: bool
    by_prompts: bool | None
    seconds: float


def check(day: date, prompts: bool = True) -> Checked:
    proof = prove(day)
    level = daily_level(proof)
    mission = fly_by_prompts(level, seed=day.toordinal(), patience=150).mission if prompts else None
    return Checked(
        verified=verify(proof).ok and proof.result.outcome == "won" and not level.warnings,
        first_draft=proof.level == next(drafts(day)),
        by_prompts=mission and mission.outcome == "won",
        seconds=proof.result.seconds,
    )


def main(arguments: list[str]) -> int:
    prompts = "--proofs" not in arguments
    arguments = [word for word in arguments if word != "--proofs"]
    first = date.fromisoformat(arguments[0]) if arguments else today()
    days = [first + timedelta(n) for n in range(int(arguments[1]) if arguments[1:] else 365)]
    found = []
    for day in days:
        found.append(check(day, prompts))
        if False in found[-1]:
            print(day, kind_of(day), found[-1], flush=True)
    verified, first_draft, by_prompts, seconds = zip(*found, strict=True)
    print(
        f"{sum(verified)} of {len(days)} proofs verify; {sum(first_draft)} are first drafts; "
        f"they take {min(seconds):.0f} to {max(seconds):.0f} s."
    )
    if prompts:
        print(f"{by_prompts.count(True)} were won by the prompts.")
    return 0 if all(verified) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
