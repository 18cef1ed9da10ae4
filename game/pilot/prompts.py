"""The line at the foot of the screen: the level's own if it has one, else the game's."""

import math
import re
from typing import assert_never

from game.level import Level
from game.level.level import Prompt
from game.orbit.vectors import ZERO
from game.pilot.cockpit import Cockpit, Guidance
from game.pilot.guide.cue import ACTIONS, GET_READY, Cue
from game.pilot.mistakes import Mistake
from game.pilot.outlook import trip_phase
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Touchdown
from game.sim.readout import Readout

_EFFECTS = {
    "prograde": "speed up",
    "retrograde": "slow down",
    "radial_out": "steer outward",
    "radial_in": "steer inward",
    "normal": "tilt the orbit up",
    "antinormal": "tilt the orbit down",
}
_SKIP_HINT = re.compile(r"(?<=[.!?]) \{(?:warp_up|next_event)\}[^.]*\.$")


def prompt_for(level: Level, cockpit: Cockpit) -> str:
    """Keys are written as their actions' names in braces."""
    if cockpit.guidance == Guidance.CUES or not cockpit.readout.objectives:
        return _coaching(level, cockpit)
    return _hint(level, cockpit.readout) if cockpit.guidance else _by_eye(level, cockpit)


def _by_eye(level: Level, cockpit: Cockpit) -> str:
    """With the guide off: what the level teaches of its tools, and never which way to burn."""
    readout, outlook = cockpit.readout, cockpit.outlook
    moments = (trip_phase(readout, outlook), "closing" if outlook.closing else "seeking", None)
    return next(filter(None, (_written(level, readout, when) for when in moments)), "")


def _written(level: Level, readout: Readout, when: str | None) -> str:
    """The level's line for a moment: this objective's own, or else one for any objective."""
    lines = {prompt.objective: prompt.text for prompt in level.prompts if prompt.when == when}
    return lines.get(readout.met, lines.get(None, ""))


def _hint(level: Level, readout: Readout) -> str:
    written = _written(level, readout, "hint")
    if written or readout.objective is None:
        return written
    match target := readout.objective.target:
        case OrbitTarget() if target.centre == readout.primary:
            return "{prograde} lifts the far side of the orbit, and {retrograde} drops it."
        case OrbitTarget() | Approach():
            return "Aim for where it will be. {porkchop} shows when to leave, and {aim} trims."
        case Departure():
            return "{prograde} does most where you are lowest and fastest."
        case Touchdown():
            return "Drop Pe to the ground with {retrograde}, and lose your speed just above it."
        case _:
            assert_never(target)


def _coaching(level: Level, cockpit: Cockpit) -> str:
    cue, mistake = cockpit.cue, cockpit.mistakes.fresh
    if mistake and cockpit.readout.thrust != ZERO:
        return {
            "wrong way": f"Wrong way! Let go: this burn needs {{{mistake.action}}}.",
            "early": "Too early! Let go, and wait for the marker.",
        }.get(mistake.kind, "Too far! Let go!")
    line = _line(level, cue)
    if cockpit.warp.skipping:
        line = _SKIP_HINT.sub("", line)
    openings = {"wrong way": "Wrong key. ", "early": "Too early. ", "missed": "Missed it. "}
    return openings.get(mistake.kind, "") + line if mistake else line


def lesson_of(mistake: Mistake, guidance: Guidance) -> str:
    """What to say of a mistake once the mission is lost. No one misses a cue that was hidden."""
    if guidance < Guidance.CUES:
        return "A burn went on too long." if mistake.kind == "overshot" else ""
    return {
        "wrong way": f"A burn went the wrong way: it had to {_EFFECTS[mistake.action]}.",
        "early": "A burn came too early: wait for the marker.",
        "overshot": "A burn went on too long: let go at the click.",
        "missed": "A burn marker went by unused.",
    }[mistake.kind]


def _line(level: Level, cue: Cue) -> str:
    key = f"{{{cue.action}}}"
    if cue.thinking:
        return "Working out the route…"
    if not cue.affordable and cue.phase in ("wait", "burn"):
        return "Not enough fuel is left. {retry} starts again."
    if cue.phase == "wait" and cue.countdown < GET_READY * level.time_scale:
        return f"Get ready on {key}…"
    if cue.steered and cue.phase in ("burn", "burning"):
        return f"Hold {key} to fly the burn."
    if not cue.steered and (fitting := [prompt for prompt in level.prompts if _fits(prompt, cue)]):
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
