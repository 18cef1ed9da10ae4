"""The keys of a level and of a plan."""

from typing import Annotated, Literal

from game.level import fields as f
from game.level.schema.base import (
    MAX_BURNS,
    MAX_GROUP,
    MAX_ITEMS,
    FileSpec,
    Part,
    Spec,
    Word,
    key,
)
from game.level.schema.objectives import AnyObjective
from game.level.schema.system import ExtrasSpec, ShipSpec, SystemSpec

Phase = Literal[
    "wait",
    "burn",
    "burning",
    "release",
    "coast",
    "danger",
    "hint",
    "seeking",
    "closing",
    "arriving",
]
KEY_NAMES = (
    "prograde", "retrograde", "radial_in", "radial_out", "normal", "antinormal", "fine",
    "warp_up", "warp_down", "warp_reset", "next_event", "focus", "retry", "hint", "warp_top",
    "nodes", "aim", "settle", "target", "porkchop", "path_frame", "confirm",
)  # fmt: skip


class TimeMedalsSpec(Spec):
    """Times to beat on the run timer, in real seconds."""

    author: f.RealTime | None = key("The author's own best.", None)
    gold: f.RealTime | None = key("For gold.", None)
    silver: f.RealTime | None = key("For silver.", None)
    bronze: f.RealTime | None = key("For bronze.", None)


class FuelMedalsSpec(Spec):
    """The most delta-v that each medal allows."""

    author: f.SpeedOrZero | None = key("The author's own best.", None)
    gold: f.SpeedOrZero | None = key("For gold.", None)
    silver: f.SpeedOrZero | None = key("For silver.", None)
    bronze: f.SpeedOrZero | None = key("For bronze.", None)


class MedalsSpec(Spec):
    """What earns a medal."""

    time: TimeMedalsSpec | None = key("For the fastest runs.", None)
    delta_v: FuelMedalsSpec | None = key("For the cheapest runs.", None)


class PromptSpec(Spec):
    """A line of tutorial."""

    text: f.Text = key("What to show. {prograde} and the like become the player's own keys.")
    objective: Annotated[int, f.whole(1, MAX_ITEMS)] | None = key(
        "Show it only during this objective; the first is 1.", None
    )
    when: Word[Phase] | None = key("Show it only in this phase of a manoeuvre.", None)


class BurnSpec(Spec):
    """One burn at full thrust, in directions that turn with the ship."""

    at: f.TimeOrZero = key("The mission time at which it starts.")
    prograde: f.SignedSpeed = key("Delta-v along the velocity; negative is retrograde.", 0)
    radial: f.SignedSpeed = key("Delta-v away from the primary; negative is inward.", 0)
    normal: f.SignedSpeed = key("Delta-v out of the orbit's plane.", 0)


class PlanBurnSpec(BurnSpec):
    """A burn on the orbit's axes, or else on the ground's."""

    up: f.SignedSpeed = key("Delta-v along the radius; negative is down.", 0)
    east: f.SignedSpeed = key("Delta-v along +Z × up; negative is west.", 0)
    north: f.SignedSpeed = key("Delta-v along up × east; negative is south.", 0)


class RouteBurnSpec(BurnSpec):
    """A burn that the game cues the player through."""

    give: f.Speed | None = key("How far the player may miss its delta-v (default 1%).", None)


class CourierSpec(Spec):
    """Jobs that are dealt as the run goes, around one planet after another."""

    seed: f.Seed = key("Decides the jobs.")
    planets: list[f.Name] = key("In the order of the tour.", min_length=1, max_length=MAX_GROUP)


class LevelSpec(FileSpec):
    """A mission in a star system."""

    format: f.Format = key("The version of the file format.")
    title: f.Name = key("The name in the menu.")
    author: f.Text = key("Who made it.", "")
    briefing: f.Text = key("What the player reads before the flight.", "")
    debrief: f.Text = key("What the player reads after a win.", "")
    guided: f.Flag = key("Makes it a lesson: the route and cues show from the start.", False)
    system: Part[SystemSpec | str] = key(
        'A system, the name of a bundled one ("sol"), or a path relative to this file.'
    )
    extras: Part[ExtrasSpec | None] = key("Bodies, belts and hazards added to the system.", None)
    start_time: f.Moment = key("Where the rails stand at the start: a time, or a date.", 0)
    time_scale: f.Time = key("Simulated time per real second at 1x.", 1)
    warp: f.Warp = key("The warp at the start.", 1)
    max_warp: f.Warp = key("The highest warp allowed.", 1_000_000)
    burn_warp: f.Warp = key("The highest warp under thrust.", 1)
    time_limit: f.Time | None = key("The mission time at which the level is lost.", None)
    clock: f.RealTime | None = key(
        'Makes it an endless score attack, which starts with these real seconds. See "fare".', None
    )
    courier: Part[CourierSpec | None] = key("Makes it a Courier tour, with no objectives.", None)
    ship: Part[ShipSpec] = key("Its orbit, engine and fuel.")
    objectives: list[Part[AnyObjective]] = key(
        "Met in order. None means free flight.", [], max_length=MAX_ITEMS
    )
    bonus: list[Part[AnyObjective]] = key(
        "Objectives that may be met at any time, and are not needed to win.",
        [],
        max_length=MAX_GROUP,
    )
    medals: Part[MedalsSpec | None] = key("Times and fuel that earn medals.", None)
    prompts: list[Part[PromptSpec]] = key("Tutorial lines.", [], max_length=MAX_ITEMS)
    route: list[Part[RouteBurnSpec]] = key(
        "Burns to cue, where the guide would not find the way.", [], max_length=MAX_ITEMS
    )


class PlanSpec(FileSpec):
    """Burns for `fly` to carry out."""

    format: f.Format = key("The version of the file format.", f.FORMAT)
    burns: list[PlanBurnSpec] = key("The burns.", max_length=MAX_BURNS)
