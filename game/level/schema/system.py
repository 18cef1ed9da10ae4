"""The keys of a star system, and of the ship that flies in it."""

from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from game.level import fields as f
from game.level.schema.base import (
    MAX_BELT_OBJECTS,
    MAX_BODIES,
    MAX_ITEMS,
    FileSpec,
    Part,
    Spec,
    Word,
    key,
)
from game.sim.components import Kind

_AMENDMENTS = {"type": "object", "additionalProperties": {"type": "object"}}


class OrbitSpec(Spec):
    """An orbit: `around`, one size and any angles; or `around`, `position` and `velocity`."""

    around: f.Names = key("A body's name, or two names for the barycentre of a pair.")
    semi_major_axis: f.SignedLength | None = key(
        "Size: half the long axis. Negative for a hyperbola.", None
    )
    period: f.Time | None = key("Size: the time of one lap.", None)
    altitude: f.SignedLength | None = key(
        "Size: the height of the lowest point above the surface.", None
    )
    periapsis: f.Length | None = key(
        "Size: the least distance from the centre. Goes with apoapsis or eccentricity.", None
    )
    apoapsis: f.Length | None = key("The greatest distance from the centre.", None)
    eccentricity: f.Eccentricity | None = key(
        "0 is a circle (the default), 1 a parabola, and more a hyperbola.", None
    )
    inclination: f.Angle = key("Tilt from the XY plane: 90 is polar, 180 retrograde.", 0)
    node: f.Angle = key("Angle from +X to where the orbit rises through the XY plane.", 0)
    argument_of_periapsis: f.Angle = key("Angle from the node to the periapsis.", 0)
    true_anomaly: f.Angle = key("Phase: the angle past the periapsis at time 0.", 0)
    mean_anomaly: f.Angle | None = key("Phase: the share of a lap done, as an angle.", None)
    time_of_periapsis: f.Moment | None = key("Phase: a date or time of periapsis.", None)
    epoch: f.Moment | None = key("The date or time at which its phase or state holds.", None)
    position: f.Position | None = key("[x, y] or [x, y, z], relative to `around`.", None)
    velocity: f.Velocity | None = key("[x, y] or [x, y, z], relative to `around`.", None)
    mu: f.Mu | None = key("Takes the place of G(M + m) for this orbit.", None)


class AppearanceSpec(Spec):
    """How a body is drawn. What is left out is chosen from its name, mass and place."""

    kind: Word[Kind] | None = key('The style of drawing. A "ring" is a hoop to fly through.', None)
    accent: f.Colour | None = key("The second colour: land, bands or markings.", None)
    atmosphere: f.ColourOrNone = key("The colour of the air's glow, or false for none.", None)
    rings: f.Rings = key("[inner, outer] in the body's own radii, or false for none.", None)
    ring_color: f.Colour | None = key("The colour of the rings.", None)
    picture: f.Text = key("A map of the surface: an image's path, from this file.", "")
    seed: f.Seed | None = key("Picks the pattern of the surface.", None)


class FuelSpec(Spec):
    """A pickup that refuels the ship once."""

    delta_v: f.Speed = key("The fuel it gives.")
    within: f.Length = key("How near its centre the ship must come.")


class AirSpec(Spec):
    """An exponential atmosphere, which turns with its body."""

    density: f.Density = key('At the surface, such as "1.2 kg/m3".')
    scale_height: f.Length = key("The climb over which the density falls by a factor of e.")
    height: f.Length = key("The altitude above which there is none.")


class BodySpec(Spec):
    """A star, planet, moon, station or marker. With neither mass nor mu it is massless."""

    name: f.Name = key("A name that no other body has.")
    radius: f.LengthOrZero = key("From the centre to the surface.")
    mass: f.Mass | None = key("Its mass. Give this or mu.", None)
    mu: f.MuOrZero | None = key("G times its mass. Give this or mass.", None)
    color: f.Colour | None = key('The main colour, such as "#3a7bd5".', None)
    appearance: AppearanceSpec | None = key("Kind, second colour, atmosphere and rings.", None)
    orbit: OrbitSpec | None = key("Its rails. Without an orbit it is fixed.", None)
    position: f.Position | None = key("Where a fixed body stands (default: the origin).", None)
    fuel: FuelSpec | None = key("Makes it a fuel pickup.", None)
    rotation: f.Period | None = key("Its sidereal period about +Z; negative is clockwise.", None)
    air: AirSpec | None = key("Its atmosphere.", None)
    solid: f.Flag = key("Whether a massless body wrecks a ship within its radius.", False)
    description: f.Text = key("A line or two for the player.", "")


class BeltSpec(Spec):
    """Massless scenery on circular rails."""

    around: f.Names = key("A body's name, or two names for the barycentre of a pair.")
    count: Annotated[int, f.whole(0, MAX_BELT_OBJECTS)] = key("How many objects.")
    inner: f.Length = key("The inner edge, from the centre.")
    outer: f.Length = key("The outer edge, from the centre.")
    seed: f.Seed = key("Picks the scatter.", 0)
    color: f.Colour | None = key("The colour of the objects.", None)


class HazardSpec(Spec):
    """A dangerous shell around a body."""

    kind: Word[Literal["debris", "radiation"]] = key(
        "Debris wrecks the ship at once; radiation does once the dose is used up."
    )
    around: f.Names = key("A body's name, or two names for the barycentre of a pair.")
    inner: f.LengthOrZero = key("The inner edge, from the centre.")
    outer: f.Length = key("The outer edge, from the centre.")
    dose: f.TimeOrZero = key("For radiation: the mission time the ship survives inside.", 0)


class ExtrasSpec(Spec):
    """What a level adds to a system that it shares with others."""

    bodies: list[Part[BodySpec]] = key("More bodies.", [], max_length=MAX_BODIES)
    belts: list[Part[BeltSpec]] = key("More belts.", [], max_length=MAX_ITEMS)
    hazards: list[Part[HazardSpec]] = key("More hazards.", [], max_length=MAX_ITEMS)
    amend: Annotated[dict[str, Any], WithJsonSchema(_AMENDMENTS)] = key(
        "For a body's name, keys that replace or add to its own.", {}
    )


class LandedSpec(Spec):
    """A place on the equator."""

    on: f.Name = key("The body that the ship stands on.")
    longitude: f.Angle = key("East of the meridian that faces +X when the rails stand at 0.", 0)


class ShipSpec(Spec):
    """The player's ship."""

    orbit: OrbitSpec | None = key("Where it is when the mission starts.", None)
    landed: LandedSpec | None = key("In place of an orbit: where it stands.", None)
    acceleration: f.Acceleration = key("What the engine gives at full thrust.")
    delta_v: f.SpeedOrZero = key("The fuel, as the change of speed that it buys.")
    drag: f.Drag = key('Cd × area / mass, such as "0.004 m2/kg".', 0)
    max_drag: f.Acceleration | None = key("The braking by air at which it burns up.", None)
    landing_speed: f.SpeedOrZero | None = key(
        "The greatest speed over the ground at which it lands whole (default: it cannot).", None
    )


class FreeFlightSpec(Spec):
    """How free flight starts when the system is opened on its own."""

    ship: Part[ShipSpec] = key("The ship.")
    time_scale: f.Time = key("Simulated time per real second at 1x.", 1)
    warp: f.Warp = key("The warp at the start.", 1)


class SystemSpec(FileSpec):
    """A star system."""

    format: f.Format = key("The version of the file format.", f.FORMAT)
    name: f.Name = key("The system's name.", "Unnamed system")
    description: f.Text = key("A line or two for the menu.", "")
    source: f.Text = key("Credit for the figures.", "")
    epoch: f.CalendarDate | None = key("The date at which its rails stand at time 0.", None)
    G: f.Constant | None = key(
        "The constant of gravity. With it set, every number is in your own units.", None
    )
    bodies: list[Part[BodySpec]] = key(
        "The bodies, in any order.", min_length=1, max_length=MAX_BODIES
    )
    belts: list[Part[BeltSpec]] = key("Asteroid belts.", [], max_length=MAX_ITEMS)
    hazards: list[Part[HazardSpec]] = key("Debris and radiation.", [], max_length=MAX_ITEMS)
    free_flight: Part[FreeFlightSpec | None] = key(
        "The start of free flight (default: a low orbit of a likely home).", None
    )
