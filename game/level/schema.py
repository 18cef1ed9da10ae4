"""Every key of a level, a system and a plan. The descriptions are what an editor shows.

A `Part` is validated on its own, so that one bad body does not hide what is wrong with the rest.
"""

import math
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from game.level import fields as f
from game.sim.components import Centre, Kind
from game.sim.mission.objectives import Escape, Objective, Reach, Rendezvous

MAX_BODIES = 5_000
MAX_BELT_OBJECTS = 1_000_000
MAX_ITEMS = 1_000  # Of belts, hazards, objectives and prompts, each.
MAX_BURNS = 10_000

Phase = Literal["wait", "burn", "burning", "release", "coast", "danger"]
KEY_NAMES = (
    "prograde", "retrograde", "radial_in", "radial_out", "normal", "antinormal", "fine",
    "warp_up", "warp_down", "warp_reset", "next_event", "focus", "retry",
)  # fmt: skip

T = TypeVar("T")
Part = Annotated[T, SkipValidation]
Word = Annotated[T, f.ANY_CASE]


def _key(description: str, default: Any = ..., **options: Any) -> Any:
    return Field(default, description=description, **options)


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class OrbitSpec(Spec):
    """An orbit: `around`, one size and any angles; or `around`, `position` and `velocity`."""

    around: f.Names = _key("A body's name, or two names for the barycentre of a pair.")
    semi_major_axis: f.SignedLength | None = _key(
        "Size: half the long axis. Negative for a hyperbola.", None
    )
    period: f.Time | None = _key("Size: the time of one lap.", None)
    altitude: f.SignedLength | None = _key(
        "Size: the height of the lowest point above the surface.", None
    )
    periapsis: f.Length | None = _key(
        "Size: the least distance from the centre. Goes with apoapsis or eccentricity.", None
    )
    apoapsis: f.Length | None = _key("The greatest distance from the centre.", None)
    eccentricity: f.Eccentricity | None = _key(
        "0 is a circle (the default), 1 a parabola, and more a hyperbola.", None
    )
    inclination: f.Angle = _key("Tilt from the XY plane: 90 is polar, 180 retrograde.", 0)
    node: f.Angle = _key("Angle from +X to where the orbit rises through the XY plane.", 0)
    argument_of_periapsis: f.Angle = _key("Angle from the node to the periapsis.", 0)
    true_anomaly: f.Angle = _key("Phase: the angle past the periapsis at time 0.", 0)
    mean_anomaly: f.Angle | None = _key("Phase: the share of a lap done, as an angle.", None)
    position: f.Position | None = _key("[x, y] or [x, y, z], relative to `around`.", None)
    velocity: f.Velocity | None = _key("[x, y] or [x, y, z], relative to `around`.", None)
    mu: f.Mu | None = _key("Takes the place of G(M + m) for this orbit.", None)


class AppearanceSpec(Spec):
    """How a body is drawn. What is left out is chosen from its name, mass and place."""

    kind: Word[Kind] | None = _key('The style of drawing. A "ring" is a hoop to fly through.', None)
    accent: f.Colour | None = _key("The second colour: land, bands or markings.", None)
    atmosphere: f.ColourOrNone = _key("The colour of the air's glow, or false for none.", None)
    rings: f.Rings = _key("[inner, outer] in the body's own radii, or false for none.", None)
    seed: f.Seed | None = _key("Picks the pattern of the surface.", None)


class FuelSpec(Spec):
    """A pickup that refuels the ship once."""

    delta_v: f.Speed = _key("The fuel it gives.")
    within: f.Length = _key("How near its centre the ship must come.")


class BodySpec(Spec):
    """A star, planet, moon, station or marker. With neither mass nor mu it is massless."""

    name: f.Name = _key("A name that no other body has.")
    radius: f.LengthOrZero = _key("From the centre to the surface.")
    mass: f.Mass | None = _key("Its mass. Give this or mu.", None)
    mu: f.MuOrZero | None = _key("G times its mass. Give this or mass.", None)
    color: f.Colour | None = _key('The main colour, such as "#3a7bd5".', None)
    appearance: AppearanceSpec | None = _key("Kind, second colour, atmosphere and rings.", None)
    orbit: OrbitSpec | None = _key("Its rails. Without an orbit it is fixed.", None)
    position: f.Position | None = _key("Where a fixed body stands (default: the origin).", None)
    fuel: FuelSpec | None = _key("Makes it a fuel pickup.", None)


class BeltSpec(Spec):
    """Massless scenery on circular rails."""

    around: f.Names = _key("A body's name, or two names for the barycentre of a pair.")
    count: Annotated[int, f.whole(0, MAX_BELT_OBJECTS)] = _key("How many objects.")
    inner: f.Length = _key("The inner edge, from the centre.")
    outer: f.Length = _key("The outer edge, from the centre.")
    seed: f.Seed = _key("Picks the scatter.", 0)
    color: f.Colour | None = _key("The colour of the objects.", None)


class HazardSpec(Spec):
    """A dangerous shell around a body."""

    kind: Word[Literal["debris", "radiation"]] = _key(
        "Debris wrecks the ship at once; radiation does once the dose is used up."
    )
    around: f.Names = _key("A body's name, or two names for the barycentre of a pair.")
    inner: f.LengthOrZero = _key("The inner edge, from the centre.")
    outer: f.Length = _key("The outer edge, from the centre.")
    dose: f.TimeOrZero = _key("For radiation: the mission time the ship survives inside.", 0)


class ExtrasSpec(Spec):
    """What a level adds to a system that it shares with others."""

    bodies: list[Part[BodySpec]] = _key("More bodies.", [], max_length=MAX_BODIES)
    belts: list[Part[BeltSpec]] = _key("More belts.", [], max_length=MAX_ITEMS)
    hazards: list[Part[HazardSpec]] = _key("More hazards.", [], max_length=MAX_ITEMS)


class ShipSpec(Spec):
    """The player's ship."""

    orbit: OrbitSpec = _key("Where it is when the mission starts.")
    acceleration: f.Acceleration = _key("What the engine gives at full thrust.")
    delta_v: f.SpeedOrZero = _key("The fuel, as the change of speed that it buys.")


class FreeFlightSpec(Spec):
    """How free flight starts when the system is opened on its own."""

    ship: Part[ShipSpec] = _key("The ship.")
    time_scale: f.Time = _key("Simulated time per real second at 1x.", 1)
    warp: f.Warp = _key("The warp at the start.", 1)


class FileSpec(Spec):
    editor_schema: f.Text = _key("The JSON Schema, for your editor.", "", alias="$schema")


class SystemSpec(FileSpec):
    """A star system."""

    format: f.Format = _key("The version of the file format.", f.FORMAT)
    name: f.Name = _key("The system's name.", "Unnamed system")
    description: f.Text = _key("A line or two for the menu.", "")
    source: f.Text = _key("Credit for the figures.", "")
    G: f.Constant | None = _key(
        "The constant of gravity. With it set, every number is in your own units.", None
    )
    bodies: list[Part[BodySpec]] = _key(
        "The bodies, in any order.", min_length=1, max_length=MAX_BODIES
    )
    belts: list[Part[BeltSpec]] = _key("Asteroid belts.", [], max_length=MAX_ITEMS)
    hazards: list[Part[HazardSpec]] = _key("Debris and radiation.", [], max_length=MAX_ITEMS)
    free_flight: Part[FreeFlightSpec | None] = _key(
        "The start of free flight (default: a low orbit of a likely home).", None
    )


class FareSpec(Spec):
    """What an objective pays in a score attack."""

    ideal: f.Speed = _key("The delta-v that it should take from the objective before.")
    points: Annotated[int, f.whole(0, 1_000_000)] = _key("The points for wasting none.", 100)
    seconds: f.RealTime = _key("The real seconds that it puts on the clock.")


class ObjectiveSpec(Spec):
    text: f.Text = _key("What the player is told to do (default: made from the other keys).", "")
    fare: FareSpec | None = _key('What it pays, in a level with a "clock".', None)


class TargetSpec(ObjectiveSpec):
    window_after: f.TimeOrZero | None = _key(
        "Moves the target along its orbit so that the transfer window opens after this long.", None
    )


class OrbitGoalSpec(TargetSpec):
    """Met when the body is the primary, the engine is off and the orbit is in the band."""

    type: Word[Literal["orbit"]] = _key("Be in a given orbit.")
    around: f.Names = _key("The body or pair to orbit.")
    radius: f.Length | None = _key("Both apsides, from the centre.", None)
    altitude: f.SignedLength | None = _key("Both apsides, from the surface.", None)
    periapsis: f.Length | None = _key("The lowest point, from the centre.", None)
    apoapsis: f.Length | None = _key("The highest point, from the centre.", None)
    tolerance: f.Tolerance | None = _key(
        'How far off an apsis may be: a length, or a share of its distance (default "5%").', None
    )
    inclination: f.Angle | None = _key("The tilt, to within one degree.", None)


class ReachSpec(TargetSpec):
    """Met when the ship is that near, however briefly."""

    type: Word[Literal["reach"]] = _key("Come near a body.")
    body: f.Name = _key("The body to reach.")
    within: f.Length | None = _key("From its centre (default: its sphere of influence).", None)

    def objective(self, target: Centre) -> Objective:
        return Reach(target, self.within or math.inf, self.text)


class RendezvousSpec(TargetSpec):
    """Met when the ship is near enough and slow enough at once."""

    type: Word[Literal["rendezvous"]] = _key("Come near a body and match its speed.")
    body: f.Name = _key("The body to meet.")
    within: f.Length = _key("The greatest distance from its centre.")
    speed: f.Speed = _key("The greatest speed relative to it.")

    def objective(self, target: Centre) -> Objective:
        return Rendezvous(target, self.within, self.speed, self.text)


class EscapeSpec(ObjectiveSpec):
    """Met when the ship coasts on an open orbit around the body, or leaves its sphere."""

    type: Word[Literal["escape"]] = _key("Leave a body for good.")
    origin: f.Names = _key("The body or pair to leave.", alias="from")

    def objective(self, target: Centre) -> Objective:
        return Escape(target, self.text)


AnyObjective = OrbitGoalSpec | ReachSpec | RendezvousSpec | EscapeSpec
OBJECTIVES: dict[str, type[AnyObjective]] = {
    get_args(spec.model_fields["type"].annotation)[0]: spec for spec in get_args(AnyObjective)
}


class TimeMedalsSpec(Spec):
    """Times to beat on the run timer, in real seconds."""

    author: f.RealTime | None = _key("The author's own best.", None)
    gold: f.RealTime | None = _key("For gold.", None)
    silver: f.RealTime | None = _key("For silver.", None)
    bronze: f.RealTime | None = _key("For bronze.", None)


class FuelMedalsSpec(Spec):
    """The most delta-v that each medal allows."""

    author: f.SpeedOrZero | None = _key("The author's own best.", None)
    gold: f.SpeedOrZero | None = _key("For gold.", None)
    silver: f.SpeedOrZero | None = _key("For silver.", None)
    bronze: f.SpeedOrZero | None = _key("For bronze.", None)


class MedalsSpec(Spec):
    """What earns a medal."""

    time: TimeMedalsSpec | None = _key("For the fastest runs.", None)
    delta_v: FuelMedalsSpec | None = _key("For the cheapest runs.", None)


class PromptSpec(Spec):
    """A line of tutorial."""

    text: f.Text = _key("What to show. {prograde} and the like become the player's own keys.")
    objective: Annotated[int, f.whole(1, MAX_ITEMS)] | None = _key(
        "Show it only during this objective; the first is 1.", None
    )
    when: Word[Phase] | None = _key("Show it only in this phase of a manoeuvre.", None)


class BurnSpec(Spec):
    """One burn at full thrust, in directions that turn with the ship."""

    at: f.TimeOrZero = _key("The mission time at which it starts.")
    prograde: f.SignedSpeed = _key("Delta-v along the velocity; negative is retrograde.", 0)
    radial: f.SignedSpeed = _key("Delta-v away from the primary; negative is inward.", 0)
    normal: f.SignedSpeed = _key("Delta-v out of the orbit's plane.", 0)


class RouteBurnSpec(BurnSpec):
    """A burn that the game cues the player through."""

    give: f.Speed | None = _key("How far the player may miss its delta-v (default 1%).", None)


class LevelSpec(FileSpec):
    """A mission in a star system."""

    format: f.Format = _key("The version of the file format.")
    title: f.Name = _key("The name in the menu.")
    author: f.Text = _key("Who made it.", "")
    briefing: f.Text = _key("What the player reads before the flight.", "")
    system: Part[SystemSpec | str] = _key(
        'A system, the name of a bundled one ("sol"), or a path relative to this file.'
    )
    extras: Part[ExtrasSpec | None] = _key("Bodies, belts and hazards added to the system.", None)
    start_time: f.SignedTime = _key("Where the rails stand at the start.", 0)
    time_scale: f.Time = _key("Simulated time per real second at 1x.", 1)
    warp: f.Warp = _key("The warp at the start.", 1)
    max_warp: f.Warp = _key("The highest warp allowed.", 1_000_000)
    time_limit: f.Time | None = _key("The mission time at which the level is lost.", None)
    clock: f.RealTime | None = _key(
        'Makes it an endless score attack, which starts with these real seconds. See "fare".', None
    )
    ship: Part[ShipSpec] = _key("Its orbit, engine and fuel.")
    objectives: list[Part[AnyObjective]] = _key(
        "Met in order. None means free flight.", [], max_length=MAX_ITEMS
    )
    medals: Part[MedalsSpec | None] = _key("Times and fuel that earn medals.", None)
    prompts: list[Part[PromptSpec]] = _key("Tutorial lines.", [], max_length=MAX_ITEMS)
    route: list[Part[RouteBurnSpec]] = _key(
        "Burns to cue, where the transfer aid would not find the way.", [], max_length=MAX_ITEMS
    )


class PlanSpec(FileSpec):
    """Burns for `fly` to carry out."""

    format: f.Format = _key("The version of the file format.", f.FORMAT)
    burns: list[BurnSpec] = _key("The burns.", max_length=MAX_BURNS)
