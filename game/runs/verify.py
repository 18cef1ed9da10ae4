"""Flies a replay's commands again, and believes nothing else that it says."""

from dataclasses import dataclass
from pathlib import Path

from game.files import jsonc
from game.level import Level, check_level
from game.level.files import bundled
from game.runs.category import Category
from game.runs.identity import level_hash
from game.runs.marathons.course import check_leg
from game.runs.playable import why_unplayable
from game.runs.playback import SECONDS_LIMIT, WORK_LIMIT, Allowance, Tape
from game.runs.recorder import checkpoint_of, result_of
from game.runs.replay import Checkpoint, Replay
from game.runs.stored import Fault, Refused
from game.sim import World
from game.sim.physics.trajectory import OverBudget
from game.sim.stepping import PHYSICS_VERSION, mission_of


@dataclass(frozen=True, slots=True)
class Verdict:
    """`world` is where the commands really lead, if they could be flown.

    `checkpoint` is the first that differs, counted from 1. Only a sound replay has a `category`,
    and `unplayable` then says which of its commands no controls could give.
    """

    fault: Fault | None = None
    reason: str | None = None
    level: Level | None = None
    world: World | None = None
    checkpoint: int | None = None
    category: Category | None = None
    unplayable: str | None = None

    @property
    def playable(self) -> bool:
        return self.ok and self.unplayable is None

    @property
    def ok(self) -> bool:
        return self.fault is None


def verify(replay: Replay) -> Verdict:
    true = replay.true_digests()
    try:
        replay.check_limits()
        if true.level != replay.digests.level or replay.true_hash() != replay.hash:
            raise Refused("level", "The level was edited after the run: its digest differs.")
        level = replay.load_level()
        world = level.world()
        world.budget = Allowance(WORK_LIMIT, SECONDS_LIMIT)
        number, departure = _fly(replay, world)
    except Refused as refusal:
        return Verdict(refusal.fault, refusal.reason)
    except OverBudget:
        return Verdict("limit", "The replay needs more computing than the limit allows.")

    def rejected(fault: Fault, reason: str) -> Verdict:
        return Verdict(fault, f"{reason} {departure}".strip(), level, world, number)

    if true.commands != replay.digests.commands:
        return rejected("inputs", "The inputs were edited after the run.")
    if number and replay.physics != PHYSICS_VERSION:
        versions = f"physics version {replay.physics}, and this release has {PHYSICS_VERSION}"
        return rejected("physics", f"The run was flown with {versions}. It can still be watched.")
    if number:
        return rejected("checkpoint", "The commands do not give the flight that is claimed.")
    flown, claimed = result_of(world).model_dump(), replay.result.model_dump()
    if wrong := next((key for key in flown if flown[key] != claimed[key]), None):
        figures = f"{str(claimed[wrong])[:80]}, but the flight gives {flown[wrong]}"
        return rejected("result", f'The result was edited: it claims "{wrong}" of {figures}.')
    if Tape(replay).length > world.ticks + (mission_of(world).outcome != "flying"):
        return rejected("inputs", "The inputs go on after the mission has ended.")
    if true.rest != replay.digests.rest:
        return rejected("notes", "The flight is sound, but its date, marks or notes were edited.")
    try:
        if replay.marathon:
            check_leg(replay.marathon)
    except Refused as refusal:
        return rejected(refusal.fault, refusal.reason)
    unplayable = why_unplayable(replay, level)
    category = "tool" if unplayable else replay.claimed_category
    return Verdict(level=level, world=world, category=category, unplayable=unplayable)


def verified(replay: Replay, file: Path | None = None) -> Verdict:
    """The verdict on a sound replay. Raises Refused for any other."""
    verdict = verify(replay)
    if verdict.fault:
        raise Refused(verdict.fault, verdict.reason or "", file)
    return verdict


def _fly(replay: Replay, world: World) -> tuple[int | None, str]:
    """Fly all the commands. Gives the first checkpoint that differs, and a sentence about it."""
    tape, points = Tape(replay), replay.checkpoints
    for number, claimed in enumerate(points, 1):
        tape.play(world, tape.length if number == len(points) else claimed.tick)
        flown = checkpoint_of(world)
        if flown != claimed:
            tape.play(world, tape.length)
            pairs = zip(Checkpoint._fields, flown, claimed, strict=True)
            what = next(name for name, one, other in pairs if one != other)
            which = f"Checkpoint {number} of {len(points)}, at tick {claimed.tick:,}"
            return number, f'{which}, is the first that differs, in its "{what}".'
    return None, ""


def bundled_name(replay: Replay) -> str | None:
    """The bundled level that flies exactly as the replay's own does, if there is one."""
    wanted, known = replay.true_hash(), bundled()
    ship = replay.level.get("ship")
    for name in sorted(known, key=lambda name: name != replay.name):
        # Loading every level would take longer than the flight.
        if name == replay.name or _ship_of(known[name]) == ship:
            level = check_level(known[name]).level
            if level and level_hash(level.document) == wanted:
                return name
    return None


def _ship_of(path: Path) -> object:
    try:
        return jsonc.load(path).get("ship")
    except jsonc.ReadError:
        return None
