"""Measures the longest wait in each bundled mission, in the real loop, for a player who skips.

The machine pilot obeys the cues, and presses Space a quarter of a second after it is offered. A
wait is real time in which no key is down. Exits 1 if any is over 3 s, a skip takes over 2 s, or a
mission is not won. With --late, every key goes down and up a fifth of a second after its cue.

    python -m scripts.waiting [--late] [NAME ...]
"""

import sys
import time
from collections import deque
from dataclasses import dataclass

from benchmarks._player import Player, playing
from game.level import Level, catalogue

LONGEST_WAIT, LONGEST_SKIP = 3.0, 2.0  # s
_FRAME = 1 / 60
_REACTION_FRAMES = 15
_LATE_FRAMES = 12
_PATIENCE = 180  # s


@dataclass
class Waits:
    outcome: str = ""
    played: float = 0.0  # real seconds
    timer: float = 0.0
    wait: float = 0.0  # the longest
    skip: float = 0.0


def measure(player: Player, level: Level, late_frames: int = 0) -> Waits:
    """A frame counts for a sixtieth of a second, or for the time that its ticks took if longer."""
    flight, found = player.fly(level), Waits()
    cockpit, idle, skipping, offered = flight.cockpit, 0.0, 0.0, 0
    asked: deque[str | None] = deque([None] * late_frames)
    while flight.report is None and found.played < _PATIENCE:
        cue = cockpit.cue
        asked.append(cue.action if cue.phase in ("burn", "burning", "danger") else None)
        player.hold(held := asked.popleft())
        offered = offered + 1 if not (held or cockpit.warp.skipping) and cockpit.next_stop else 0
        if pressed := offered == _REACTION_FRAMES:
            player.tap("next_event")
            offered = 0
        elif flight.waiting and not (offered or cue.thinking or any(asked) or held):
            player.tap("confirm")
        took = max(player.frame(draw=False, clock=time.process_time) / 1000, _FRAME)
        idle = 0.0 if held or pressed else idle + took
        skipping = skipping + took if cockpit.warp.skipping else 0.0
        found.played += took
        found.wait, found.skip = max(found.wait, idle), max(found.skip, skipping)
    found.outcome, found.timer = cockpit.readout.outcome, flight.world.ticks * _FRAME
    return found


def main(arguments: list[str]) -> int:
    names = [name for name in arguments if name != "--late"]
    late_frames = _LATE_FRAMES if "--late" in arguments else 0
    levels = [entry.level for pack in catalogue.packs() for entry in pack.entries]
    failed = False
    print(f"{'mission':20}{'outcome':>12}{'played':>8}{'timer':>8}{'wait':>7}{'skip':>7}")
    with playing() as player:
        for level in levels:
            if level and (level.name in names or not names):
                found = measure(player, level, late_frames)
                failed |= found.outcome != "won"
                failed |= found.wait > LONGEST_WAIT or found.skip > LONGEST_SKIP
                figures = f"{found.played:8.1f}{found.timer:8.1f}{found.wait:7.2f}{found.skip:7.2f}"
                print(f"{level.name:20}{found.outcome:>12}{figures}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
