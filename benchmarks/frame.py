"""The time of a 1920x1080 frame during a burn, and the game's memory over an hour of play.

A frame is all that the game does: input, the step, the forecast, a ghost, sound, every effect and
drawing. Only handing the picture to a display is left out. Each system is flown at spans from the
ship's hull to the whole system, and its row is that of the slowest span.
"""

import copy
import itertools
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from benchmarks._player import Player, playing
from game.app.flight.add_on import AddOn
from game.level import Level, catalogue, level_from_document, load_level
from game.pilot.cockpit import Guidance
from game.render.flight.frame import Frame, Ghost
from game.render.ui.figures import Figures
from game.sim.command import Command
from game.sim.stepping import step

SPANS = 22
SCOUTING_FRAMES = 12
FRAMES = 150  # about a whole burn for the Moon
BURNS = 4
SETTLING_FRAMES = 15  # the fade from the menu
MINUTES = (10, 20, 30, 40, 50, 60)
LONGEST_VISIT = 40 * 60  # frames in one level
FRAMES_PER_PICTURE = 10  # in the hour of play, which would otherwise take a quarter of one


class WeakerGhost(AddOn):
    """The player's own flight at half thrust. Free flight has no records to take a ghost from."""

    def start(self) -> None:
        self._world = self.flight.level.world()

    def ticked(self, command: Command) -> None:
        step(self._world, command._replace(prograde=command.prograde // 2))

    def dress(self, frame: Frame) -> Frame:
        world = self._world
        ghost = Ghost("Best", *world.path(world.mission.ship).state(world.time))
        return replace(frame, ghosts=(ghost,))


def burn_times(
    player: Player, level: Level, span: float | None, count: int, clock: Callable[[], float]
) -> list[float]:
    """Milliseconds for each frame. With no `span`, the camera frames the mission."""
    flight = player.fly(level, WeakerGhost)
    if span:
        flight.view.camera.hold_span(span)
        flight.view.camera.cut()
    for _ in range(SETTLING_FRAMES):
        player.frame(draw=False)
    while flight.cockpit.cue.phase == "wait":
        player.obey(flight)
        player.frame(draw=False)
    player.frame()
    player.hold("prograde")
    times = [player.frame(clock=clock) for _ in range(count)]
    assert any(flight.cockpit.readout.thrust), "the engine stopped"
    return times


def slowest_span(player: Player, level: Level, clock: Callable[[], float]) -> float:
    spans = np.geomspace(*player.fly(level).view.camera.limits, SPANS).tolist()
    return max(
        spans,
        key=lambda s: np.median(burn_times(player, level, s, SCOUTING_FRAMES, clock)),
    )


def crowded(name: str, belt_count: int) -> Level:
    """A system whose belts are one of so many objects."""
    document = copy.deepcopy(load_level(name).document)
    document["belts"] = [{**document["belts"][0], "count": belt_count}]
    return level_from_document(document)


def print_frames(clock: Callable[[], float] = time.perf_counter) -> None:
    print(f"{'A frame in a burn':34}{'span':>14}{'median':>10}{'99%':>10}")
    with playing() as player:
        for title, level, search in (
            ("Moon level, own framing", load_level("moonshot"), False),
            ("sol", load_level("sol"), True),
            ("halcyon", load_level("halcyon"), True),
            ("sol, 100,000 belt objects", crowded("sol", 100_000), True),
            ("halcyon, 100,000 belt objects", crowded("halcyon", 100_000), True),
        ):
            span = slowest_span(player, level, clock) if search else None
            times = [burn_times(player, level, span, FRAMES, clock) for _ in range(BURNS)]
            median, worst = np.percentile(times, [50, 99])
            shown = Figures(level.si).distance(span) if span else ""
            print(f"{title:34}{shown:>14}{median:>7.2f} ms{worst:>7.2f} ms", flush=True)


def close_up_levels() -> dict[str, Level]:
    """The Free flight of the Earth and the Moon, begun in orbit, near the ground and in the air."""
    document = load_level("free-earth-moon").document

    def from_state(body: str, radius: str, up: str, east: str) -> Level:
        orbit = {"around": body, "position": [radius, 0, 0], "velocity": [up, east, 0]}
        ship = {**document["ship"], "orbit": orbit, "acceleration": "2.5 m/s2"}
        return level_from_document({**document, "ship": ship, "warp": 1, "time_scale": 1})

    return {
        "Low orbit of the Moon": from_state("Moon", "1840 km", "0 m/s", "1632 m/s"),
        "Landing on the Moon": from_state("Moon", "1737.5 km", "-5 m/s", "10 m/s"),
        "Low orbit of the Earth": from_state("Earth", "6771 km", "0 m/s", "7672 m/s"),
        "Landing on the Earth": from_state("Earth", "6371.5 km", "-60 m/s", "465 m/s"),
        "Diving through its air": from_state("Earth", "6441 km", "-400 m/s", "10500 m/s"),
    }


def print_close_ups(clock: Callable[[], float] = time.perf_counter) -> None:
    print(f"{'A frame near the ground, in a burn':48}{'median':>10}{'99%':>10}")
    with playing() as player:
        for title, level in close_up_levels().items():
            player.fly(level).guidance = Guidance.NONE
            for _ in range(2 * SETTLING_FRAMES):
                player.frame()
            player.hold("prograde")
            times = [player.frame(clock=clock) for _ in range(FRAMES)]
            median, worst = np.percentile(times, [50, 99])
            print(f"{title:48}{median:>7.2f} ms{worst:>7.2f} ms", flush=True)


def play_on(player: Player) -> Iterator[None]:
    """Every mission and system in turn, for ever, looking around in each. Yields each frame."""
    entries = [entry for pack in catalogue.packs() for entry in pack.entries]
    for entry in itertools.cycle([*catalogue.systems(), *entries]):
        flight = player.fly(entry.level)
        for frame in range(LONGEST_VISIT):
            if player.app.scene is not flight:
                break
            player.obey(flight)
            if frame % 180 == 179:
                player.tap("focus")
            yield
        player.hold(None)
        for _ in range(120):  # on the result,
            yield
        player.app.unwind_to(player.app.scenes[0])
        player.tap("right")
        for _ in range(120):  # and in the menu
            yield


def print_memory() -> None:
    import resource

    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    print(f"\n{'Minutes of play':22}" + "".join(f"{minutes:>7}" for minutes in MINUTES))
    print(f"{'Peak memory, MB':22}", end="", flush=True)
    with playing() as player:
        for frame, _ in enumerate(itertools.islice(play_on(player), 3600 * MINUTES[-1]), 1):
            player.frame(draw=frame % FRAMES_PER_PICTURE == 0)
            if frame / 3600 in MINUTES:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte
                print(f"{peak:>7.0f}", end="", flush=True)
    print()


def main() -> None:
    """Each table has a process of its own, so that the first adds nothing to the second's peak."""
    jobs = [print_frames, print_close_ups] + [print_memory] * (sys.platform != "win32")
    for job in jobs:
        process = multiprocessing.get_context("spawn").Process(target=job)
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main()
