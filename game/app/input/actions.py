"""Everything a player can ask for, with its default keys (by position) and gamepad control."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import pygame

Group = Literal["Engine", "Time", "Camera", "Computer", "Run", "Game", "Menu", "Direct warp"]
# A key's scancode, the name of a gamepad control, or an action's name for its button on the screen.
Source = int | str


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    label: str
    group: Group
    keys: tuple[int, ...]
    pad: str = ""

    @property
    def remappable(self) -> bool:
        """Menu keys are fixed, so that no remapping can lock a player out of the settings."""
        return self.group not in ("Menu", "Direct warp")


@dataclass(frozen=True, slots=True)
class Control:
    """A row of the help: an action, or a `gesture`. With no `meaning` it takes the action's."""

    heading: str
    meaning: str
    action: str = ""
    gesture: str = ""


_ENTER = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_SPACE)
DIRECT_WARPS = {f"warp_{step + 1}": step for step in range(9)}
_ALL = (
    Action("prograde", "Prograde", "Engine", (pygame.KSCAN_W,), "RT"),
    Action("retrograde", "Retrograde", "Engine", (pygame.KSCAN_S,), "LT"),
    Action("radial_in", "Radial in", "Engine", (pygame.KSCAN_A,), "L←"),
    Action("radial_out", "Radial out", "Engine", (pygame.KSCAN_D,), "L→"),
    Action("normal", "Out of plane, up", "Engine", (pygame.KSCAN_Q,), "L↑"),
    Action("antinormal", "Out of plane, down", "Engine", (pygame.KSCAN_E,), "L↓"),
    Action("fine", "Fine thrust", "Engine", (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT), "A"),
    Action("warp_up", "Warp faster", "Time", (pygame.KSCAN_PERIOD,), "RB"),
    Action("warp_down", "Warp slower", "Time", (pygame.KSCAN_COMMA,), "LB"),
    Action("warp_reset", "Back to 1×", "Time", (pygame.KSCAN_SLASH,), "B"),
    Action("warp_top", "Top warp", "Time", (pygame.KSCAN_0,)),
    Action("next_event", "Skip to the next event", "Time", (pygame.KSCAN_SPACE,), "X"),
    Action("focus", "Next focus", "Camera", (pygame.KSCAN_TAB,), "Y"),
    Action("zoom_in", "Zoom in", "Camera", (pygame.KSCAN_EQUALS, pygame.KSCAN_KP_PLUS), "↑"),
    Action("zoom_out", "Zoom out", "Camera", (pygame.KSCAN_MINUS, pygame.KSCAN_KP_MINUS), "↓"),
    Action("pan_left", "Look left", "Camera", (pygame.KSCAN_LEFT,), "R←"),
    Action("pan_right", "Look right", "Camera", (pygame.KSCAN_RIGHT,), "R→"),
    Action("pan_up", "Look up", "Camera", (pygame.KSCAN_UP,), "R↑"),
    Action("pan_down", "Look down", "Camera", (pygame.KSCAN_DOWN,), "R↓"),
    Action("frame", "Automatic camera", "Camera", (pygame.KSCAN_C,), "R3"),
    Action("nodes", "Plan a burn", "Computer", (pygame.KSCAN_N,), "→"),
    Action("computer", "The computer's menu", "Computer", (pygame.KSCAN_K,), "←"),
    Action("aim", "Aim at the target", "Computer", (pygame.KSCAN_X,)),
    Action("settle", "Circularise or match speed", "Computer", (pygame.KSCAN_O,)),
    Action("porkchop", "Transfer windows", "Computer", (pygame.KSCAN_P,)),
    Action("next_node", "Next planned burn", "Computer", (pygame.KSCAN_B,)),
    Action("remove", "Remove", "Computer", (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE)),
    Action("target", "Next target", "Computer", (pygame.KSCAN_T,)),
    Action("path_frame", "Frame of the path", "Computer", (pygame.KSCAN_F,)),
    Action("retry", "Retry", "Run", (pygame.KSCAN_R,), "Back"),
    Action("hint", "Hint", "Run", (pygame.KSCAN_I,)),
    Action("quick_save", "Quick save", "Run", (pygame.KSCAN_F5,)),
    Action("quick_load", "Quick load", "Run", (pygame.KSCAN_F9,)),
    Action("ghost", "Choose ghost", "Run", (pygame.KSCAN_G,)),
    Action("show_me", "Show me", "Run", (pygame.KSCAN_V,)),
    Action("marathon", "Marathon of the pack", "Run", (pygame.KSCAN_M,)),
    Action("pause", "Pause", "Game", (pygame.KSCAN_ESCAPE,), "Start"),
    Action("help", "Help", "Game", (pygame.KSCAN_H, pygame.KSCAN_F1), "L3"),
    Action("read_on", "Next page of a briefing", "Game", (pygame.KSCAN_L,)),
    Action("full_screen", "Full screen", "Game", (pygame.KSCAN_F11,)),
    Action("screenshot", "Screenshot", "Game", (pygame.KSCAN_F12,)),
    Action("confirm", "Confirm", "Menu", _ENTER, "A"),
    Action("back", "Back", "Menu", (pygame.KSCAN_ESCAPE,), "B"),
    Action("up", "Up", "Menu", (pygame.KSCAN_UP,), "↑"),
    Action("down", "Down", "Menu", (pygame.KSCAN_DOWN,), "↓"),
    Action("left", "Left", "Menu", (pygame.KSCAN_LEFT,), "←"),
    Action("right", "Right", "Menu", (pygame.KSCAN_RIGHT,), "→"),
    Action("next_tab", "Next tab", "Menu", (pygame.KSCAN_TAB, pygame.KSCAN_PAGEDOWN), "RB"),
    Action("previous_tab", "Previous tab", "Menu", (pygame.KSCAN_PAGEUP,), "LB"),
    *(
        Action(name, f"Warp step {step + 1}", "Direct warp", (pygame.KSCAN_1 + step,))
        for name, step in DIRECT_WARPS.items()
    ),
)
# The game's own. With those that features add, they are `app.devices.bindings.known`.
ACTIONS = {action.name: action for action in _ALL}
# These fire again and again while they are held.
REPEATING = ("up", "down", "left", "right")
_STICK_IN_MENUS: dict[Source, str] = {"L↑": "up", "L↓": "down", "L←": "left", "L→": "right"}


class Bindings:
    """Which keys and controls mean which actions, given the keys that the player has moved."""

    def __init__(self, remapped: Mapping[str, int], added: Iterable[Action] = ()) -> None:
        self.known = ACTIONS | {action.name: action for action in added}
        self.keys = {
            name: (remapped[name],) if name in remapped and action.remappable else action.keys
            for name, action in self.known.items()
        }

    def sources(self, name: str) -> tuple[Source, ...]:
        return (*self.keys[name], self.known[name].pad, name)

    def actions(self, source: Source, flying: bool) -> list[str]:
        """What `source` may mean, likeliest first: one key can serve a flight and a menu."""
        names = [name for name in self.known if source in self.sources(name)]
        if source in _STICK_IN_MENUS and not flying:
            names.append(_STICK_IN_MENUS[source])
        return sorted(names, key=lambda name: (self.known[name].group == "Menu") == flying)

    def conflicts(self, name: str) -> list[str]:
        """The other flight actions that share a key with this one."""
        return [
            other
            for other, keys in self.keys.items()
            if other != name and self.known[other].group != "Menu" and {*keys} & {*self.keys[name]}
        ]
