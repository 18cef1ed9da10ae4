"""Sets each burn that was flown beside the one that was cued."""

import math
from dataclasses import dataclass

from game.orbit.vectors import dot, norm
from game.pilot.guide.cue import ACTIONS, GET_READY, Cue, direction_of
from game.planning.axes import on_orbit_axes
from game.sim.components import TICKS_PER_SECOND
from game.sim.readout import Readout

_SAME_BURN = 1.5 * TICKS_PER_SECOND  # Taps this close together are one burn.


@dataclass(slots=True)
class Grade:
    """`cued` is None for a burn that was not cued.

    `late` is in mission time, negative if early, and None if any moment would have done.
    """

    action: str
    cued: float | None
    late: float | None
    spent: float = 0.0


class Grader:
    def __init__(self, time_scale: float = math.inf) -> None:
        self._far_off = 2 * GET_READY * time_scale
        self.grades: list[Grade] = []
        self._awaited: Cue | None = None  # the last countdown
        self._open_until = -1.0  # the run timer's tick up to which the last burn can go on

    def see(self, before: Readout, cue: Cue, readout: Readout) -> None:
        """One tick: the instruments and the cue before it, and the instruments after."""
        spent = readout.delta_v_spent - before.delta_v_spent
        if spent <= 0:
            if cue.phase not in ("burn", "danger"):
                self._awaited = cue if cue.phase == "wait" else None
            return
        last = self.grades[-1] if readout.ticks <= self._open_until else None
        if not (last and norm(before.thrust) > 0):
            grade = self._begun(readout, before, cue)
            resumed = (
                last and last.action == grade.action and (grade.late is None or last.cued is None)
            )
            if not resumed:
                self.grades.append(grade)
        self.grades[-1].spent += spent
        self._open_until, self._awaited = readout.ticks + _SAME_BURN, None

    def _begun(self, readout: Readout, before: Readout, cue: Cue) -> Grade:
        """The burn that would begin with this tick."""
        push = on_orbit_axes(readout.path.push(before.time), before.state)
        if cue.action is None or dot(push, direction_of(cue.action)) < 0.5 * norm(push):
            actions = (action for pair in ACTIONS for action in pair)
            return Grade(max(actions, key=lambda way: dot(push, direction_of(way))), None, None)
        awaited = cue if cue.phase == "wait" else self._awaited
        if cue.phase == "wait" and cue.countdown > self._far_off:
            return Grade(cue.action, None, None)  # That cue is for a later burn.
        if awaited is None or (awaited.action, awaited.objective) != (cue.action, cue.objective):
            return Grade(cue.action, cue.delta_v, None)
        return Grade(cue.action, awaited.delta_v, before.time - awaited.time)
