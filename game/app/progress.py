"""The medals that a player holds across the campaign, and what they open."""

from collections import Counter
from collections.abc import Iterable, Mapping

from game.app.personal_best import MEDALS, PersonalBest


def medal_counts(bests: Iterable[PersonalBest]) -> Counter[str]:
    """For each medal, how many are that good or better. A mission gives up to two."""
    held = (medal for best in bests for medal in (best.time_medal, best.delta_v_medal) if medal)
    return Counter(lesser for medal in held for lesser in MEDALS[MEDALS.index(medal) :])


def shortfall(requires: Mapping[str, int], counts: Counter[str]) -> str:
    """What is still to be won, as in "3 more gold medals". Empty once there are enough."""
    missing = {medal: requires.get(medal, 0) - counts[medal] for medal in MEDALS}
    return " and ".join(
        f"{count} more {medal} medal{'s' * (count != 1)}"
        for medal, count in missing.items()
        if count > 0
    )
