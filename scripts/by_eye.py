"""Flies `moonshot` and `catch-the-station` with the guide off, in the real loop.

The machine pilot does what the words and the arrow on the screen say, some time after they are
drawn. It shows that the screen holds enough to win by, not that a person will find it. Exits 1
unless it wins at every reaction time.

    python -m scripts.by_eye
"""

import re
import sys
from collections import deque
from collections.abc import Callable
from unittest.mock import patch

from benchmarks._player import Player, playing
from game.level import load_level
from game.orbit.vectors import sub
from game.pilot.cockpit import Guidance
from game.pilot.guide.cue import action_along
from game.planning.axes import on_orbit_axes
from game.render.flight import bearings
from game.render.ui.labels import Labels
from game.render.widgets import Ui

_GLANCE = 3  # frames
_REACTIONS = (3, 4, 6)  # glances
_PATIENCE = 400  # glances
_KEYS = {"W": "prograde", "S": "retrograde", "A": "radial_in", "D": "radial_out"}
_WINDOW = r"leads by (\d+)°, needs (\d+)°"


class Lost(Exception):
    pass


class Eyes:
    def __init__(self, player: Player, name: str, reaction: int) -> None:
        self.player, self.flight = player, player.fly(load_level(name))
        self.flight.guidance = Guidance.NONE
        self._seen = deque([("", None)] * reaction, reaction)

    def glance(self) -> tuple[str, str | None]:
        """The words that were on the screen a moment ago, and the key nearest to the arrow."""
        for _ in range(_GLANCE - 1):
            self.player.frame(draw=False)
        with (
            patch.object(Labels, "add", autospec=True, side_effect=Labels.add) as labels,
            patch.object(Ui, "text", autospec=True, side_effect=Ui.text) as texts,
            patch.object(bearings, "draw_match", side_effect=bearings.draw_match) as arrow,
        ):
            self.player.frame()
        words = [" ".join(line.text for line in c.args[1].lines) for c in labels.call_args_list]
        words += [call.args[1] for call in texts.call_args_list]
        key = None
        if arrow.called:
            stage, body, _, pose = arrow.call_args.args
            theirs = stage.rails.state(body, pose.time, pose.primary).velocity
            key = action_along(on_orbit_axes(sub(theirs, pose.state.velocity), pose.state))
        oldest = self._seen[0]
        self._seen.append((" | ".join(words), key))
        return oldest

    def until(
        self, pattern: str, test: Callable[..., bool] | None = None, hold: str | None = None
    ) -> str:
        """Hold a key, or else skip whenever that is offered, until the words pass the test."""
        self.player.hold(hold)
        for glance in range(_PATIENCE):
            screen, _ = self.glance()
            found = re.search(pattern, screen)
            if found and (not test or test(*(float(n.replace(",", "")) for n in found.groups()))):
                self.player.hold(None)
                return screen
            if glance % 10 == 9 and " skips " in screen and not hold:
                self.player.tap("next_event")
        raise Lost(f"{pattern!r} in: {screen}")

    def fly_planned_burn(self, tool: str) -> None:
        self.player.tap(tool)
        self.until("Burn 1")
        self.player.tap("confirm")
        key = self.until("to fly the planned burn").partition("Hold  | ")[2][0]
        self.until("Let go|Mission complete", hold=_KEYS[key])


def moonshot(eyes: Eyes) -> None:
    eyes.until(_WINDOW, lambda leads, needs: abs(leads - needs) <= 9)
    eyes.until("The path meets the Moon", hold="prograde")
    eyes.until("plans a trim")
    eyes.fly_planned_burn("aim")
    eyes.until("Brake at Pe")
    eyes.fly_planned_burn("settle")
    eyes.until("Mission complete")


def catch_the_station(eyes: Eyes) -> None:
    eyes.until(_WINDOW, lambda leads, needs: abs(leads - needs) <= 3)
    eyes.until(r"Closest to Station ([\d,]+) km", lambda gap: gap < 500, hold="prograde")
    eyes.until("To match speed")
    for _ in range(_PATIENCE):
        if eyes.flight.report is None:
            eyes.player.hold(eyes.glance()[1])


def main() -> int:
    outcomes = []
    with playing() as player:
        player.app.window.native.size = (1024, 600)
        for name, fly in (("moonshot", moonshot), ("catch-the-station", catch_the_station)):
            for reaction in _REACTIONS:
                eyes = Eyes(player, name, reaction)
                try:
                    fly(eyes)
                    outcomes.append(eyes.flight.cockpit.readout.outcome)
                except Lost as missing:
                    outcomes.append(f"never saw {missing}")
                print(
                    f"{name:20}{1000 * reaction * _GLANCE // 60:5} ms  {outcomes[-1]}", flush=True
                )
    return int(set(outcomes) != {"won"})


if __name__ == "__main__":
    sys.exit(main())
