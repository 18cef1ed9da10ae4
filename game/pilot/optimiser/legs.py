"""A flight as a list of legs, in each of which one set of keys is held."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.pilot.optimiser.keys import COAST, base_ticks_of
from game.pilot.optimiser.margins import needs_coast
from game.sim.command import Command, Held
from game.sim.components import Centre
from game.sim.mission.targets import Target


class Milestone(NamedTuple):
    """A waypoint: a target that is met `share` of the way through a leg, and stays met for `hold`.

    `fuel` is what is picked up there. `braking` is for a landing that is still to come: what it
    costs beyond the speed at which the ship would hit the ground.
    """

    target: Target
    share: float = 0.0
    fuel: float = 0.0
    hold: float = 0.0
    braking: float = 0.0


class Anchor(NamedTuple):
    """Ends a coast so many base ticks after its periapsis at a body, whenever that comes."""

    centre: Centre
    after: float


@dataclass(frozen=True, slots=True)
class KeyLeg:
    """`length` is in base ticks, and need not be whole until `held` fixes how it is flown."""

    command: Command
    length: float
    waypoints: tuple[Milestone, ...] = ()
    anchor: Anchor | None = None
    least: float = 0.0
    held: tuple[Held, ...] | None = None

    @property
    def burns(self) -> bool:
        return self.command.throttled

    @property
    def needs_coast(self) -> bool:
        """Whether a waypoint on it counts only with the engine off."""
        return any(needs_coast(point.target) for point in self.waypoints)

    def fixed(self, held: list[Held]) -> "KeyLeg":
        return replace(self, length=base_ticks_of(held), anchor=None, held=tuple(held))


# The last is an END, which holds the waypoints that finish the flight.
KeyLegs = tuple[KeyLeg, ...]

END = KeyLeg(COAST, 0.0, held=())


def held_of(legs: KeyLegs) -> list[Held]:
    """The commands of the legs that are fixed."""
    return [one for leg in legs for one in leg.held or ()]


def spliced(legs: KeyLegs, at: int, *new: KeyLeg) -> KeyLegs:
    """With `new` in place of one leg."""
    return (*legs[:at], *new, *legs[at + 1 :])


def without(legs: KeyLegs, at: int) -> KeyLegs:
    """The next leg takes over its waypoints."""
    moved = tuple(point._replace(share=0.0) for point in legs[at].waypoints)
    heir = replace(legs[at + 1], waypoints=moved + legs[at + 1].waypoints)
    return (*legs[:at], heir, *legs[at + 2 :])


def halves(leg: KeyLeg, share: float) -> tuple[KeyLeg, KeyLeg]:
    """The leg, cut in two at a share of its length."""
    early = (p._replace(share=p.share / share) for p in leg.waypoints if p.share < share)
    late = (
        p._replace(share=(p.share - share) / (1 - share)) for p in leg.waypoints if p.share >= share
    )
    return (
        KeyLeg(leg.command, leg.length * share, tuple(early)),
        KeyLeg(leg.command, leg.length * (1 - share), tuple(late), leg.anchor),
    )


def until(legs: KeyLegs, length: float) -> KeyLegs:
    """The first so many base ticks of legs that have no waypoints yet."""
    kept = []
    for leg in legs:
        kept.append(replace(leg, length=min(leg.length, max(length, 0.0))))
        if (length := length - leg.length) <= 0:
            break
    return tuple(kept)


def merged(legs: KeyLegs) -> KeyLegs:
    """With free neighbours that hold the same keys made one."""
    result = [legs[0]]
    for leg in legs[1:]:
        last = result[-1]
        if leg.command != last.command or leg.held is not None or last.held is not None:
            result.append(leg)
            continue
        length = last.length + leg.length
        cut = last.length / length if length else 0.0
        waypoints = (
            *(p._replace(share=p.share * cut) for p in last.waypoints),
            *(p._replace(share=cut + p.share * (1 - cut)) for p in leg.waypoints),
        )
        result[-1] = KeyLeg(leg.command, length, waypoints, leg.anchor, max(last.least, leg.least))
    return tuple(result)
