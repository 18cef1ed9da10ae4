"""What a scene hands to the view for one picture. Nothing here is ever written by the view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect

from game.orbit import State
from game.pilot.computer.frames import PathFrame
from game.pilot.guide.cue import Cue
from game.render.stage import Stage
from game.render.ui.theme import Colour, Theme
from game.sim.components import Centre
from game.sim.readout import Readout


@dataclass(frozen=True, slots=True)
class Options:
    """With no `theme`, the standard one for the surface's size is used."""

    theme: Theme | None = None
    hud: bool = True  # the panels, labels and arrows
    close_shots: bool = True  # The camera may close in on a flyby or a meeting.
    lean: float = 0.0  # design units by which the picture moves left, clear of a card
    altitudes: bool = True  # or distances from the centre


class TimerRow(NamedTuple):
    name: str
    value: str
    colour: Colour


class PhaseAngle(NamedTuple):
    """Radians by which a target leads the ship, and by which it must for a Hohmann transfer."""

    target: Centre
    now: float
    wanted: float


class Ghost(NamedTuple):
    """The ship of another flight of the same level, relative to its primary."""

    name: str
    primary: Centre | None
    state: State
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    """`time` is the mission time to draw at, within the last tick; None is the readout's.

    In `prompt`, each `{name}` of `keys` is drawn as a key cap. `heading` is where the ship
    points, anticlockwise from +X, when the player steers it. `overlays` draw after the path
    and before the ship, the labels and the HUD. Labels keep off what a scene says is `covered`.
    """

    readout: Readout
    cue: Cue | None = None
    time: float | None = None
    prompt: str = ""
    keys: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
    next_stop: str = ""  # where a skip would go
    heading: float | None = None
    warp: int | None = None  # to show in place of the readout's: the one chosen for the start
    timer_rows: tuple[TimerRow, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    overlays: tuple[Callable[[Stage], None], ...] = ()
    path_frame: PathFrame | None = None
    phase_angle: PhaseAngle | None = None
    covered: tuple[FRect, ...] = ()
    options: Options = Options()


class Pose(NamedTuple):
    """A ship at the instant that is drawn."""

    time: float
    primary: Centre | None
    state: State


def pose_of(readout: Readout, time: float | None) -> Pose:
    if time is not None and time < readout.time:
        primary, state = readout.ship_at(time)
        if primary == readout.primary:
            return Pose(time, primary, state)
    return Pose(readout.time, readout.primary, readout.state)
