"""What the Settings tab offers, as data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from game.app.input.actions import Action, Group

_SWITCH = {False: "Off", True: "On"}
_VOLUMES = {step / 10: f"{step * 10}%" for step in range(11)}


@dataclass(frozen=True, slots=True)
class Option:
    """One field of `Settings`, and a name for each value on offer, in rising order."""

    name: str
    label: str
    note: str
    values: Mapping[Any, str] = field(default_factory=_SWITCH.copy)

    @property
    def is_switch(self) -> bool:
        return self.values == _SWITCH

    @property
    def is_slider(self) -> bool:
        return self.values == _VOLUMES


@dataclass(frozen=True, slots=True)
class ResetKeys:
    label: str = "Restore every default key"


Row = Option | Action | ResetKeys


_OPTIONS: dict[str, tuple[Row, ...]] = {
    "Display": (
        Option("full_screen", "Full screen", "Fills the screen at the desktop's own resolution."),
        Option(
            "interface_scale",
            "Interface scale",
            "The size of text and panels. It stops where they would overlap or be too small "
            "to read in this window.",
            {scale: f"{scale:.0%}" for scale in (0.7, 0.8, 0.9, 1.0, 1.1, 1.25)},
        ),
        Option(
            "render_scale",
            "Render scale",
            "The picture is drawn at this share of the window's size, and stretched. Automatic "
            "lowers it on a large display, when that keeps the frame rate up.",
            {0: "Automatic"} | {scale: f"{scale:.0%}" for scale in (0.5, 0.75, 1)},
        ),
        Option(
            "frame_cap",
            "Frame cap",
            "The most frames drawn each second. The flight is the same at any rate.",
            {rate: f"{rate} fps" for rate in (30, 60, 75, 90, 120, 144, 165, 240)}
            | {1000: "Display's rate"},
        ),
        Option("reduced_motion", "Reduced motion", "No shake, streaks, fades or eased scrolling."),
        Option(
            "colour_blind",
            "Colour-blind palette",
            "Colours that differ in lightness, and from blue to yellow, not from red to green.",
        ),
        Option(
            "altitudes",
            "Measure heights as",
            "Altitude is from a body's surface. Radius is from its centre, as in the textbooks.",
            {False: "Radius", True: "Altitude"},
        ),
    ),
    "Sound": (
        Option("engine_volume", "Engine", "The roar follows the throttle.", _VOLUMES),
        Option(
            "tone_volume",
            "Guide tone",
            "Rises during a burn as the orbit nears its target. A click means let go.",
            _VOLUMES,
        ),
        Option("effects_volume", "Effects", "Warp, objectives, warnings and menus.", _VOLUMES),
        Option("music_volume", "Music", "Slow chords, far in the background.", _VOLUMES),
    ),
    "Flying": (
        Option(
            "rotate_and_thrust",
            "Controls",
            "Orbital: each key burns in one direction of the orbit. Rotate and thrust: the "
            "radial keys turn the ship, and the engine fires where it points.",
            {False: "Orbital", True: "Rotate and thrust"},
        ),
        Option(
            "ease_engine",
            "Ease the engine near the target",
            "Throttles down as the orbit nears its band, so that you can let go in time. "
            "It costs time on the clock.",
        ),
        Option(
            "slow_warp",
            "Slow warp before events",
            "Eases warp for a cued burn, a flyby or an impact. It costs time on the clock.",
        ),
        Option(
            "prompts", "Prompts", "The line at the foot of the screen, and the cues of the lessons."
        ),
        Option("key_display", "Key display", "Shows the keys that are held, for a stream."),
        Option("livesplit", "LiveSplit", "Sends starts, splits and resets to LiveSplit's server."),
    ),
}
_KEYS: dict[str, tuple[Group, ...]] = {
    "Flight keys": ("Engine", "Time"),
    "Camera keys": ("Camera",),
    "Computer keys": ("Computer",),
    "Other keys": ("Run", "Game"),
}


def sections(actions: Collection[Action]) -> dict[str, tuple[Row, ...]]:
    return _OPTIONS | {
        title: (*(action for action in actions if action.group in groups), ResetKeys())
        for title, groups in _KEYS.items()
    }
