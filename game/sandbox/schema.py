"""Every key of a scenario file."""

from typing import Annotated

from pydantic import Field

from game.level import fields as f
from game.level.schema import MAX_BODIES, AppearanceSpec, FileSpec, Part, Spec
from game.sandbox.scenario import Integrator

MAX_DISCS = 100


class ParticleSpec(Spec):
    name: f.Name = Field(description="A name that no other body has.")
    mass: f.Mass = Field(description="Its mass, which may be 0.")
    position: f.Position = Field(description="[x, y] or [x, y, z].")
    velocity: f.Velocity = Field(description="[x, y] or [x, y, z].")
    radius: f.LengthOrZero = 0.0
    color: f.Colour | None = None
    appearance: AppearanceSpec | None = None
    dust: bool = False


class DiscSpec(Spec):
    around: f.Name = Field(description="The name of the body at its centre.")
    count: Annotated[int, f.whole(1, MAX_BODIES)] = Field(description="How many bodies.")
    inner: f.Length = Field(description="The inner edge, from the centre.")
    outer: f.Length = Field(description="The outer edge, from the centre.")
    mass: f.Mass = 0.0
    seed: f.Seed = 0
    color: f.Colour = (150, 190, 255)


class ScenarioSpec(FileSpec):
    format: f.Format = f.FORMAT
    name: f.Name | None = None
    description: f.Text = ""
    source: f.Text = ""
    G: f.Constant | None = None
    softening: f.LengthOrZero = 0.0
    integrator: Integrator = "adaptive"
    width: f.Length | None = None
    centre: f.Position | None = None
    time_scale: f.Time | None = None
    dt: f.Time | None = None
    bodies: list[Part[ParticleSpec]] = Field(
        description="The bodies.", min_length=1, max_length=MAX_BODIES
    )
    discs: list[Part[DiscSpec]] = Field([], max_length=MAX_DISCS)
