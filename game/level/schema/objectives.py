"""The keys of each type of objective, and the Objective that they make."""

import math
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from game.files.jsonc import quoted
from game.level import fields as f
from game.level.problems import KeysError
from game.level.schema.base import (
    MAX_GROUP,
    Part,
    Spec,
    Word,
    key,
)
from game.orbit import exact
from game.sim.components import Centre
from game.sim.mission.objectives import Escape, Land, Objective, OrbitGoal, Reach, Rendezvous
from game.sim.mission.targets import DEFAULT_ANGLE, Band

_DEFAULT_TOLERANCE = (0.0, 0.05)
_WIDEST_TOLERANCE = 1000  # times the distance that it is of
_DEFAULT_PAD = 0.01  # of a body's radius


class Subject(NamedTuple):
    """The body or pair that an objective names."""

    centre: Centre
    name: str
    mu: float
    radius: float
    sphere: float  # of influence


class FareSpec(Spec):
    """What an objective pays in a score attack."""

    ideal: f.Speed = key("The delta-v that it should take from the objective before.")
    points: Annotated[int, f.whole(0, 1_000_000)] = key("The points for wasting none.", 100)
    seconds: f.RealTime = key("The real seconds that it puts on the clock.")


class ObjectiveSpec(Spec):
    text: f.Text = key("What the player is told to do (default: made from the other keys).", "")
    fare: FareSpec | None = key('What it pays, in a level with a "clock".', None)
    deploy: f.Name | None = key("The name of a craft that is left where it is met.", None)


class SingleSpec(ObjectiveSpec):
    """An objective about the body that its key `subject` names, or if `orbited`, a body or pair."""

    subject: ClassVar[str] = "body"
    orbited: ClassVar[bool] = False
    rivals: ClassVar[tuple[tuple[str, ...], ...]] = ()  # keys of which only one may be given

    def objective(self, about: Subject) -> Objective:
        """Without its text, hold or craft, which the loader adds. Raises KeysError."""
        raise NotImplementedError


class TargetSpec(SingleSpec):
    window_after: f.TimeOrZero | None = key(
        "Moves the target along its orbit so that the transfer window opens after this long.", None
    )
    hold: f.TimeOrZero = key("The mission time for which it must stay met.", 0)


class OrbitGoalSpec(TargetSpec):
    """Met when the body is the primary, the engine is off and the orbit is in the band."""

    subject, orbited = "around", True
    rivals = (
        ("radius", "altitude", "periapsis"),
        ("radius", "altitude", "apoapsis"),
        ("radius", "altitude", "period"),
    )

    type: Word[Literal["orbit"]] = key("Be in a given orbit.")
    around: f.Names = key("The body or pair to orbit.")
    radius: f.Length | None = key("Both apsides, from the centre.", None)
    altitude: f.SignedLength | None = key("Both apsides, from the surface.", None)
    periapsis: f.Length | None = key("The lowest point, from the centre.", None)
    apoapsis: f.Length | None = key("The highest point, from the centre.", None)
    period: f.Time | None = key("The time of one lap, on an orbit of any shape.", None)
    tolerance: f.Tolerance | None = key(
        'How far off a size may be: a length, or a share of it (default "5%").', None
    )
    inclination: f.Angle | None = key("The tilt, to within one degree.", None)
    node: f.Angle | None = key("The angle from +X to the ascending node.", None)
    argument_of_periapsis: f.Angle | None = key("The angle from the node to the periapsis.", None)
    angle: f.Angle | None = key("How far off those two may be (default 5 degrees).", None)

    def objective(self, about: Subject) -> Objective:
        both = self.radius if self.altitude is None else about.radius + self.altitude
        low, high = both or self.periapsis, both or self.apoapsis
        if both is not None and both <= 0:
            raise KeysError("altitude", "This is at or past the centre of the body. Raise it.")
        if low is not None and high is not None and low > high:
            raise KeysError("apoapsis", "The apoapsis is below the periapsis. Swap them.")
        if self.inclination is not None and not 0 <= self.inclination <= math.pi + 1e-3:
            raise KeysError("inclination", "An orbit's inclination is from 0 to 180 degrees.")
        if self.angle is not None and self.angle <= 0:
            raise KeysError("angle", "No orbit is that exact. Give an angle above zero.")
        return OrbitGoal(
            about.centre,
            None if low is None else self._band(low),
            None if high is None else self._band(high),
            self.inclination,
            None if self.period is None else self._axis(self.period, about.mu),
            self.node,
            self.argument_of_periapsis,
            self.angle or DEFAULT_ANGLE,
        )

    def _band(self, r: float) -> Band:
        length, share = self.tolerance or _DEFAULT_TOLERANCE
        if length + share * r > _WIDEST_TOLERANCE * r:
            raise KeysError(
                "tolerance",
                f"This is over {_WIDEST_TOLERANCE:,} times the size of the orbit. Narrow it.",
            )
        return Band(r - length - share * r, r + length + share * r)

    def _axis(self, period: float, mu: float) -> Band:
        """By Kepler's third law. A share is of the period, and a length of the axis."""
        axis = exact.cbrt(mu * (period / math.tau) * (period / math.tau))
        band, (length, share) = self._band(axis), self.tolerance or _DEFAULT_TOLERANCE
        ends = max(1 - share, 0.0), 1 + share
        return band if length else Band(*(axis * exact.cbrt(end * end) for end in ends))


class ReachSpec(TargetSpec):
    """Met when the ship is that near, however briefly."""

    rivals = (("within", "altitude"),)

    type: Word[Literal["reach"]] = key("Come near a body.")
    body: f.Name = key("The body to reach.")
    within: f.Length | None = key("From its centre (default: its sphere of influence).", None)
    altitude: f.Length | None = key("From its surface, in place of within.", None)

    def objective(self, about: Subject) -> Objective:
        within = about.radius + self.altitude if self.altitude else self.within or about.sphere
        if not 0 < within < math.inf:
            lack = f"The sphere of influence of {quoted(about.name)} has no edge."
            if about.mu == 0:
                lack = f"{quoted(about.name)} is massless and has no sphere of influence."
            raise KeysError("within", f'{lack} Add "within": how near to come.')
        return Reach(about.centre, within)


class RendezvousSpec(TargetSpec):
    """Met when the ship is near enough and slow enough at once."""

    type: Word[Literal["rendezvous"]] = key("Come near a body and match its speed.")
    body: f.Name = key("The body to meet.")
    within: f.Length = key("The greatest distance from its centre.")
    speed: f.Speed = key("The greatest speed relative to it.")

    def objective(self, about: Subject) -> Objective:
        return Rendezvous(about.centre, self.within, self.speed)


class LandSpec(TargetSpec):
    """Met when the ship stands on the body."""

    type: Word[Literal["land"]] = key("Land on a body.")
    body: f.Name = key("The body to land on.")
    longitude: f.Angle | None = key("Where the pad is, on the equator (default: anywhere).", None)
    within: f.Length | None = key(
        "The greatest distance from the pad along the ground (default: 1% of the radius).", None
    )

    def objective(self, about: Subject) -> Objective:
        if about.mu == 0:
            raise KeysError(
                "body",
                f'{quoted(about.name)} is massless and has no ground. Give it a "mass", or make '
                'this a "rendezvous".',
            )
        if self.longitude is None:
            if self.within is not None:
                raise KeysError("within", 'This is a distance from a pad. Add its "longitude".')
            return Land(about.centre)
        return Land(about.centre, self.longitude, self.within or _DEFAULT_PAD * about.radius)


class EscapeSpec(SingleSpec):
    """Met when the ship coasts on an open orbit around the body, or leaves its sphere."""

    subject, orbited = "from", True

    type: Word[Literal["escape"]] = key("Leave a body for good.")
    origin: f.Names = key("The body or pair to leave.", alias="from")

    def objective(self, about: Subject) -> Objective:
        return Escape(about.centre)


class GroupSpec(ObjectiveSpec):
    """Met when all of its objectives are, in any order, or when any one is."""

    type: Word[Literal["all", "any"]] = key("Meet each of some objectives, or one of them.")
    of: list[Part["AnyObjective"]] = key("The objectives.", min_length=1, max_length=MAX_GROUP)


AnyObjective = OrbitGoalSpec | ReachSpec | RendezvousSpec | LandSpec | EscapeSpec | GroupSpec
OBJECTIVES: dict[str, type[ObjectiveSpec]] = {
    name: spec
    for spec in get_args(AnyObjective)
    for name in get_args(spec.model_fields["type"].annotation)
}
