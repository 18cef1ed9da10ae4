"""The line of coaching for a cue: the level's own if it has one, else the game's."""

import math

from game.level import Level
from game.level.level import Prompt
from game.pilot.guide.cue import ACTIONS, Cue

GET_READY = 5.0  # seconds before a burn, at 1x

_EFFECTS = {
    "prograde": "speed up",
    "retrograde": "slow down",
    "radial_out": "steer outward",
    "radial_in": "steer inward",
    "normal": "tilt the orbit up",
    "antinormal": "tilt the orbit down",
}


def prompt_for(level: Level, cue: Cue) -> str:
    """Keys are written as their actions' names in braces."""
    key = f"{{{cue.action}}}"
    if not cue.affordable and cue.phase in ("wait", "burn"):
        return "Not enough fuel is left for the next burn. {retry} starts again."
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
            return "Coast to the burn marker. {warp_up} speeds time up."
        return f"Hold {key} to {_EFFECTS[cue.action]}."
    if cue.objective is None:
        return "{prograde} speeds up, {retrograde} slows down, {warp_up} warps time."
    if cue.time < math.inf:
        return "On course. {warp_up} speeds time up."
    return "No simple route from here. Try a burn, or {retry} to start again."


def _fits(prompt: Prompt, cue: Cue) -> bool:
    if prompt.objective not in (None, cue.objective):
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
