"""How a held key, or a pull of the mouse, becomes a change to a node: fine at first, then fast."""

import math

from game.orbit.vectors import vector
from game.pilot.computer.editor import PlanEditor
from game.pilot.computer.nodes import Step

TIME = 3  # the fourth dial, after the three parts of the burn

_DELAY = 0.25  # s for which a press is one notch
_FIRST_RATE, _DOUBLING = 12.0, 0.2  # notches a second, and the seconds in which that doubles
_FASTEST = 1500.0  # notches a second
_FINE = 0.1
_TIME_NOTCH = 0.002  # paces


def notch(step: Step, dial: int) -> float:
    """For delta-v, the power of ten nearest to a ten-thousandth of the ship's speed."""
    if dial == TIME:
        return _TIME_NOTCH * step.pace
    return math.pow(10, round(math.log10(step.speed)) - 4)


def pulled(distance: float) -> float:
    """The notches for a pull of so many design units."""
    return distance / 8 + (distance / 16) ** 3


def turn(editor: PlanEditor, dial: int, notches: float) -> None:
    if (step := editor.step) is None:
        return
    amount = notches * notch(step, dial)
    if dial == TIME:
        editor.move_to(step.node.time + amount)
    else:
        parts = enumerate(step.node.change)
        editor.set_change(vector(part + amount * (axis == dial) for axis, part in parts))


class Dials:
    def __init__(self) -> None:
        self._held: dict[int, tuple[bool, float]] = {}  # which way, and for how long

    def hold(self, editor: PlanEditor, levels: list[float], fine: bool, dt: float) -> None:
        """`levels` run from -1 to 1, one for each dial."""
        for dial, level in enumerate(levels):
            way, age = self._held.pop(dial, (level > 0, -dt))
            if not level:
                continue
            age = age + dt if way == (level > 0) else 0.0
            self._held[dial] = (level > 0, age)
            rate = min(_FIRST_RATE * 2 ** min((age - _DELAY) / _DOUBLING, 20), _FASTEST)
            notches = math.copysign(1, level) if age == 0 else rate * dt * level**3 * (age > _DELAY)
            if notches:
                turn(editor, dial, notches * (_FINE if fine else 1))
