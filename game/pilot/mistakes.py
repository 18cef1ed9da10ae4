"""Notices a newcomer's mistakes, so that the prompt and the result can name them."""

from dataclasses import dataclass
from typing import Literal

from game.orbit.vectors import ZERO
from game.pilot.guide.cue import ACTIONS, GET_READY, Cue, action_along
from game.planning.axes import on_orbit_axes
from game.sim.components import TICKS_PER_SECOND
from game.sim.readout import Readout

_SHOWN_TICKS = 4 * TICKS_PER_SECOND
_NOTICED_TICKS = 20  # A burn that was due for less than this cannot be said to be missed.


@dataclass(frozen=True, slots=True)
class Mistake:
    """In a burn that needed `action`."""

    kind: Literal["wrong way", "early", "overshot", "missed"]
    action: str


class Mistakes:
    """`latest` is the flight's last mistake, and `fresh` the same while it is worth telling of.

    `blamed` is the one, since the last objective was met, that would best explain a loss.
    """

    def __init__(self, time_scale: float) -> None:
        self.latest: Mistake | None = None
        self.fresh: Mistake | None = None
        self.blamed: Mistake | None = None
        self._far_off = 2 * GET_READY * time_scale
        self._shown_until = 0
        self._before = self._asked = Cue()  # at the last tick, and as the engine lit
        self._held: str | None = None
        self._due_since = 0

    def see(self, readout: Readout, cue: Cue) -> None:
        """Call it at every tick."""
        held = _held(readout)
        if held and held != self._held:
            self._asked, self._shown_until = Cue() if self._held else self._before, 0
        if mistake := self._burning(held, cue) if held else self._coasting(readout, cue):
            self.latest, self._shown_until = mistake, readout.ticks + _SHOWN_TICKS
            if not (mistake.kind == "missed" and self.blamed and self.blamed.kind == "overshot"):
                self.blamed = mistake  # A correction that was missed is the overshoot's fault.
        if cue.objective != self._before.objective:
            self.blamed = None
        if cue.phase != "burn":
            self._due_since = readout.ticks
        self._before, self._held = cue, held
        self.fresh = self.latest if readout.ticks < self._shown_until else None

    def _burning(self, held: str, cue: Cue) -> Mistake | None:
        asked = self._asked
        if cue.steered:  # Its engine stops by itself.
            return None
        if asked.action and {asked.action, held} in map(set, ACTIONS):
            return Mistake("wrong way", asked.action)
        if asked.action == held and asked.phase == "wait" and asked.countdown > self._far_off:
            return Mistake("early", held)
        return Mistake("overshot", held) if cue.phase == "release" and cue.progress < 1 else None

    def _coasting(self, readout: Readout, cue: Cue) -> Mistake | None:
        before = self._before
        was_due = before.phase == "burn" and readout.ticks - self._due_since > _NOTICED_TICKS
        gone = cue.phase == "wait" and cue.countdown > self._far_off
        if before.action and was_due and gone and not self._held:
            return Mistake("missed", before.action) if cue.objective == before.objective else None
        return None


def _held(readout: Readout) -> str | None:
    """The action that is nearest to the way that the engine pushes."""
    if readout.thrust == ZERO:
        return None
    return action_along(on_orbit_axes(readout.thrust, readout.state))
