"""The pace of the campaign, read from each mission's three replays.

A mission has two good answers when its fast flight is 15% quicker than its cheap one, and the cheap
one uses 10% less fuel than the fast one. Name packs to see only those.
"""

import sys

from game.level.catalogue import packs
from game.runs.medals import replay_of
from game.sim.components import TICKS_PER_SECOND

_LONGEST_COAST = 5.0  # s
_QUICKER, _CHEAPER = 0.15, 0.10


def main(names: list[str]) -> None:
    print(f"{'mission':20}  proof  coast  engine   fast  cheap  quicker  cheaper")
    missions = brisk = two_answers = 0
    for pack in (pack for pack in packs() if pack.name in names or not names):
        print(pack.title)
        for entry in pack.entries:
            assert entry.level is not None
            proof, fast, cheap = (replay_of(entry.level, aim) for aim in ("proof", "fast", "cheap"))
            missions += 1
            if not (proof and fast and cheap):
                print(f"  {entry.name:18}  lacks a replay")
                continue
            coast = proof.longest_coast / TICKS_PER_SECOND
            lit = sum(ticks for command, ticks in proof.held if command.throttled)
            quicker = 1 - fast.result.ticks / cheap.result.ticks
            cheaper = 1 - cheap.result.delta_v / fast.result.delta_v
            brisk += coast <= _LONGEST_COAST
            two_answers += quicker >= _QUICKER and cheaper >= _CHEAPER
            print(
                f"  {entry.name:18} {proof.result.seconds:5.1f}s {coast:5.1f}s"
                f" {lit / proof.result.ticks:7.0%} {fast.result.seconds:5.1f}s"
                f" {cheap.result.seconds:5.1f}s {quicker:8.0%} {cheaper:8.0%}"
            )
    print(f"Of {missions} missions, {brisk} never coast over {_LONGEST_COAST:g} s in their proof,")
    print(f"and {two_answers} have two good answers.")


if __name__ == "__main__":
    main(sys.argv[1:])
