"""Notes the commands of a flight, and its state now and then, and makes a replay of them."""

from collections.abc import Iterable
from datetime import UTC, datetime

from game.level import Level
from game.runs.category import Aids
from game.runs.identity import level_hash
from game.runs.replay import FORMAT, Checkpoint, Digests, MarathonLeg, Pilot, Replay, Result, row_of
from game.sim import World
from game.sim.command import Command, Held
from game.sim.stepping import PHYSICS_VERSION, mission_of, step

_FIRST_SPACING = 60  # ticks between checkpoints; it doubles whenever they would pass the most
_MOST_CHECKPOINTS = 24


def checkpoint_of(world: World) -> Checkpoint:
    mission, now = mission_of(world), world.time
    path = world.path(mission.ship)
    primary, (position, velocity) = path.state(now)
    return Checkpoint(
        tick=world.ticks,
        base_tick=world.base_ticks,
        met=mission.met,
        primary=world.rails.name(primary),
        position=(float(position[0]), float(position[1]), float(position[2])),
        velocity=(float(velocity[0]), float(velocity[1]), float(velocity[2])),
        spent=float(path.spent(now)),
        fuel=float(path.fuel(now)),
    )


def result_of(world: World) -> Result:
    mission = mission_of(world)
    return Result(
        outcome=mission.outcome,
        ticks=world.ticks,
        time=world.time,
        delta_v=world.path(mission.ship).spent(world.time),
        splits=tuple(mission.splits),
        score=mission.score_attack.score if mission.score_attack else None,
    )


class Recorder:
    """Follows one world. With `so_far`, it goes on from the replay that led to that world."""

    def __init__(self, level: Level, world: World, so_far: Replay | None = None) -> None:
        self.level = level
        self.world = world
        self.pilot: Pilot = so_far.pilot if so_far else "player"
        self.practice = so_far.practice if so_far else False
        self.runner = so_far.runner if so_far else None
        self.aids: Aids | None = so_far.aids if so_far else None
        self.marathon: MarathonLeg | None = None
        self.earlier: tuple[Replay, ...] = ()  # the marathon's attempts before this one
        self._held = list(so_far.held) if so_far else []
        self._checkpoints = list(so_far.checkpoints[:-1]) if so_far else []
        self._ticks = world.ticks

    @property
    def _spacing(self) -> int:
        spacing = _FIRST_SPACING
        while self._ticks > spacing * _MOST_CHECKPOINTS:
            spacing *= 2
        return spacing

    def note(self, command: Command) -> None:
        """The world has just stepped with this command. A checkpoint that it passed is lost."""
        flying = mission_of(self.world).outcome == "flying"
        # A mission can end as a tick begins, so its last command is held past the timer's stop.
        ticks = self.world.ticks - self._ticks + (not flying)
        if self._held and self._held[-1][0] == command:
            ticks += self._held.pop()[1]
        self._held.append((command, ticks))
        self._ticks = self.world.ticks
        if flying and self._ticks % self._spacing == 0:
            self._checkpoints.append(checkpoint_of(self.world))

    def fly(self, command: Command, ticks: int) -> None:
        """Step the world and note it, until the ticks are up or the mission ends."""
        last = self._ticks + ticks
        while self._ticks < last and mission_of(self.world).outcome == "flying":
            due = self._spacing - self._ticks % self._spacing
            step(self.world, command, min(last - self._ticks, due))
            self.note(command)

    def flown_again(self) -> "Recorder":
        """The same flight in a new world, for when an error has left this one half stepped."""
        again = Recorder(self.level, self.level.world())
        again.pilot, again.practice, again.marathon = self.pilot, self.practice, self.marathon
        again.runner, again.aids, again.earlier = self.runner, self.aids, self.earlier
        for command, ticks in self._held:
            again.fly(command, ticks)
        return again

    def replay(self, wall_seconds: float | None = None) -> Replay:
        """The flight so far. It is dated only if it is given a time by the clock."""
        spacing = self._spacing
        self._checkpoints = [point for point in self._checkpoints if point.tick % spacing == 0]
        dated = wall_seconds is not None
        return Replay(
            format=FORMAT,
            physics=PHYSICS_VERSION,
            name=self.level.name.encode(errors="replace").decode(),
            hash=level_hash(self.level.document),
            pilot=self.pilot,
            practice=self.practice,
            runner=self.runner,
            aids=self.aids,
            date=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if dated else None,
            wall_seconds=wall_seconds and round(wall_seconds, 3),
            marathon=self.marathon,
            result=result_of(self.world),
            digests=Digests(),
            commands=tuple(row_of(*held) for held in self._held),
            checkpoints=(*self._checkpoints, checkpoint_of(self.world)),
            level=self.level.document,
        ).sealed()


def record(level: Level, held: Iterable[Held], pilot: Pilot = "machine") -> Replay:
    """Fly the commands from the level's start. The same flight always gives the same bytes."""
    recorder = Recorder(level, level.world())
    recorder.pilot = pilot
    for command, ticks in held:
        recorder.fly(command, ticks)
    return recorder.replay()
