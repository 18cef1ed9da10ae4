"""The line of coaching for a cue: the level's own if it has one, else the game's."""

import math
import re

from game.level import Level
from game.level.level import Prompt
from game.orbit.vectors import ZERO
from game.pilot.cockpit import Cockpit
from game.pilot.guide.cue import ACTIONS, GET_READY, Cue
from game.pilot.mistakes import Slip

_EFFECTS = {
    "prograde": "speed up",
    "retrograde": "slow down",
    "radial_out": "steer outward",
    "radial_in": "steer inward",
    "normal": "tilt the orbit up",
    "antinormal": "tilt the orbit down",
}
_WARP_HINT = re.compile(r"(?<=[.!?]) \{(?:warp_up|next_event)\}[^.]*\.$")
_LONGEST_COUNTDOWN = 99  # s


def prompt_for(level: Level, cockpit: Cockpit) -> str:
    """Keys are written as their actions' names in braces."""
    cue, slip = cockpit.cue, cockpit.mistakes.fresh
    if slip and cockpit.readout.thrust != ZERO:
        return {
            "wrong way": f"Wrong way! Let go: this burn needs {{{slip.action}}}.",
            "early": "Too early! Let go, and wait for the marker.",
        }.get(slip.kind, "Too far! Let go!")
    line = _line(level, cue)
    if cockpit.warp.flat_out and cockpit.readout.ticks:  # A warp key would do nothing.
        seconds = cue.countdown / (level.time_scale * level.max_warp) + 1
        timed = cue.phase == "wait" and seconds < _LONGEST_COUNTDOWN
        line = _WARP_HINT.sub(f" Burn in {seconds:.0f} s." if timed else "", line)
    openings = {"wrong way": "Wrong key. ", "early": "Too early. ", "missed": "Missed it. "}
    return openings.get(slip.kind, "") + line if slip else line


def lesson_of(slip: Slip) -> str:
    """What to say of a mistake once the mission is lost."""
    return {
        "wrong way": f"A burn went the wrong way: it had to {_EFFECTS[slip.action]}.",
        "early": "A burn came too early: wait for the marker.",
        "overshot": "A burn went on too long: let go at the click.",
        "missed": "A burn marker went by unused.",
    }[slip.kind]


def _line(level: Level, cue: Cue) -> str:
    key = f"{{{cue.action}}}"
    if not cue.affordable and cue.phase in ("wait", "burn"):
        return "Not enough fuel is left. {retry} starts again."
    if cue.phase == "wait" and cue.countdown < GET_READY * level.time_scale:
        return f"Get ready on {key}…"
    if fitting := [prompt for prompt in level.prompts if _fits(prompt, cue)]:
        return max(fitting, key=lambda prompt: _closeness(prompt, cue)).text
    if cue.phase == "danger":
        return f"Impact ahead! Hold {key}." if cue.action else "Impact ahead! {retry} starts again."
    if cue.phase == "release":
        return "Let go!"
    if cue.action is not None:
        if cue.phase == "wait":
            ahead = "A small correction lies ahead." if cue.trim else "Coast to the burn marker."
            return f"{ahead} {{next_event}} skips to it."
        return f"Hold {key} to {_EFFECTS[cue.action]}."
    if cue.objective is None:
        return "{prograde} speeds up, {retrograde} slows down, {warp_up} warps time."
    if cue.time < math.inf:
        return "On course. {next_event} skips ahead."
    return "No simple route from here. Try a burn, or {retry} to start again."


def _fits(prompt: Prompt, cue: Cue) -> bool:
    if prompt.objective not in (None, cue.objective) or (cue.trim and prompt.when):
        return False
    if prompt.when is None:
        return cue.phase not in ("release", "danger")
    # A lesson's "Hold W" must not be shown to someone who has overshot and needs S.
    named = {action for pair in ACTIONS for action in pair if f"{{{action}}}" in prompt.text}
    if named and cue.action is not None and cue.action not in named:
        return False
    if prompt.when == "coast" and cue.time == math.inf and cue.objective is not None:
        return False
    return prompt.when == cue.phase or (prompt.when, cue.phase) == ("burn", "burning")


def _closeness(prompt: Prompt, cue: Cue) -> tuple[bool, ...]:
    return prompt.when == cue.phase, prompt.when is not None, prompt.objective is not None
