"""A flight in progress, kept so that it can be taken up again: the world, and the run so far."""

import contextlib
import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Final, Literal

from game.files import paths, storage
from game.files.storage import names_in
from game.level import Level
from game.orbit.vectors import norm
from game.runs.identity import digest
from game.runs.playback import Tape
from game.runs.recorder import Recorder, checkpoint_of
from game.runs.records import key_of
from game.runs.replay import Replay
from game.runs.stored import Refused, Stored, Text, read_stored, set_aside
from game.runs.verify import verify
from game.sim import Body, Kepler, World, load_world, save_world
from game.sim.courier.state import Courier
from game.sim.physics import segments
from game.sim.readout import read
from game.sim.stepping import PHYSICS_VERSION, mission_of

FORMAT: Final = 2
SUFFIX = ".save"

# Why a flight was kept: by the quick save key, for the menu, or as the game closed.
Cause = Literal["quick", "left", "quit"]


class Save(Stored):
    """`source` is the level's file, if it has one, and `digest` is of `world`.

    In a marathon, `earlier` are the attempts before `run`.
    """

    kind: Literal["save"] = "save"
    format: Literal[1, 2]
    source: str | None = None
    digest: Text
    run: Replay
    earlier: tuple[Replay, ...] = ()
    world: dict[str, Any]

    def resumed(self, level: Level) -> Recorder:
        """A new recorder, with a new world that stands where the flight was. Raises Refused."""
        same_physics = self.run.physics == PHYSICS_VERSION
        if not same_physics and (world := self._flown_again(level)):
            return Recorder(level, world, self.run)
        try:
            world = load_world(self.world)
            if same_physics:
                self._check(world)
            read(world)  # Figures that cannot be flown must show now, not in the first frame.
        except (ValueError, ArithmeticError) as error:
            raise Refused("damaged", f"The save is damaged: {error}.") from None
        recorder = Recorder(level, world, self.run)
        # Its commands no longer lead here, so its replay would not verify.
        recorder.practice |= not same_physics
        return recorder

    def _flown_again(self, level: Level) -> World | None:
        """Most changes to the physics leave most flights as they were."""
        if not verify(self.run).ok:
            return None
        Tape(self.run).play(world := level.world(), self.run.result.ticks)
        return world

    def _check(self, world: World) -> None:
        """Raises ValueError unless the run could have led to this world."""
        start = self.run.load_level().world()
        goals = len(mission_of(start).objectives)  # A score attack adds to them as it goes.
        if _rules_of(world, goals) != _rules_of(start, goals):
            raise ValueError("its world is not that of its level")
        if checkpoint_of(world) != self.run.checkpoints[-1]:
            raise ValueError("its ship is not where its run left off")
        mission = mission_of(world)
        path = world.path(mission.ship)
        row = path.ahead[0].tolist()
        thrust = max(norm(path.thrust), norm(row[segments.THRUST : segments.THRUST + 3]))
        if not thrust <= 1.001 * mission.acceleration:
            raise ValueError("its thrust is more than the engine gives")


def _rules_of(world: World, goals: int) -> tuple[object, ...]:
    """What no flight changes."""
    settings, mission = world.settings, mission_of(world)
    engine: object = mission.acceleration
    if tour := world.find(mission.ship, Courier):  # Its cargo and upgrades change the engine.
        engine = (tour.seed, tour.planets, tour.acceleration, tour.tank, tour.hull)
    return (
        (settings.G, settings.time_scale, settings.epoch),
        (dict(world.each(Body)), dict(world.each(Kepler))),
        (engine, mission.max_warp, mission.burn_warp, mission.objectives[:goals]),
    )


def save_of(recorder: Recorder, wall_seconds: float) -> Save:
    world, run, path = (
        save_world(recorder.world),
        recorder.replay(wall_seconds),
        recorder.level.path,
    )
    try:
        run.check_limits()
    except Refused:  # A flight too long for a replay can still go on.
        run = run.model_copy(update={"commands": (), "practice": True}).sealed()
    source = str(path.absolute()) if path and str(path.absolute()).isprintable() else None
    return Save(
        format=FORMAT,
        source=source,
        digest=digest(world),
        run=run,
        earlier=recorder.earlier,
        world=world,
    )


def read_save(path: Path) -> Save:
    """Raises Refused."""
    save = read_stored(path, Save, "save", FORMAT)
    if save.digest != digest(save.world) or save.run.digests != save.run.true_digests():
        raise Refused("damaged", "The save is damaged: it does not fit its digests.", path)
    return save


@dataclass(frozen=True, slots=True)
class Kept:
    path: Path
    save: Save

    def discard(self) -> None:
        """A file that cannot be removed is only offered again."""
        with contextlib.suppress(OSError):
            self.path.unlink()


class Saves:
    """The folder of flights. Each has a file of its own, so two copies of the game never clash."""

    def __init__(self, complain: Callable[[str], None], folder: Path | None = None) -> None:
        self._folder = (folder or paths.saves()) / "flights"
        self._complain = complain

    def keep(self, save: Save, level: Level, cause: Cause, instead_of: Kept | None) -> Kept | None:
        """None, after a complaint, if it cannot be written. The older one is then still there."""
        now = datetime.now(UTC).strftime("%Y%m%dT%H%M%S%f")
        path = self._folder / f"{now}-{secrets.token_hex(2)}-{key_of(level)}-{cause}{SUFFIX}"
        text = json.dumps(save.model_dump(exclude_none=True), separators=(",", ":"))
        try:
            storage.write_whole(path, f"{text}\n".encode())
        except OSError as error:
            self._complain(f"The flight could not be saved in {self._folder}: {error.strerror}.")
            return None
        if instead_of:
            instead_of.discard()
        return Kept(path, save)

    def newest(self, *causes: Cause, level: Level | None = None) -> Kept | None:
        """The last flight kept for one of these causes."""
        return next(self.every(*causes, level=level), None)

    def every(self, *causes: Cause, level: Level | None = None) -> Iterator[Kept]:
        """The newest comes first. Damaged ones are set aside."""
        endings = tuple(f"{key_of(level) if level else ''}-{cause}{SUFFIX}" for cause in causes)
        for name in reversed(names_in(self._folder)):
            if name.endswith(endings):
                path = self._folder / name
                try:
                    yield Kept(path, read_save(path))
                except Refused as refusal:
                    self._complain(set_aside(path, refusal) if refusal.damaged else str(refusal))
